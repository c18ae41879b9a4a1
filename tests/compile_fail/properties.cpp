// A property whose type or declaration can't be reflected.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

class AActor : public UObject {
    GENERATED_BODY(AActor, UObject)
    UPROPERTY(float, Health);
};

struct FPoint {
    GENERATED_USTRUCT_BODY(FPoint)
};

template <class T>
struct TQueue {
    T Head;
};

#if WRONG_in_interface // expect: Charges | move it to the classes that implement it
class IUsable {
    GENERATED_IINTERFACE_BODY(IUsable)
    UPROPERTY(int, Charges);
};
#elif CORRECTED
class IUsable {
    GENERATED_IINTERFACE_BODY(IUsable)
};
class AWand : public UObject, public IUsable {
    GENERATED_BODY(AWand, UObject, IUsable)
    UPROPERTY(int, Charges);
};
#endif

#if WRONG_inherited_name // expect: Health | rename one
class APawn : public AActor {
    GENERATED_BODY(APawn, AActor)
    UPROPERTY(float, Health);
};
#elif CORRECTED
class APawn : public AActor {
    GENERATED_BODY(APawn, AActor)
    UPROPERTY(float, MaxHealth);
};
#endif

#if WRONG_pointer_to_class_without_body // expect: Pet | no body macro | GENERATED_BODY
class ADog : public AActor {};
struct FOwner {
    GENERATED_USTRUCT_BODY(FOwner)
    UPROPERTY(ADog*, Pet);
};
#elif CORRECTED
class ADog : public AActor {
    GENERATED_BODY(ADog, AActor)
};
struct FOwner {
    GENERATED_USTRUCT_BODY(FOwner)
    UPROPERTY(ADog*, Pet);
};
#endif

#if WRONG_struct_without_body // expect: Corners | no body macro | GENERATED_USTRUCT_BODY
struct FCorner : FPoint {};
struct FShape {
    GENERATED_USTRUCT_BODY(FShape)
    UPROPERTY(FCorner[4], Corners);
};
#elif CORRECTED
struct FCorner : FPoint {
    GENERATED_USTRUCT_BODY(FCorner, FPoint)
};
struct FShape {
    GENERATED_USTRUCT_BODY(FShape)
    UPROPERTY(FCorner[4], Corners);
};
#endif

#if WRONG_only_declared // expect: Secret | include the header that defines it
#include <memory>
struct FSecret;
struct FVault {
    GENERATED_USTRUCT_BODY(FVault)
    UPROPERTY(std::shared_ptr<FSecret>, Secret);
};
#elif CORRECTED
#include <memory>
struct FSecret {};
struct FVault {
    GENERATED_USTRUCT_BODY(FVault)
    UPROPERTY(std::shared_ptr<FSecret>, Secret);
};
#endif

#if WRONG_pointer_in_queue // expect: Waiting | use a supported container, or specialize ureflect::TTypeTraits
#include <queue>
struct FLobby {
    GENERATED_USTRUCT_BODY(FLobby)
    UPROPERTY(std::queue<AActor*>, Waiting);
};
#elif CORRECTED
#include <deque>
struct FLobby {
    GENERATED_USTRUCT_BODY(FLobby)
    UPROPERTY(std::deque<AActor*>, Waiting);
};
#endif

struct FStats {
    GENERATED_USTRUCT_BODY(FStats)

#if WRONG_reference // expect: Target | is a reference | use a pointer
    UPROPERTY(AActor&, Target);
#elif CORRECTED
    UPROPERTY(AActor*, Target);
#endif

#if WRONG_pointer_in_nested_template // expect: Lanes | use a supported container
    UPROPERTY(std::optional<TQueue<TObjectPtr<AActor>>>, Lanes);
#elif CORRECTED
    UPROPERTY(std::optional<TObjectPtr<AActor>>, Lanes);
#endif

#if WRONG_static_member // expect: Instances | static | remove
    UPROPERTY(static int, Instances);
#elif CORRECTED
    static int Instances;
#endif

#if WRONG_comma_in_type // expect: UPROPERTY | parentheses
    UPROPERTY(std::pair<int, float>, Range);
#elif CORRECTED
    UPROPERTY((std::pair<int, float>), Range);
#endif

#if WRONG_no_comma // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(float Score);
#elif CORRECTED
    UPROPERTY(float, Score);
#endif

#if WRONG_no_comma_before_name // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(float Bonus, EditAnywhere);
#elif CORRECTED
    UPROPERTY(float, Bonus, EditAnywhere);
#endif

#if WRONG_extent_on_name // expect: Slots | UPROPERTY(int[4], Name)
    UPROPERTY(int, Slots[4]);
#elif CORRECTED
    UPROPERTY(int[4], Slots);
#endif

#if WRONG_initializer_inside // expect: Lives | after the closing parenthesis
    UPROPERTY(int, Lives = 3);
#elif CORRECTED
    UPROPERTY(int, Lives) = 3;
#endif

#if WRONG_object_pointer_to_struct // expect: Origin | is a struct, not a class
    UPROPERTY(TObjectPtr<FPoint>, Origin);
#elif CORRECTED
    UPROPERTY(FPoint, Origin);
#endif

#if WRONG_subclass_of_struct // expect: Kind | is a struct, not a class
    UPROPERTY(TSubclassOf<FPoint>, Kind);
#elif CORRECTED
    UPROPERTY(TSubclassOf<AActor>, Kind);
#endif
};

// A body macro that is missing, or that disagrees with the type it stands in.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

class AActor : public UObject {
    GENERATED_BODY(AActor, UObject)
};

class IUsable {
    GENERATED_IINTERFACE_BODY(IUsable)
};

struct FPoint {
    GENERATED_USTRUCT_BODY(FPoint)
};

#if WRONG_property_without_body // expect: FBare | no body macro | GENERATED_USTRUCT_BODY(Name
struct FBare {
    UPROPERTY(int, Count);
};
#elif CORRECTED
struct FBare {
    GENERATED_USTRUCT_BODY(FBare)
    UPROPERTY(int, Count);
};
#endif

#if WRONG_property_in_subclass_without_body // expect: APawn | no body macro | GENERATED_BODY(Name, Super)
class APawn : public AActor {
    UPROPERTY(int, Lives);
};
#elif CORRECTED
class APawn : public AActor {
    GENERATED_BODY(APawn, AActor)
    UPROPERTY(int, Lives);
};
#endif

#if WRONG_function_in_subclass_without_body // expect: ADoor | no body macro | GENERATED_BODY(Name, Super)
class ADoor : public AActor {
    UFUNCTION(void, Open, ());
};
#elif CORRECTED
class ADoor : public AActor {
    GENERATED_BODY(ADoor, AActor)
    UFUNCTION(void, Open, ());
};
#endif

#if WRONG_event_without_body // expect: ATrap | no body macro | GENERATED_BODY(Name, Super)
class ATrap : public UObject {
    UEVENT(void, OnSprung, (), BlueprintImplementableEvent);
};
#elif CORRECTED
class ATrap : public UObject {
    GENERATED_BODY(ATrap, UObject)
    UEVENT(void, OnSprung, (), BlueprintImplementableEvent);
};
#endif

#if WRONG_uclass_without_body // expect: ALamp | no body macro | GENERATED_BODY(Name, Super)
class ALamp : public AActor {
    UCLASS(Blueprintable)
};
#elif CORRECTED
class ALamp : public AActor {
    GENERATED_BODY(ALamp, AActor)
    UCLASS(Blueprintable)
};
#endif

#if WRONG_property_before_body // expect: FLate | start it with | GENERATED_USTRUCT_BODY(Name
struct FLate {
    UPROPERTY(int, Count);
    GENERATED_USTRUCT_BODY(FLate)
};
#elif CORRECTED
struct FLate {
    GENERATED_USTRUCT_BODY(FLate)
    UPROPERTY(int, Count);
};
#endif

#if WRONG_nested_struct_without_body // expect: FInner | no body macro | GENERATED_USTRUCT_BODY(Name
struct FOuter {
    GENERATED_USTRUCT_BODY(FOuter)
    struct FInner {
        UPROPERTY(int, Count);
    };
};
#elif CORRECTED
struct FOuter {
    GENERATED_USTRUCT_BODY(FOuter)
    struct FInner {
        GENERATED_USTRUCT_BODY(FInner)
        UPROPERTY(int, Count);
    };
};
#endif

#if WRONG_another_class_named // expect: ACrate | the first argument is the type that the macro stands in
class ACrate : public UObject {
    GENERATED_BODY(AActor, UObject)
};
#elif CORRECTED
class ACrate : public UObject {
    GENERATED_BODY(ACrate, UObject)
};
#endif

#if WRONG_another_struct_named // expect: FSize | the first argument is the type that the macro stands in
struct FSize {
    GENERATED_USTRUCT_BODY(FPoint)
};
#elif CORRECTED
struct FSize {
    GENERATED_USTRUCT_BODY(FSize)
};
#endif

#if WRONG_no_super // expect: write GENERATED_BODY(AChest, ureflect::UObject)
class AChest : public UObject {
    GENERATED_BODY(AChest)
};
#elif CORRECTED
class AChest : public UObject {
    GENERATED_BODY(AChest, UObject)
};
#endif

#if WRONG_super_is_no_base // expect: ARock | AActor | list the direct reflected bases
class ARock : public UObject {
    GENERATED_BODY(ARock, AActor)
};
#elif CORRECTED
class ARock : public UObject {
    GENERATED_BODY(ARock, UObject)
};
#endif

#if WRONG_super_skips_a_level // expect: ATree | AActor | the body macro leaves out; list it
class ATree : public AActor {
    GENERATED_BODY(ATree, UObject)
};
#elif CORRECTED
class ATree : public AActor {
    GENERATED_BODY(ATree, AActor)
};
#endif

#if WRONG_interface_as_super // expect: ALever | takes as its Super ureflect::UObject
class ALever : public UObject, public IUsable {
    GENERATED_BODY(ALever, IUsable, UObject)
};
#elif CORRECTED
class ALever : public UObject, public IUsable {
    GENERATED_BODY(ALever, UObject, IUsable)
};
#endif

#if WRONG_struct_as_super // expect: FCorner | takes as its Super ureflect::UObject
struct FCorner : FPoint {
    GENERATED_BODY(FCorner, FPoint)
};
#elif CORRECTED
struct FCorner : FPoint {
    GENERATED_USTRUCT_BODY(FCorner, FPoint)
};
#endif

#if WRONG_uobject_not_inherited // expect: AGhost | UObject | not a base
class AGhost {
    GENERATED_BODY(AGhost, UObject)
};
#elif CORRECTED
class AGhost : public UObject {
    GENERATED_BODY(AGhost, UObject)
};
#endif

#if WRONG_super_without_body // expect: AMiddle | body macro
class AMiddle : public AActor {};
class ALeaf : public AMiddle {
    GENERATED_BODY(ALeaf, AMiddle)
};
#elif CORRECTED
class AMiddle : public AActor {
    GENERATED_BODY(AMiddle, AActor)
};
class ALeaf : public AMiddle {
    GENERATED_BODY(ALeaf, AMiddle)
};
#endif

#if WRONG_interface_left_out // expect: AButton | IUsable | the body macro leaves out; list it
class AButton : public UObject, public IUsable {
    GENERATED_BODY(AButton, UObject)
};
#elif CORRECTED
class AButton : public UObject, public IUsable {
    GENERATED_BODY(AButton, UObject, IUsable)
};
#endif

#if WRONG_struct_base_left_out // expect: FPixel | FPoint | the body macro leaves out; list it
struct FPixel : FPoint {
    GENERATED_USTRUCT_BODY(FPixel)
};
#elif CORRECTED
struct FPixel : FPoint {
    GENERATED_USTRUCT_BODY(FPixel, FPoint)
};
#endif

#if WRONG_two_bases_left_out // expect: FHandle | the body macro leaves out; list them
struct FHandle : FPoint, IUsable {
    GENERATED_USTRUCT_BODY(FHandle)
};
#elif CORRECTED
struct FHandle : FPoint, IUsable {
    GENERATED_USTRUCT_BODY(FHandle, FPoint, IUsable)
};
#endif

struct FPlain {};

#if WRONG_unreflected_base_listed // expect: FMixed | FPlain | give it a body macro, or leave it out
struct FMixed : FPlain {
    GENERATED_USTRUCT_BODY(FMixed, FPlain)
};
#elif CORRECTED
struct FMixed : FPlain {
    GENERATED_USTRUCT_BODY(FMixed)
};
#endif

#if WRONG_struct_body_in_class // expect: ABarrel | AActor | use GENERATED_BODY
class ABarrel : public AActor {
    GENERATED_USTRUCT_BODY(ABarrel, AActor)
};
#elif CORRECTED
class ABarrel : public AActor {
    GENERATED_BODY(ABarrel, AActor)
};
#endif

#if WRONG_interface_body_in_class // expect: AValve | AActor | use GENERATED_BODY
class AValve : public AActor {
    GENERATED_IINTERFACE_BODY(AValve, AActor)
};
#elif CORRECTED
class AValve : public AActor {
    GENERATED_BODY(AValve, AActor)
};
#endif

#if WRONG_interface_from_struct // expect: Placed | FPoint | use GENERATED_USTRUCT_BODY
struct IPlaced : FPoint {
    GENERATED_IINTERFACE_BODY(IPlaced, FPoint)
};
#elif CORRECTED
struct FPlaced : FPoint {
    GENERATED_USTRUCT_BODY(FPlaced, FPoint)
};
#endif

#if WRONG_two_object_bases // expect: ACart | UWheel | one object class as Super
class UWheel : public UObject {
    GENERATED_BODY(UWheel, UObject)
};
class ACart : public AActor, public UWheel {
    GENERATED_BODY(ACart, AActor, UWheel)
};
#elif CORRECTED
class UWheel : public UObject {
    GENERATED_BODY(UWheel, UObject)
};
class ACart : public AActor {
    GENERATED_BODY(ACart, AActor)
    UPROPERTY(UWheel*, Wheel);
};
#endif

#if WRONG_private_super // expect: AWall | inherit it publicly
class AWall : AActor {
    GENERATED_BODY(AWall, AActor)
};
#elif CORRECTED
class AWall : public AActor {
    GENERATED_BODY(AWall, AActor)
};
#endif

#if WRONG_private_interface // expect: ASwitch | IUsable | inherit it publicly
class ASwitch : public AActor, IUsable {
    GENERATED_BODY(ASwitch, AActor, IUsable)
};
#elif CORRECTED
class ASwitch : public AActor, public IUsable {
    GENERATED_BODY(ASwitch, AActor, IUsable)
};
#endif

#if WRONG_diamond // expect: FBoth | FPoint | inherit it publicly, and once
struct FLeft : FPoint {
    GENERATED_USTRUCT_BODY(FLeft, FPoint)
};
struct FRight : FPoint {
    GENERATED_USTRUCT_BODY(FRight, FPoint)
};
struct FBoth : FLeft, FRight {
    GENERATED_USTRUCT_BODY(FBoth, FLeft, FRight)
};
#elif CORRECTED
struct FLeft : FPoint {
    GENERATED_USTRUCT_BODY(FLeft, FPoint)
};
struct FRight {
    GENERATED_USTRUCT_BODY(FRight)
};
struct FBoth : FLeft, FRight {
    GENERATED_USTRUCT_BODY(FBoth, FLeft, FRight)
};
#endif

#if WRONG_virtual_base // expect: FShared | FPoint | without virtual
struct FShared : virtual FPoint {
    GENERATED_USTRUCT_BODY(FShared, FPoint)
};
#elif CORRECTED
struct FShared : FPoint {
    GENERATED_USTRUCT_BODY(FShared, FPoint)
};
#endif

#if WRONG_destructor_in_interface // expect: @~IClosable
class IClosable {
    GENERATED_IINTERFACE_BODY(IClosable)
    virtual ~IClosable() = default;
};
#elif CORRECTED
class IClosable {
    GENERATED_IINTERFACE_BODY(IClosable)
};
#endif

#if WRONG_ustruct_in_class // expect: USTRUCT goes inside the struct
class ASign : public UObject {
    GENERATED_BODY(ASign, UObject)
    USTRUCT(BlueprintType)
};
#elif CORRECTED
class ASign : public UObject {
    GENERATED_BODY(ASign, UObject)
    UCLASS(BlueprintType)
};
#endif

#if WRONG_uclass_twice // expect: Z_TypeSpecifiersAreWrittenOnce
class ATorch : public UObject {
    GENERATED_BODY(ATorch, UObject)
    UCLASS(Blueprintable)
    UCLASS(Abstract)
};
#elif CORRECTED
class ATorch : public UObject {
    GENERATED_BODY(ATorch, UObject)
    UCLASS(Blueprintable, Abstract)
};
#endif

// Creating, casting and holding what can't be.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

class AActor : public UObject {
    GENERATED_BODY(AActor, UObject)
};

class AForgot : public AActor {};

class IUsable {
    GENERATED_IINTERFACE_BODY(IUsable)
};

struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
};

template <class T>
struct TQueue {
    T Head;
};

#if WRONG_create_without_body // expect: AForgot | no body macro | GENERATED_BODY(Name, Super)
auto* Created = NewObject<AForgot>();
#elif CORRECTED
auto* Created = NewObject<AActor>();
#endif

#if WRONG_cast_without_body // expect: AForgot | no body macro | GENERATED_BODY(Name, Super)
auto* Narrow(UObject* Object) { return Cast<AForgot>(Object); }
#elif CORRECTED
auto* Narrow(UObject* Object) { return Cast<AActor>(Object); }
#endif

#if WRONG_is_a_without_body // expect: AForgot | no body macro | GENERATED_BODY(Name, Super)
bool Is(UObject* Object) { return Object->IsA<AForgot>(); }
#elif CORRECTED
bool Is(UObject* Object) { return Object->IsA<AActor>(); }
#endif

#if WRONG_cast_to_only_declared // expect: ALater | include the header that defines it
class ALater;
auto* ToLater(UObject* Object) { return Cast<ALater>(Object); }
#elif CORRECTED
class ALater : public UObject {
    GENERATED_BODY(ALater, UObject)
};
auto* ToLater(UObject* Object) { return Cast<ALater>(Object); }
#endif

#if WRONG_cast_from_only_declared // expect: AEarlier | include the header that defines it
class AEarlier;
auto* FromEarlier(AEarlier* Object) { return Cast<AActor>(Object); }
#elif CORRECTED
class AEarlier : public UObject {
    GENERATED_BODY(AEarlier, UObject)
};
auto* FromEarlier(AEarlier* Object) { return Cast<AActor>(Object); }
#endif

#if WRONG_cast_to_pointer // expect: AActor | is a pointer | *
auto* ToActor(UObject* Object) { return Cast<AActor*>(Object); }
#elif CORRECTED
auto* ToActor(UObject* Object) { return Cast<AActor>(Object); }
#endif

#if WRONG_cast_from_struct // expect: FStats | is a struct, not a class or interface
auto* FromOther(FStats* Value) { return Cast<AActor>(Value); }
#elif CORRECTED
auto* FromOther(IUsable* Value) { return Cast<AActor>(Value); }
#endif

#if WRONG_class_of_struct // expect: FStats | use StaticStruct
auto* StatsType = StaticClass<FStats>();
#elif CORRECTED
auto* StatsType = StaticStruct<FStats>();
#endif

#if WRONG_struct_of_class // expect: AActor | use StaticClass
auto* ActorType = StaticStruct<AActor>();
#elif CORRECTED
auto* ActorType = StaticClass<AActor>();
#endif

#if WRONG_create_struct // expect: FStats | use StaticStruct and FValue
auto Stats = NewObject<FStats>();
#elif CORRECTED
auto Stats = FValue(FStats{});
#endif

#if WRONG_create_interface // expect: IUsable | is abstract; create one of its subclasses
IUsable* Usable = NewObject<IUsable>();
#elif CORRECTED
class ALever : public UObject, public IUsable {
    GENERATED_BODY(ALever, UObject, IUsable)
};
IUsable* Usable = NewObject<ALever>();
#endif

#if WRONG_create_abstract // expect: AShape | is abstract; create one of its subclasses
class AShape : public UObject {
    GENERATED_BODY(AShape, UObject)
    UCLASS(Abstract)
};
AShape* Shape = NewObject<AShape>();
#elif CORRECTED
class AShape : public UObject {
    GENERATED_BODY(AShape, UObject)
    UCLASS(Abstract)
};
class ACube : public AShape {
    GENERATED_BODY(ACube, AShape)
};
AShape* Shape = NewObject<ACube>();
#endif

#if WRONG_create_deprecated // expect: AOld | create the class that replaces it
class AOld : public UObject {
    GENERATED_BODY(AOld, UObject)
    UCLASS(Deprecated)
};
UObject* Replaced = NewObject<AOld>();
#elif CORRECTED
UObject* Replaced = NewObject<AActor>();
#endif

class AGun : public UObject {
    GENERATED_BODY(AGun, UObject)
public:
    explicit AGun(int) {}
};

#if WRONG_constructor_arguments // expect: AGun | they come after the outer and the name
AGun* Gun = NewObject<AGun>();
#elif CORRECTED
AGun* Gun = NewObject<AGun>(nullptr, "Gun", 6);
#endif

#if WRONG_arguments_before_outer // expect: AGun | they come after the outer and the name
AGun* Spare = NewObject<AGun>(6);
#elif CORRECTED
AGun* Spare = NewObject<AGun>(nullptr, {}, 6);
#endif

#if WRONG_subobject_arguments // expect: AGun | has no constructor for these arguments
struct ASoldier : UObject {
    GENERATED_BODY(ASoldier, UObject)
    AGun* Rifle = CreateDefaultSubobject<AGun>("Rifle");
};
#elif CORRECTED
struct ASoldier : UObject {
    GENERATED_BODY(ASoldier, UObject)
    AGun* Rifle = CreateDefaultSubobject<AGun>("Rifle", 30);
};
#endif

#if WRONG_no_default_object // expect: AGun | give it a default constructor
auto* Default = GetDefault<AGun>();
#elif CORRECTED
auto* Default = GetDefault<AActor>();
#endif

#if WRONG_unique_without_memory // expect: NewUnique | add #include <memory>
auto Unique = NewUnique<AActor>();
#elif CORRECTED
#include <memory>
auto Unique = NewUnique<AActor>();
#endif

#if WRONG_root_hides_pointer // expect: TStrongValue | TQueue | use a supported container
TStrongValue<TQueue<AActor*>> Root;
#elif CORRECTED
TStrongValue<std::optional<AActor*>> Root;
#endif

#if WRONG_report_hidden_pointer // expect: TQueue | use a supported container
void Report(FReferenceCollector& Collector, TQueue<AActor*>& Queue) { Collector.AddReferencedObject(Queue); }
#elif CORRECTED
void Report(FReferenceCollector& Collector, TQueue<AActor*>& Queue) { Collector.AddReferencedObject(Queue.Head); }
#endif

#if WRONG_report_constant_pointer // expect: AddReferencedObject | pass one that isn't const
void Report(FReferenceCollector& Collector, AActor* const& Actor) { Collector.AddReferencedObject(Actor); }
#elif CORRECTED
void Report(FReferenceCollector& Collector, AActor*& Actor) { Collector.AddReferencedObject(Actor); }
#endif

// Spellings that Unreal's header tool accepts and a macro can't. Most never give the macro a name to report.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

#if WRONG_uclass_above // expect: UCLASS goes inside the class, after GENERATED_BODY
UCLASS(Blueprintable)
class AWeapon : public UObject {
    GENERATED_BODY(AWeapon, UObject)
};
#elif CORRECTED
class AWeapon : public UObject {
    GENERATED_BODY(AWeapon, UObject)
    UCLASS(Blueprintable)
};
#endif

#if WRONG_ustruct_above // expect: USTRUCT goes inside the struct, after GENERATED_USTRUCT_BODY
USTRUCT()
struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
};
#elif CORRECTED
struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
    USTRUCT()
};
#endif

#if WRONG_uinterface_above // expect: UINTERFACE goes inside the interface, after GENERATED_IINTERFACE_BODY
UINTERFACE(MinimalAPI)
class IUsable {
    GENERATED_IINTERFACE_BODY(IUsable)
};
#elif CORRECTED
class IUsable {
    GENERATED_IINTERFACE_BODY(IUsable)
    UINTERFACE()
};
#endif

#if WRONG_uenum_above // expect: write UENUM(Name, Underlying, (Specifiers...), Enumerators...)
UENUM(BlueprintType)
enum class EMood : int { Calm UMETA(Hidden) };
#elif CORRECTED
UENUM(EMood, int, (BlueprintType), Calm UMETA(Hidden));
#endif

#if WRONG_empty_uenum_above // expect: write UENUM(Name, Underlying, (Specifiers...), Enumerators...)
UENUM()
enum class ETeam { Red };
#elif CORRECTED
UENUM(ETeam, int, (), Red);
#endif

#if WRONG_uenum_with_meta_above // expect: write UENUM(Name, Underlying, (Specifiers...), Enumerators...)
UENUM(BlueprintType, Flags, meta = (ToolTip = "Sides"))
enum class ESides { Left = 1 };
#elif CORRECTED
UENUM(ESides, int, (BlueprintType, Flags, meta = (ToolTip = "Sides")), Left = 1);
#endif

#if WRONG_nameless_body // expect: write GENERATED_BODY(Name, Super, Interfaces...)
class ADoor : public UObject {
    GENERATED_BODY()
};
#elif CORRECTED
class ADoor : public UObject {
    GENERATED_BODY(ADoor, UObject)
};
#endif

#if WRONG_nameless_struct_body // expect: write GENERATED_USTRUCT_BODY(Name, Bases...)
struct FItem {
    GENERATED_USTRUCT_BODY()
};
#elif CORRECTED
struct FItem {
    GENERATED_USTRUCT_BODY(FItem)
};
#endif

#if WRONG_nameless_interface_body // expect: write GENERATED_IINTERFACE_BODY(Name)
class IOpenable {
    GENERATED_IINTERFACE_BODY()
};
#elif CORRECTED
class IOpenable {
    GENERATED_IINTERFACE_BODY(IOpenable)
};
#endif

#if WRONG_class_body_in_struct // expect: GENERATED_USTRUCT_BODY(FLoot) in a struct
struct FLoot {
    GENERATED_BODY(FLoot)
};
#elif CORRECTED
struct FLoot {
    GENERATED_USTRUCT_BODY(FLoot)
};
#endif

class AHero : public UObject {
    GENERATED_BODY(AHero, UObject)
public:
    UFUNCTION(void, OnRep_Team, ()) {}

#if WRONG_empty_uproperty_above // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY()
    float Health;
#elif CORRECTED
    UPROPERTY(float, Health);
#endif

#if WRONG_uproperty_above // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(EditAnywhere, BlueprintReadWrite)
    float Armor;
#elif CORRECTED
    UPROPERTY(float, Armor, EditAnywhere, BlueprintReadWrite);
#endif

#if WRONG_uproperty_above_with_category // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(EditAnywhere, Category = "Stats")
    float Speed;
#elif CORRECTED
    UPROPERTY(float, Speed, EditAnywhere, Category = "Stats");
#endif

#if WRONG_uproperty_above_category_first // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(Category = "Stats", EditAnywhere)
    float Mana;
#elif CORRECTED
    UPROPERTY(float, Mana, Category = "Stats", EditAnywhere);
#endif

#if WRONG_uproperty_above_config_first // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(Config, EditAnywhere)
    float Volume;
#elif CORRECTED
    UPROPERTY(float, Volume, Config, EditAnywhere);
#endif

#if WRONG_uproperty_above_notify_first // expect: write UPROPERTY(Type, Name, Specifiers...)
    UPROPERTY(ReplicatedUsing = OnRep_Team, BlueprintReadOnly)
    int Squad;
#elif CORRECTED
    UPROPERTY(int, Squad, ReplicatedUsing = "OnRep_Team", BlueprintReadOnly);
#endif

#if WRONG_empty_ufunction_above // expect: write UFUNCTION(Result, Name, (Parameters), Specifiers...)
    UFUNCTION()
    void Jump();
#elif CORRECTED
    UFUNCTION(void, Jump, ());
#endif

#if WRONG_ufunction_above // expect: write UFUNCTION(Result, Name, (Parameters), Specifiers...)
    UFUNCTION(BlueprintCallable, Category = "Moves")
    void Dash();
#elif CORRECTED
    UFUNCTION(void, Dash, (), BlueprintCallable, Category = "Moves");
#endif

#if WRONG_remote_ufunction_above // expect: write UFUNCTION(Result, Name, (Parameters), Specifiers...)
    UFUNCTION(Server, Reliable, WithValidation)
    void ServerFire();
#elif CORRECTED
    UEVENT(void, ServerFire, (), Server, Reliable, WithValidation);
#endif

#if WRONG_native_event_on_ufunction // expect: CanJump | BlueprintNativeEvent | write UEVENT(
    UFUNCTION(bool, CanJump, (), BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(bool, CanJump, (), BlueprintNativeEvent);
#endif

#if WRONG_server_on_ufunction // expect: Reload | Server | write UEVENT(
    UFUNCTION(void, Reload, (), Server, Reliable);
#elif CORRECTED
    UEVENT(void, Reload, (), Server, Reliable);
#endif

#if WRONG_unquoted_notify // expect: Team | ReplicatedUsing | quoted
    UPROPERTY(int, Team, ReplicatedUsing = OnRep_Team);
#elif CORRECTED
    UPROPERTY(int, Team, ReplicatedUsing = "OnRep_Team");
#endif

#if WRONG_unquoted_category // expect: Movement | declared | @Stride
    UPROPERTY(float, Stride, Category = Movement);
#elif CORRECTED
    UPROPERTY(float, Stride, Category = "Movement");
#endif
};

#if WRONG_add_dynamic_with_pointer // expect: AddDynamic | AddUObject
void Listen(TMulticastDelegate<void()>& OnChanged, AHero* Hero) { OnChanged.AddDynamic(Hero, &AHero::OnRep_Team); }
#elif CORRECTED
void Listen(TMulticastDelegate<void()>& OnChanged, AHero* Hero) { OnChanged.AddUObject(Hero, &AHero::OnRep_Team); }
#endif

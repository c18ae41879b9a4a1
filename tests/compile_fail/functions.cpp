// A function or event that reflection can't declare or call.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

struct FTicket {
    explicit FTicket(int) {}
};

class AActor : public UObject {
    GENERATED_BODY(AActor, UObject)
    virtual void Tick();
};

#if WRONG_event_in_struct // expect: OnChanged | a struct has no events; use UFUNCTION
struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
    UEVENT(void, OnChanged, (), BlueprintNativeEvent);
};
#elif CORRECTED
struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
    UFUNCTION(void, OnChanged, ());
};
#endif

struct FOrder;

class AHero : public AActor {
    GENERATED_BODY(AHero, AActor)

#if WRONG_no_parameter_list // expect: Jump | write UFUNCTION(Result, Name, (Parameters), Specifiers...)
    UFUNCTION(void, Jump, BlueprintCallable);
#elif CORRECTED
    UFUNCTION(void, Jump, (), BlueprintCallable);
#endif

#if WRONG_parameters_joined_to_name // expect: Dash | write UFUNCTION(Result, Name, (Parameters), Specifiers...)
    UFUNCTION(void, Dash(float Length));
#elif CORRECTED
    UFUNCTION(void, Dash, (float Length));
#endif

#if WRONG_comma_in_result // expect: UFUNCTION | parentheses
    UFUNCTION(std::pair<int, int>, GetCell, ());
#elif CORRECTED
    UFUNCTION((std::pair<int, int>), GetCell, ());
#endif

#if WRONG_override_inside // expect: Tick | after the closing parenthesis
    UFUNCTION(void, Tick, () override);
#elif CORRECTED
    UFUNCTION(void, Tick, ()) override;
#endif

#if WRONG_ellipsis // expect: Log | wrap it in a plain function
    UFUNCTION(void, Log, (const char* Format, ...));
#elif CORRECTED
    UFUNCTION(void, Log, (const char* Text));
#endif

#if WRONG_volatile_function // expect: Poll | wrap it in a plain function
    UFUNCTION(int, Poll, () volatile);
#elif CORRECTED
    UFUNCTION(int, Poll, ());
#endif

#if WRONG_rvalue_function // expect: Take | wrap it in a plain function
    UFUNCTION(int, Take, () &&);
#elif CORRECTED
    UFUNCTION(int, Take, () &);
#endif

#if WRONG_parameter_only_declared // expect: Obey | include the header that defines it
    UFUNCTION(void, Obey, (FOrder Order));
#elif CORRECTED
    UFUNCTION(void, Obey, (const FOrder& Order));
#endif

#if WRONG_event_without_kind // expect: OnLanded | the first specifier is its kind; write BlueprintNativeEvent
    UEVENT(void, OnLanded, ());
#elif CORRECTED
    UEVENT(void, OnLanded, (), BlueprintNativeEvent);
#endif

#if WRONG_kind_not_first // expect: OnHit | the first specifier is its kind; write BlueprintNativeEvent
    UEVENT(void, OnHit, (), Category = "Damage", BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(void, OnHit, (), BlueprintNativeEvent, Category = "Damage");
#endif

#if WRONG_misspelt_kind // expect: OnSeen | BlueprintNativeEvent
    UEVENT(void, OnSeen, (), BlueprintNativEvent);
#elif CORRECTED
    UEVENT(void, OnSeen, (), BlueprintNativeEvent);
#endif

#if WRONG_event_without_parameter_list // expect: OnWoke | write UEVENT(Result, Name, (Parameters), Kind
    UEVENT(void, OnWoke, BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(void, OnWoke, (), BlueprintNativeEvent);
#endif

#if WRONG_event_above // expect: write UEVENT(Result, Name, (Parameters), Kind
    UEVENT(BlueprintNativeEvent)
    void OnSlept();
#elif CORRECTED
    UEVENT(void, OnSlept, (), BlueprintNativeEvent);
#endif

#if WRONG_two_kinds // expect: Fire | Client | keep one of them
    UEVENT(void, Fire, (), Server, Client);
#elif CORRECTED
    UEVENT(void, Fire, (), Server);
#endif

#if WRONG_reliable_and_unreliable // expect: Aim | Unreliable | keep one of them
    UEVENT(void, Aim, (), Server, Reliable, Unreliable);
#elif CORRECTED
    UEVENT(void, Aim, (), Server, Unreliable);
#endif

#if WRONG_reliable_local_event // expect: OnHealed | Reliable | is for Server, Client and NetMulticast events; remove it
    UEVENT(void, OnHealed, (), BlueprintNativeEvent, Reliable);
#elif CORRECTED
    UEVENT(void, OnHealed, (), BlueprintNativeEvent);
#endif

#if WRONG_remote_result // expect: ServerBuy | a remote call has no result; return void
    UEVENT(bool, ServerBuy, (int Item), Server, Reliable);
#elif CORRECTED
    UEVENT(void, ServerBuy, (int Item), Server, Reliable);
#endif

#if WRONG_virtual_event // expect: OnDied | is already virtual; remove that word
    UEVENT(virtual void, OnDied, (), BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(void, OnDied, (), BlueprintNativeEvent);
#endif

#if WRONG_static_event // expect: OnReset | an event is never static | remove that word
    UEVENT(static void, OnReset, (), BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(void, OnReset, (), BlueprintNativeEvent);
#endif

#if WRONG_result_without_default // expect: GetTicket | return void, or a value that can be default-constructed
    UEVENT(FTicket, GetTicket, (), BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(std::optional<FTicket>, GetTicket, (), BlueprintNativeEvent);
#endif

#if WRONG_reference_result // expect: GetScore | return void, or a value that can be default-constructed
    UEVENT(const int&, GetScore, (), BlueprintNativeEvent);
#elif CORRECTED
    UEVENT(int, GetScore, (), BlueprintNativeEvent);
#endif

#if WRONG_body_on_scripted_event // expect: expected | @OnSpawned
    UEVENT(void, OnSpawned, (), BlueprintImplementableEvent) {}
#elif CORRECTED
    UEVENT(void, OnSpawned, (), BlueprintNativeEvent) {}
#endif
};

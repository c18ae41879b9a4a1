// A specifier that is misspelt, misplaced, badly valued, or at odds with its member.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

struct FLock {
    FLock() = default;
    FLock(const FLock&) = delete;
};

class AHero : public UObject {
    GENERATED_BODY(AHero, UObject)
    UPROPERTY(bool, bArmed);
    UFUNCTION(int, GetCount, () const);
    UFUNCTION(int, TakeCount, ());
    UFUNCTION(void, SetCount, (int Value));
    UFUNCTION(void, SetScale, (float Value));
    void OnRep_Plain();

#if WRONG_misspelt // expect: EditAnywere | did you mean 'EditAnywhere' | @Speed
    UPROPERTY(float, Speed, EditAnywere);
#elif CORRECTED
    UPROPERTY(float, Speed, EditAnywhere);
#endif

#if WRONG_misspelt_in_meta // expect: ClampMinn | did you mean 'ClampMin' | @Armor
    UPROPERTY(float, Armor, meta = (ClampMinn = 0));
#elif CORRECTED
    UPROPERTY(float, Armor, meta = (ClampMin = 0));
#endif

#if WRONG_misspelt_on_function // expect: BlueprintCalable | did you mean 'BlueprintCallable' | @Jump
    UFUNCTION(void, Jump, (), BlueprintCalable);
#elif CORRECTED
    UFUNCTION(void, Jump, (), BlueprintCallable);
#endif

#if WRONG_bare_text // expect: Mana | give it a key, as in Category =
    UPROPERTY(float, Mana, "Stats");
#elif CORRECTED
    UPROPERTY(float, Mana, Category = "Stats");
#endif

#if WRONG_bare_condition // expect: Ammo | give it a key
    UPROPERTY(int, Ammo, Replicated, COND_OwnerOnly);
#elif CORRECTED
    UPROPERTY(int, Ammo, Replicated, Condition = COND_OwnerOnly);
#endif

#if WRONG_function_specifier_on_property // expect: Gold | BlueprintPure | does not apply | remove it
    UPROPERTY(int, Gold, BlueprintPure);
#elif CORRECTED
    UPROPERTY(int, Gold, BlueprintReadOnly);
#endif

#if WRONG_property_specifier_on_function // expect: Dash | EditAnywhere | does not apply | remove it
    UFUNCTION(void, Dash, (), EditAnywhere);
#elif CORRECTED
    UFUNCTION(void, Dash, (), CallInEditor);
#endif

#if WRONG_repeated // expect: Level | Category | is written twice; remove one
    UPROPERTY(int, Level, Category = "Stats", meta = (Category = "Rank"));
#elif CORRECTED
    UPROPERTY(int, Level, Category = "Stats");
#endif

#if WRONG_value_on_flag // expect: Score | SaveGame | write it alone
    UPROPERTY(int, Score, SaveGame = true);
#elif CORRECTED
    UPROPERTY(int, Score, SaveGame);
#endif

#if WRONG_config_file_on_property // expect: Volume | Config | write it alone
    UPROPERTY(float, Volume, Config = "Game");
#elif CORRECTED
    UPROPERTY(float, Volume, Config);
#endif

#if WRONG_no_text // expect: Keys | Getter | add = and a quoted text
    UPROPERTY(int, Keys, Getter);
#elif CORRECTED
    UPROPERTY(int, Keys, Getter = "GetCount");
#endif

#if WRONG_number_for_text // expect: Rank | Category | add = and a quoted text
    UPROPERTY(int, Rank, Category = 1);
#elif CORRECTED
    UPROPERTY(int, Rank, Category = "1");
#endif

#if WRONG_word_for_number // expect: Weight | ClampMax | add = and a number
    UPROPERTY(float, Weight, meta = (ClampMax = "heavy"));
#elif CORRECTED
    UPROPERTY(float, Weight, meta = (ClampMax = "80.5"));
#endif

#if WRONG_word_for_switch // expect: Secret | AllowPrivateAccess | is true or false
    UPROPERTY(int, Secret, meta = (AllowPrivateAccess = "yes"));
#elif CORRECTED
    UPROPERTY(int, Secret, meta = (AllowPrivateAccess = "true"));
#endif

#if WRONG_quoted_condition // expect: Clip | Condition | add = COND_OwnerOnly
    UPROPERTY(int, Clip, Replicated, Condition = "COND_OwnerOnly");
#elif CORRECTED
    UPROPERTY(int, Clip, Replicated, Condition = COND_OwnerOnly);
#endif

#if WRONG_edit_and_visible // expect: Height | VisibleAnywhere | keep one of them
    UPROPERTY(float, Height, EditAnywhere, VisibleAnywhere);
#elif CORRECTED
    UPROPERTY(float, Height, VisibleAnywhere);
#endif

#if WRONG_read_only_and_read_write // expect: Width | BlueprintReadWrite | keep one of them
    UPROPERTY(float, Width, BlueprintReadOnly, BlueprintReadWrite);
#elif CORRECTED
    UPROPERTY(float, Width, BlueprintReadWrite);
#endif

#if WRONG_transient_and_saved // expect: Cache | SaveGame | keep one of them
    UPROPERTY(int, Cache, Transient, SaveGame);
#elif CORRECTED
    UPROPERTY(int, Cache, Transient);
#endif

#if WRONG_condition_alone // expect: Stamina | Condition | add Replicated
    UPROPERTY(float, Stamina, Condition = COND_SkipOwner);
#elif CORRECTED
    UPROPERTY(float, Stamina, Replicated, Condition = COND_SkipOwner);
#endif

#if WRONG_empty_range // expect: Health | ClampMin | swap the two
    UPROPERTY(float, Health, ClampMin = 100, ClampMax = 0);
#elif CORRECTED
    UPROPERTY(float, Health, ClampMin = 0, ClampMax = 100);
#endif

#if WRONG_range_on_no_number // expect: Title | ClampMin | remove it
    UPROPERTY(FName, Title, ClampMin = 0);
#elif CORRECTED
    UPROPERTY(FName, Title);
#endif

#if WRONG_notify_names_nothing // expect: Team | ReplicatedUsing | declare it with UFUNCTION
    UPROPERTY(int, Team, ReplicatedUsing = "OnRep_Plain");
#elif CORRECTED
    UPROPERTY(int, Team, ReplicatedUsing = "OnRep_Team");
    UFUNCTION(void, OnRep_Team, ());
#endif

#if WRONG_getter_names_nothing // expect: Coins | Getter | declare it with UFUNCTION
    UPROPERTY(int, Coins, Getter = "GetCoins");
#elif CORRECTED
    UPROPERTY(int, Coins, Getter = "GetCount");
#endif

#if WRONG_setter_names_nothing // expect: Gems | Setter | declare it with UFUNCTION
    UPROPERTY(int, Gems, Setter = "SetGems");
#elif CORRECTED
    UPROPERTY(int, Gems, Setter = "SetCount");
#endif

#if WRONG_getter_shape // expect: Arrows | Getter | make it const, with no parameters
    UPROPERTY(int, Arrows, Getter = "TakeCount");
#elif CORRECTED
    UPROPERTY(int, Arrows, Getter = "GetCount");
#endif

#if WRONG_setter_shape // expect: Bolts | Setter | give it one parameter of the property's type
    UPROPERTY(int, Bolts, Setter = "SetScale");
#elif CORRECTED
    UPROPERTY(int, Bolts, Setter = "SetCount");
#endif

#if WRONG_notify_shape // expect: Darts | ReplicatedUsing | give it no parameter, or one of the property's type
    UPROPERTY(int, Darts, ReplicatedUsing = "SetScale");
#elif CORRECTED
    UPROPERTY(int, Darts, ReplicatedUsing = "SetCount");
#endif

#if WRONG_edit_condition_names_nothing // expect: Damage | EditCondition names no UPROPERTY | correct the name
    UPROPERTY(int, Damage, meta = (EditCondition = "!bArmd"));
#elif CORRECTED
    UPROPERTY(int, Damage, meta = (EditCondition = "!bArmed"));
#endif

#if WRONG_assignable_single_delegate // expect: OnDied | BlueprintAssignable is for a TMulticastDelegate
    UPROPERTY(TDelegate<void()>, OnDied, BlueprintAssignable);
#elif CORRECTED
    UPROPERTY(TMulticastDelegate<void()>, OnDied, BlueprintAssignable);
#endif

#if WRONG_config_without_copy // expect: Guard | Config needs a value that can be copied; remove it
    UPROPERTY(FLock, Guard, Config);
#elif CORRECTED
    UPROPERTY(FLock, Guard);
#endif

#if WRONG_instanced_number // expect: Weapon | Instanced is for object pointers; remove it
    UPROPERTY(int, Weapon, Instanced);
#elif CORRECTED
    UPROPERTY(UObject*, Weapon, Instanced);
#endif
};

#if WRONG_misspelt_on_class // expect: Blueprintible | did you mean 'Blueprintable' | @UCLASS
class ADoor : public UObject {
    GENERATED_BODY(ADoor, UObject)
    UCLASS(Blueprintible)
};
#elif CORRECTED
class ADoor : public UObject {
    GENERATED_BODY(ADoor, UObject)
    UCLASS(Blueprintable)
};
#endif

#if WRONG_config_without_file // expect: USettings | Config | add = and a quoted text
class USettings : public UObject {
    GENERATED_BODY(USettings, UObject)
    UCLASS(Config)
};
#elif CORRECTED
class USettings : public UObject {
    GENERATED_BODY(USettings, UObject)
    UCLASS(Config = "Game")
};
#endif

#if WRONG_class_specifier_on_struct // expect: FMesh | Asset | does not apply | remove it
struct FMesh {
    GENERATED_USTRUCT_BODY(FMesh)
    USTRUCT(Asset)
};
#elif CORRECTED
struct FMesh {
    GENERATED_USTRUCT_BODY(FMesh)
    USTRUCT(BlueprintType)
};
#endif

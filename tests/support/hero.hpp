// The types that most tests share. They use every macro.
#pragma once

#include <map>

#include "check.hpp"

UENUM(EMood, std::uint8_t, (BlueprintType), Calm UMETA(DisplayName = "At ease"), Angry = 4, Asleep UMETA(Hidden));
UENUM(EStyle, std::uint64_t, (Flags), None = 0, Bold = 1, Italic = 2, Both = Bold | Italic, Wide = 8, Top = 1ULL << 63);

struct FUnit {
    std::string_view Symbol;
};

struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
    UPROPERTY(float, Score, SaveGame, FUnit{"pt"}) = 0;
    UPROPERTY((std::map<std::string, int>), Kills);
};

class IDamageable {
    GENERATED_IINTERFACE_BODY(IDamageable)
    UINTERFACE(Blueprintable)
    UEVENT(void, OnHit, (float /*Amount*/), BlueprintNativeEvent) {}
    UFUNCTION(virtual int, Armor, () const) { return 1; }
};

class AHero : public UObject, public IDamageable {
    GENERATED_BODY(AHero, UObject, IDamageable)
    UCLASS(Blueprintable, Config = "Game")

    UPROPERTY(std::uint8_t, bCrouched) : 1 = 0;

public:
    UPROPERTY(float, Health, EditAnywhere, BlueprintReadWrite, Category = "Stats",
              meta = (ClampMin = 0, ClampMax = 100)) = 100;
    UPROPERTY(int[4], Slots) {};
    UPROPERTY(std::vector<AHero*>, Allies, SaveGame);
    UPROPERTY(TSubclassOf<AHero>, PetClass);
    UPROPERTY(TMulticastDelegate<void(float)>, OnDamaged, BlueprintAssignable);
    UPROPERTY(int, Team, ReplicatedUsing = "OnRep_Team", Condition = COND_OwnerOnly) = 0;
    UPROPERTY(FStats, Stats);

    UFUNCTION(float, Heal, (float Amount, bool bOverheal = false), BlueprintCallable, Exec) {
        return Health += bOverheal ? Amount * 2 : Amount;
    }
    UFUNCTION(bool, IsDead, () const, BlueprintPure);
    UFUNCTION(static int, MaxLevel, ()) { return 60; }
    UFUNCTION(virtual void, OnRep_Team, (int /*OldTeam*/)) {}
    UFUNCTION(void, Hurt, (float Amount)) { Health -= Amount; }

    UEVENT(bool, CanJump, (int Height = 3) const, BlueprintNativeEvent);
    UEVENT(void, OnSpawned, (), BlueprintImplementableEvent);
    UEVENT(void, ServerFire, (int Slot), Server, Reliable, WithValidation);

    void OnHit_Implementation(float Amount) override { Health -= Amount; }
    [[nodiscard]] int Armor() const override { return 7; }
};

inline bool AHero::IsDead() const { return Health <= 0; }
inline bool AHero::CanJump_Implementation(int Height) const { return Height < 5; }
inline void AHero::ServerFire_Implementation(int Slot) { ++Slots[Slot]; }
inline bool AHero::ServerFire_Validate(int Slot) { return Slot >= 0 && Slot < 4; } // NOLINT(*-to-static)

class APaladin : public AHero {
    GENERATED_BODY(APaladin, AHero)

public:
    UPROPERTY(int, Faith) = 3;
    UFUNCTION(void, OnRep_Team, (int OldTeam)) override { Faith = OldTeam; }
};

class UProp : public UObject {
    GENERATED_BODY(UProp, UObject)

public:
    UPROPERTY(int, Weight) = 1;
};

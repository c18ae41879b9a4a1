// Defaults, subobjects, delegates, duplicates and the collector, in one small scene.
#include <iostream>
#include <vector>

#include <ureflect/ureflect.hpp>

using namespace ureflect;

class UWeapon : public UObject {
    GENERATED_BODY(UWeapon, UObject)

public:
    UPROPERTY(int, Damage) = 10;
};

class AEnemy : public UObject {
    GENERATED_BODY(AEnemy, UObject)

public:
    UPROPERTY(int, Health, Config) = 20;
    UPROPERTY(UWeapon*, Weapon) = CreateDefaultSubobject<UWeapon>("Weapon");
    UPROPERTY(TMulticastDelegate<void(AEnemy*)>, OnDied);

    void Hit(int Damage) {
        Health -= Damage;
        if (Health <= 0) OnDied.Broadcast(this);
    }
};

class UWorld : public UObject {
    GENERATED_BODY(UWorld, UObject)

public:
    UPROPERTY(std::vector<AEnemy*>, Enemies);

    UFUNCTION(void, Bury, (AEnemy * Enemy)) {
        std::cout << GetName() << " buries " << Enemy->GetName() << '\n';
        Enemy->MarkAsGarbage();
    }
};

int main() {
    GetMutableDefault<AEnemy>()->Health = 30; // A Config property, so new enemies take it.

    const TStrongObjectPtr<UWorld> World = NewObject<UWorld>(nullptr, "World");
    auto* Orc = NewObject<AEnemy>(World.Get(), "Orc");
    Orc->Weapon->Damage = 35;
    *Orc->OnDied.AddDynamic(World.Get(), "Bury");
    AEnemy* Twin = DuplicateObject(Orc, World.Get(), "Twin");
    World->Enemies = {Orc, Twin};

    for (const FProperty* Property : GetChangedProperties(*Twin)) std::cout << Property->GetName() << " differs\n";
    std::cout << FindReferenceChain(Twin->Weapon).ToString() << '\n';

    Twin->Hit(Orc->Weapon->Damage);
    const FCollectionStats Stats = CollectGarbage();
    std::cout << Stats.Destroyed << " destroyed, leaving " << ToString(World->Enemies) << '\n';
    return Stats.Destroyed == 2 && World->Enemies[1] == nullptr ? 0 : 1;
}

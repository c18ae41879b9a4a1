// Saves a game, changes its classes, and loads it again. This is the second release of the game. The first is the same
// file built without SAVE_FILE, and the build runs it to make that file.

#include <iostream>

#include <ureflect/binary.hpp>

using namespace ureflect;

#ifndef SAVE_FILE

UENUM(EJob, std::uint8_t, (), Farmer, Thief, Wizard);

class AHero : public UObject {
    GENERATED_BODY(AHero, UObject)

public:
    UPROPERTY(EJob, Job) = EJob::Farmer;
    UPROPERTY(std::int16_t, Gold) = 0;
    UPROPERTY(int, Luck) = 0;
    UPROPERTY(std::string, Weapon);
    UPROPERTY(AHero*, Friend) = nullptr;
};

int main(int /*Count*/, char** Arguments) {
    auto* const Hero = NewObject<AHero>(nullptr, "Ann");
    Hero->Job = EJob::Thief;
    Hero->Gold = 120;
    Hero->Weapon = "dagger";
    Hero->Friend = NewObject<AHero>(nullptr, "Bo");
    Hero->Friend->Friend = Hero;
    *SaveBinaryFile(Arguments[1], Hero);
}

#else

UENUM(EJob, std::uint8_t, (), Bard, Farmer, Rogue UMETA(FormerName = "Thief"), Wizard);

class AAdventurer : public UObject {
    GENERATED_BODY(AAdventurer, UObject)
    UCLASS(FormerName = "AHero", Retired = "Luck", Version = 1)

public:
    UPROPERTY(std::int64_t, Coins, FormerName = "Gold") = 0;
    UPROPERTY(EJob, Job) = EJob::Farmer;
    UPROPERTY(float, Mana) = 50;
    UPROPERTY(std::vector<std::string>, Weapons);
    UPROPERTY(AAdventurer*, Friend) = nullptr;

    void Migrate(FMigration& Old) {
        if (const std::string Weapon = Old.Take<std::string>("Weapon").ValueOr(""); !Weapon.empty()) Weapons = {Weapon};
    }
};

int main() {
    std::cout << *DescribeBinaryFile(SAVE_FILE) << '\n';

    AAdventurer* Hero = nullptr;
    *LoadBinaryFile(SAVE_FILE, Hero);
    std::cout << "loaded as " << Hero->GetClass()->GetName() << ' ' << ToString(*Hero) << '\n';
    return ToString(*Hero) == R"((Coins=120, Job=Rogue, Mana=50, Weapons=["dagger"], Friend="Bo"))" &&
                   Hero->Friend->Friend == Hero
               ? 0
               : 1;
}

#endif

// The game in tests/data/format1. Those files never change, so these types may change only as a user's could.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <variant>
#include <vector>

#include <ureflect/ureflect.hpp>

namespace sample {

UENUM(ERank, std::int16_t, (), Outlaw = -1, Squire UMETA(ToolTip = "Carries things"), Knight = 300);
UENUM(ESkill, std::uint8_t, (Flags), None = 0, Riding = 1, Fencing = 2, Lore = 128);

struct FSpot {
    GENERATED_USTRUCT_BODY(FSpot)
    UPROPERTY(float, X) = 0;
    UPROPERTY(float, Y) = 0;
};

template <class T, int Count>
struct TRack {
    GENERATED_USTRUCT_BODY(TRack)
    USTRUCT(Version = 2)
    UPROPERTY((std::array<T, static_cast<std::size_t>(Count)>), Slots) {};
};

class UBlade : public ureflect::UObject {
    GENERATED_BODY(UBlade, ureflect::UObject)
    UCLASS(Asset)
};

class UPack : public ureflect::UObject {
    GENERATED_BODY(UPack, ureflect::UObject)

public:
    UPROPERTY((std::map<std::string, std::uint16_t>), Goods);
};

class APerson : public ureflect::UObject {
    GENERATED_BODY(APerson, ureflect::UObject)
    UCLASS(Version = 1)

public:
    UPROPERTY(ERank, Rank) = ERank::Squire;
    UPROPERTY(ESkill, Skills) = ESkill::None;
    UPROPERTY(std::uint8_t, bMounted) : 1 = 0;
    UPROPERTY(double, Purse, ClampMin = 0, ToolTip = "What is left", Units = "crowns") = 0;
    UPROPERTY(UPack*, Pack) = CreateDefaultSubobject<UPack>("Pack");
    UPROPERTY(std::vector<APerson*>, Friends);
    UPROPERTY(ureflect::TWeakObjectPtr<APerson>, Rival);
    UPROPERTY(UBlade*, Blade) = nullptr;
    UPROPERTY(ureflect::TMulticastDelegate<void(int)>, OnPaid);
    UFUNCTION(void, Receive, (int Crowns)) { Purse += Crowns; }
};

class ALord : public APerson {
    GENERATED_BODY(ALord, APerson)

public:
    UPROPERTY(std::unique_ptr<UPack>, Vault);
};

struct FGame {
    GENERATED_USTRUCT_BODY(FGame)
    UPROPERTY(std::string, Title);
    UPROPERTY(ureflect::FName, Realm);
    UPROPERTY(bool, bHard) = false;
    UPROPERTY((std::tuple<std::int8_t, std::int16_t, std::int32_t, std::int64_t>), Signed);
    UPROPERTY((std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>), Unsigned);
    UPROPERTY(std::vector<float>, Reals);
    UPROPERTY(std::vector<bool>, Seen);
    UPROPERTY(std::set<ERank>, Ranks);
    UPROPERTY((std::multimap<int, FSpot>), Camps);
    UPROPERTY(std::optional<std::optional<int>>, Oath);
    UPROPERTY((std::vector<std::variant<std::monostate, int, TRack<unsigned long long, 2>>>), Loot);
    UPROPERTY(ureflect::FValue, Note);
    UPROPERTY(std::shared_ptr<FSpot>, Home);
    UPROPERTY(std::shared_ptr<FSpot>, Goal);
    UPROPERTY(ureflect::TSubclassOf<APerson>, Heir);
    UPROPERTY(ureflect::TSoftObjectPtr<UBlade>, Rumour);
    UPROPERTY(APerson*, Player) = nullptr;
};

inline UBlade* Excalibur() {
    static auto* const Blade = ureflect::NewObject<UBlade>(nullptr, "Excalibur", ureflect::RF_MarkAsRootSet);
    return Blade;
}

inline FGame MakeGame() {
    using namespace ureflect;
    FGame Game;
    Game.Title = "The \"Long\" Road\n\xC3\xA9\xF0\x9F\x8F\xB0";
    Game.Realm = "Logres";
    Game.bHard = true;
    Game.Signed = {-128, -32768, INT32_MIN, INT64_MIN};
    Game.Unsigned = {255, 65535, UINT32_MAX, UINT64_MAX};
    Game.Reals = {0.1F, -0.0F, 1e-45F, std::numeric_limits<float>::infinity()};
    Game.Seen = {true, false, true};
    Game.Ranks = {ERank::Outlaw, ERank::Knight, static_cast<ERank>(7)};
    Game.Camps = {{1, {2, 3}}, {1, {0, 1}}};
    Game.Oath.emplace();
    Game.Loot = {{}, 5, TRack<unsigned long long, 2>{{8, 9}}};
    Game.Note = FValue(FSpot{4, 5});
    Game.Goal = Game.Home = std::make_shared<FSpot>(FSpot{6, 7});
    Game.Heir = ALord::StaticClass();
    Game.Rumour = TSoftObjectPtr<UBlade>("Lake.Unfound");
    auto* const Lord = NewObject<ALord>(nullptr, "Ector");
    auto* const Player = Game.Player = NewObject<APerson>(Lord, "Wart");
    Lord->Rank = ERank::Knight;
    Lord->Vault = *NewUnique<UPack>();
    Lord->Vault->Goods = {{"gold", 900}};
    Lord->Friends = {Player, nullptr};
    Player->Skills = ESkill::Riding | ESkill::Lore;
    Player->bMounted = 1;
    Player->Purse = 2.5;
    Player->Pack->Goods = {{"bread", 2}, {"rope", 1}};
    Player->Friends = {Lord};
    Player->Rival = Lord;
    Player->Blade = Excalibur();
    *Lord->OnPaid.AddDynamic(Player, "Receive");
    return Game;
}

} // namespace sample

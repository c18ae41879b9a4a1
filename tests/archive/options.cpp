#include "support/every_kind.hpp"
#include "support/formats.hpp"

namespace {

struct FScale {
    GENERATED_USTRUCT_BODY(FScale)
    UPROPERTY(float, X) = 0;
    UPROPERTY(float, Y) = 0;
};

template <int DefaultSpeed>
struct TUnit {
    GENERATED_USTRUCT_BODY(TUnit)
    UPROPERTY(int, Speed) = DefaultSpeed;
    UPROPERTY(FScale, Scale) { 1, 1 };
    UPROPERTY(std::vector<int>, Path) = { 1, 2 };
    UPROPERTY(std::string, Cache, Transient) = "cold";
    int Unreflected = 0;
};

struct FOnlySpeed {
    GENERATED_USTRUCT_BODY(FOnlySpeed)
    UPROPERTY(int, Speed) = 9;
};

struct FQuest {
    GENERATED_USTRUCT_BODY(FQuest)
    UPROPERTY(std::string, Title);
    UPROPERTY(int, Stage, SaveGame) = 0;
};

struct FProgress {
    GENERATED_USTRUCT_BODY(FProgress)
    UPROPERTY(FScale, Whole, SaveGame);
    UPROPERTY(FQuest, Main, SaveGame);
    UPROPERTY((std::map<std::string, FQuest>), Side, SaveGame);
    UPROPERTY(FQuest, Unmarked);
};

class UWheel : public UObject {
    GENERATED_BODY(UWheel, UObject)

public:
    UPROPERTY(int, Spokes) = 8;
    UPROPERTY(int, Wear) = 0;
};

class UCart : public UObject {
    GENERATED_BODY(UCart, UObject)

public:
    UCart() { Wheel->Spokes = 12; }
    void PostInitProperties() override { Load = IsDefaultObject() ? 0 : 100; }

    UPROPERTY(UWheel*, Wheel) = CreateDefaultSubobject<UWheel>("Wheel");
    UPROPERTY(int, Load) = 0;
    UPROPERTY(std::unique_ptr<FScale>, Size) = std::make_unique<FScale>(FScale{2, 3});
};

struct FCounted {
    GENERATED_USTRUCT_BODY(FCounted)
    UPROPERTY(int, Value) = 0;
    UPROPERTY(UWheel*, Wheel) = nullptr;
    int Seen = 0;
    void PostLoad() { Seen += 1 + (Wheel != nullptr ? Wheel->Wear : 0); }
};

class UCounter : public UObject {
    GENERATED_BODY(UCounter, UObject)

public:
    UPROPERTY(std::vector<FCounted>, Items);
    UPROPERTY(std::shared_ptr<FCounted>[2], Shared);
    UPROPERTY(UCounter*, Next) = nullptr;
    int Total = 0;
    void PostLoad() override {
        CHECK(CollectGarbage().bSkipped);
        Total += 1 + (Next != nullptr ? Next->Total : 0);
        for (const FCounted& Item : Items) Total += Item.Seen;
    }
};

struct FMaybe {
    GENERATED_USTRUCT_BODY(FMaybe)
    UPROPERTY(std::optional<FScale>, Scale);
    UPROPERTY(const FScale, Fixed) { 1, 2 };
};

struct FByStage {
    bool operator()(const FQuest& A, const FQuest& B) const {
        return std::tie(A.Stage, A.Title) < std::tie(B.Stage, B.Title);
    }
};

} // namespace

TEST_CASE("what the data lacks gets its default, or stays; what is transient or unreflected always stays") {
    const FFormat& Format = EachFormat();
    const TUnit<5> Changed{1, {7, 7}, {}, "warm", 3};
    TUnit<5> Loaded = Changed;
    CHECK_OK(Format.Carry(FOnlySpeed(), Loaded));
    CHECK(ToString(Loaded) == R"((Speed=9, Scale=(X=1, Y=1), Path=[1, 2], Cache="warm"))");
    CHECK(Loaded.Unreflected == 3);
    Loaded = Changed;
    CHECK_OK(Format.Carry(FOnlySpeed(), Loaded, {.KeepMissing = true}));
    CHECK(ToString(Loaded) == R"((Speed=9, Scale=(X=7, Y=7), Path=[], Cache="warm"))");
    CHECK(Format.Save(Changed)->find("warm") == std::string::npos);

    std::pair<std::vector<TUnit<5>>, std::unique_ptr<TUnit<5>>> Held{std::vector{Changed},
                                                                     std::make_unique<TUnit<5>>(Changed)};
    CHECK_OK(Format.Carry(std::pair(std::vector<FOnlySpeed>(2), FOnlySpeed()), Held));
    CHECK((Held.first[0].Cache == "warm" && Held.first[0].Scale.X == 1 && Held.first[1].Cache == "cold"));
    CHECK((Held.second->Cache == "warm" && Held.second->Unreflected == 3 && Held.second->Scale.X == 1));
}

TEST_CASE("with OnlyChanges, a changed default reaches old data") {
    const FFormat& Format = EachFormat();
    TUnit<5> Saved;
    Saved.Scale.Y = 0;
    CHECK(*Json.Save(Saved, {.OnlyChanges = true}) == R"({"Scale":{"Y":0}})");
    std::vector<TUnit<6>> Loaded;
    CHECK_OK(Format.Carry(std::vector{Saved}, Loaded, {.OnlyChanges = true}));
    CHECK(ToString(Loaded) == R"([(Speed=6, Scale=(X=1, Y=0), Path=[1, 2], Cache="cold")])");
}

TEST_CASE("an object's defaults are its default object's, and a subobject's are what its outer's constructor made") {
    const FFormat& Format = EachFormat();
    auto* const Cart = NewObject<UCart>();
    Cart->Load = 0;
    Cart->Wheel->Wear = 2;
    CHECK(*Json.Save(*Cart, {.OnlyChanges = true}) ==
          R"({"Wheel":{"$class":"(anonymous)::UWheel","$subobject":"Wheel","Wear":2}})");
    for (const int Spokes : {12, 8}) {
        Cart->Wheel->Spokes = Spokes;
        UCart* Loaded = nullptr;
        CHECK_OK(Format.Carry(Cart, Loaded, {.OnlyChanges = true}));
        CHECK(
            (Loaded->Load == 0 && Loaded->Wheel->Spokes == Spokes && Loaded->Wheel->Wear == 2 && Loaded->Size->Y == 3));
        UWheel* Alone = nullptr;
        CHECK_OK(Format.Carry(Cart->Wheel, Alone, {.OnlyChanges = true}));
        CHECK(Alone->Spokes == Spokes);
    }
    UWheel* const Own = std::exchange(Cart->Wheel, nullptr);
    Cart->Size.reset();
    CHECK_OK(Json.Load("{}", *Cart));
    CHECK((Cart->Wheel == Own && Cart->Size != nullptr && Cart->Size != GetDefault<UCart>()->Size));
}

TEST_CASE("OnlySaveGame takes the marked properties, and leaves the rest alone") {
    const FFormat& Format = EachFormat();
    const FProgress Saved{{1, 2}, {"secret", 3}, {{"rats", {"secret", 4}}}, {"secret", 5}};
    CHECK(*Json.Save(Saved, {.OnlySaveGame = true}) ==
          R"({"Whole":{"X":1,"Y":2},"Main":{"Stage":3},"Side":{"rats":{"Stage":4}}})");
    const FProgress Level{{}, {"Main", 0}, {{"rats", {"Rats", 0}}, {"bats", {"Bats", 0}}}, {"Other", 1}};
    const std::string Merged =
        R"((Whole=(X=1, Y=2), Main=(Title="Main", Stage=3), Side={"rats": (Title="Rats", Stage=4)}, Unmarked=(Title="Other", Stage=1)))";
    for (const bool bSavedSo : {true, false}) {
        FProgress Loaded = Level;
        CHECK_OK(Format.Load(*Format.Save(Saved, {.OnlySaveGame = bSavedSo}), Loaded, {.OnlySaveGame = true}));
        CHECK(ToString(Loaded) == Merged);
    }
    FProgress Loaded = Level;
    CHECK_OK(Binary.Load(*Binary.Save(Saved, {.OnlySaveGame = true}), Loaded));
    CHECK(ToString(Loaded) == Merged);

    auto* const Hero = NewObject<AHero>();
    Hero->Allies = {NewObject<APaladin>()};
    Hero->Allies[0]->Health = 1;
    AHero Target;
    Target.Health = 7;
    CHECK_OK(Format.Carry(*Hero, Target, {.OnlySaveGame = true}));
    CHECK((Target.Health == 7 && Target.Allies.at(0)->IsA<APaladin>() && Target.Allies[0]->Health == 100));
}

TEST_CASE("PostLoad runs once on everything, inside out, when all of it is there") {
    const FFormat& Format = EachFormat();
    auto* const Saved = NewObject<UCounter>();
    Saved->Next = NewObject<UCounter>();
    Saved->Items = {{1, NewObject<UWheel>()}};
    Saved->Items[0].Wheel->Wear = 10;
    Saved->Shared[0] = Saved->Shared[1] = std::make_shared<FCounted>();
    UCounter* Loaded = nullptr;
    CHECK_OK(Format.Carry(Saved, Loaded));
    CHECK((Loaded->Items[0].Seen == 11 && Loaded->Shared[1]->Seen == 1 && Loaded->Total == 13));
    FCounted Alone;
    CHECK_OK(Format.Carry(FCounted(), Alone));
    CHECK(!Format.Carry(1, Alone));
    CHECK(Alone.Seen == 1);
    CHECK_OK(Json.Load("{}", *Loaded, {.KeepMissing = true}));
    CHECK(Loaded->Items[0].Seen == 11);
}

TEST_CASE("the options hold for optionals, const members and keys") {
    const FFormat& Format = EachFormat();
    FMaybe Maybe{FScale{5, 6}, {1, 3}};
    CHECK_OK(Json.Load(R"({"Scale": {"X": 9}})", Maybe, {.KeepMissing = true}));
    CHECK(Maybe.Scale->Y == 6);
    CHECK_OK(Format.Carry(Maybe, Maybe, {.OnlyChanges = true}));
    std::set<FQuest, FByStage> Quests{{"a", 1}, {"b", 1}};
    CHECK_OK(Format.Carry(Quests, Quests, {.OnlySaveGame = true}));
    CHECK(Quests.size() == 2);
}

#include <ureflect/archive/matching.hpp>

#include "support/every_kind.hpp"
#include "support/formats.hpp"
#include "support/saved_game.hpp"

namespace before {

UENUM(EColour, std::uint8_t, (), Red, Green, Blue, Mauve);
UENUM(ETrait, std::uint8_t, (Flags), Brave = 1, Sly = 2, Vain = 4);

struct FPaint {
    GENERATED_USTRUCT_BODY(FPaint)
    UPROPERTY(EColour, Colour) = EColour::Red;
    UPROPERTY(std::int16_t, Litres) = 0;
    UPROPERTY(float, Gloss) = 0;
    UPROPERTY(std::string, Brand);
};

template <class T>
struct TBetween {
    GENERATED_USTRUCT_BODY(TBetween)
    UPROPERTY(int, First) = 11;
    UPROPERTY(T, Middle) {};
    UPROPERTY(int, Last) = 22;
};

class UGoblinA : public UObject {
    GENERATED_BODY(UGoblinA, UObject)

public:
    UPROPERTY(int, Teeth) = 0;
    UPROPERTY(TDelegate<void()>, OnBite);
    UFUNCTION(void, Snarl, ()) { ++Teeth; }
};

} // namespace before

namespace after {

UENUM(EShade, std::int32_t, (Retired = "Mauve"), Azure UMETA(FormerName = "Blue"), White = 7, Red, Green);
UENUM(EFewer, std::uint8_t, (), Green, Red);
UENUM(EVirtue, std::uint16_t, (Flags, Retired = "Vain"), Cunning = 1 UMETA(FormerName = "Sly"), Brave = 256);

struct FCoat {
    GENERATED_USTRUCT_BODY(FCoat)
    USTRUCT(Retired = "Brand")
    UPROPERTY(double, Gloss) = 0;
    UPROPERTY(std::string, Finish) = "matt";
    UPROPERTY(std::int64_t, Volume, FormerName = "Pints", FormerName = "Litres") = 0;
    UPROPERTY(EShade, Colour) = EShade::White;
};

struct FForgetful {
    GENERATED_USTRUCT_BODY(FForgetful)
    UPROPERTY(EFewer, Colour) = EFewer::Red;
    UPROPERTY(std::int8_t, Litres) = 0;
    UPROPERTY(float, Gloss) = 0;
    UPROPERTY(std::string, Brandt);
};

struct FEnds {
    GENERATED_USTRUCT_BODY(FEnds)
    USTRUCT(Retired = "Middle")
    UPROPERTY(int, First) = 0;
    UPROPERTY(int, Last) = 0;
};

class UOrc : public UObject {
    GENERATED_BODY(UOrc, UObject)
    UCLASS(FormerName = "before::UGoblinB")

public:
    UPROPERTY(long long, Tusks, FormerName = "Teeth") = 0;
    UPROPERTY(TDelegate<void()>, OnBite);
    UFUNCTION(void, Roar, (), FormerName = "Snarl") { Tusks += 10; }
};

struct FPoint {
    GENERATED_USTRUCT_BODY(FPoint)
    USTRUCT(FormerName = "sample::FSpoX")
    UPROPERTY(double, X) = 0;
    UPROPERTY(double, Y) = 0;
};

} // namespace after

namespace {

template <class To, class From>
std::string Becomes(const FFormat& Format, const From& Value, const FArchiveOptions& Options = {}) {
    To Loaded{};
    const TResult<void> Done = Format.Carry(Value, Loaded, Options);
    return Done ? ToString(Loaded) : Done.Error().Message;
}

template <class T>
void CheckRetired(const FFormat& Format, const before::TBetween<T>& Saved) {
    after::FEnds Loaded;
    CHECK_OK(Format.Carry(Saved, Loaded));
    CHECK((Loaded.First == 11 && Loaded.Last == 22));
}

struct FDye {
    GENERATED_USTRUCT_BODY(FDye)
    UPROPERTY(after::EShade, Colour) = after::EShade::White;
    UPROPERTY(int, Litres) = 0;
    auto operator<=>(const FDye&) const = default;
};

class UTank : public UObject {
    GENERATED_BODY(UTank, UObject)

public:
    UPROPERTY(int, Fuel) = 0;
};

class UBigTank : public UTank {
    GENERATED_BODY(UBigTank, UTank)
};

class UOldCar : public UObject {
    GENERATED_BODY(UOldCar, UObject)

public:
    UPROPERTY(UTank*, Front) = CreateDefaultSubobject<UTank>("Front");
    UPROPERTY(UTank*, Back) = CreateDefaultSubobject<UTank>("Back");
};

class UNewCar : public UObject {
    GENERATED_BODY(UNewCar, UObject)

public:
    UPROPERTY(UTank*, Front) = CreateDefaultSubobject<UBigTank>("Front");
    UPROPERTY(UTank*, Back) = CreateDefaultSubobject<UTank>("Rear");
};

} // namespace

TEST_CASE("members are added, retired, reordered, renamed and widened, and enumerators too") {
    const FFormat& Format = EachFormat();
    const before::FPaint Paint{before::EColour::Blue, -300, 0.5F, "Acme"};
    const std::string Coat = R"((Gloss=0.5, Finish="matt", Volume=-300, Colour=Azure))";
    CHECK(Becomes<after::FCoat>(Format, Paint) == Coat);
    CHECK(Becomes<std::vector<after::FCoat>>(Format, std::vector{Paint, Paint}) == "[" + Coat + ", " + Coat + "]");
    using enum before::ETrait;
    CHECK(Becomes<std::vector<after::EVirtue>>(Format, std::vector{Brave | Sly, Sly | Vain, Vain}) ==
          "[Cunning|Brave, Cunning, 0]");
}

TEST_CASE("a retired enumerator gives way to the default") {
    const FFormat& Format = EachFormat();
    using enum before::EColour;
    after::FCoat Coat{.Colour = after::EShade::Green};
    CHECK_OK(Format.Carry(before::FPaint{Mauve, 0, 0, {}}, Coat));
    CHECK(Coat.Colour == after::EShade::White);
    CHECK(Becomes<std::map<after::EShade, int>>(Format, std::map<before::EColour, int>{{Mauve, 1}, {Blue, 2}}) ==
          "{Azure: 2}");
    CHECK(Becomes<std::optional<after::EShade>>(Format, std::optional(Mauve)) == "null");
}

TEST_CASE("nothing is dropped or narrowed unasked") {
    const FFormat& Format = EachFormat();
    after::FForgetful Loaded;
    const TResult<void> Unknown = Format.Carry(before::FPaint{}, Loaded);
    CHECK_ERROR(
        NotFound,
        R"(has no property "Brand" (the nearest is "Brandt"); put FormerName = "Brand" on what replaced it, or Retired = "Brand" on the type, or load with SkipUnknown)",
        Unknown);
    CHECK_OK(Format.Carry(before::FPaint{before::EColour::Green, 127, 0, {}}, Loaded, {.SkipUnknown = true}));
    CHECK((Loaded.Colour == after::EFewer::Green && Loaded.Litres == 127));
    CHECK_ERROR(OutOfRange, "FForgetful.Litres: 128 doesn't fit in int8",
                Format.Carry(before::FPaint{{}, 128, 0, {}}, Loaded, {.SkipUnknown = true}));
    CHECK_OK(Format.Carry(before::EColour::Blue, Loaded.Colour, {.SkipUnknown = true}));
    CHECK_ERROR(NotFound, "has no enumerator \"Blue\"", Format.Carry(before::EColour::Blue, Loaded.Colour));
    CHECK_ERROR(OutOfRange, "1.5 doesn't fit", Format.Carry(1.5, Loaded.Litres));
    CHECK_ERROR(OutOfRange, "doesn't fit in float", Format.Carry(1e300, Loaded.Gloss));
    CHECK_ERROR(WrongType, "expected float", Format.Carry(std::string("1"), Loaded.Gloss));
    CHECK_ERROR(WrongType, "expected int8", Format.Carry(true, Loaded.Litres));
    CHECK(Becomes<int>(Format, 12.0) == "12");
}

TEST_CASE("a field of every kind is retired from between two integers") {
    const FFormat& Format = EachFormat();
    std::mt19937_64 Random(2); // NOLINT(*-msc*)
    for (int Round = 0; Round < 20; ++Round) {
        before::TBetween<FEveryKind> Saved;
        Randomize(FValueRef(Saved.Middle), Random);
        CheckRetired(Format, Saved);
    }
    const std::size_t People = ObjectsOfClass<sample::APerson>().size();
    CheckRetired<sample::FGame>(Format, {.Middle = sample::MakeGame()});
    CHECK(ObjectsOfClass<sample::APerson>().size() == People + 2);
    before::TBetween<TDelegate<void()>> Bound;
    *Bound.Middle.BindDynamic(NewObject<before::UGoblinA>(), "Snarl");
    CheckRetired(Format, Bound);

    // The class went with the member.
    auto* const Goblin = NewObject<before::UGoblinA>();
    after::FEnds Loaded;
    CHECK_OK(Format.Load(Renamed(*Format.Save(before::TBetween<std::vector<UObject*>>{.Middle = {Goblin, Goblin}}),
                                 "UGoblinA", "UGoblinZ"),
                         Loaded));
    CHECK(Loaded.Last == 22);
}

TEST_CASE("containers change their kind") {
    const FFormat& Format = EachFormat();
    CHECK(Becomes<std::set<double>>(Format, std::vector{3, 1}) == "{1, 3}");
    CHECK(Becomes<std::list<long long>>(Format, std::array<short, 2>{4, 5}) == "[4, 5]");
    CHECK(Becomes<std::array<int, 3>>(Format, std::pair{4, 5}) == "[4, 5, 0]");
    CHECK(Becomes<std::array<int, 1>>(Format, std::array{4, 5}).find("has only 1 elements") != std::string::npos);
    CHECK(Becomes<std::array<int, 1>>(Format, std::array{4, 5}, {.SkipUnknown = true}) == "[4]");
    CHECK(Becomes<std::set<int>>(Format, std::vector{1, 1}).find("given twice") != std::string::npos);
    CHECK(Becomes<std::optional<FName>>(Format, std::string("a")) == "\"a\"");
    CHECK(Becomes<int>(Format, std::make_unique<short>(3)) == "3");
    CHECK(Becomes<UObject*>(Format, std::optional<UObject*>(sample::Excalibur())) == "\"Excalibur\"");
    CHECK(Becomes<int>(Format, std::optional<int>()).find("expected int32, but found null") != std::string::npos);
    CHECK(Becomes<std::variant<std::string, int>>(Format, 3) == "1(3)");
    CHECK(Becomes<std::variant<std::string, bool, long long>>(Format, std::variant<int, std::string>(7)) == "2(7)");
    CHECK(
        Becomes<std::variant<bool, float>>(Format, std::variant<int, std::string>("a")).find("no single alternative") !=
        std::string::npos);
    CHECK(Becomes<std::vector<TSoftObjectPtr<UObject>>>(Format, std::vector{sample::Excalibur()}) == "[\"Excalibur\"]");
    CHECK(Becomes<UObject*>(Format, TSoftObjectPtr<UObject>(sample::Excalibur())) == "\"Excalibur\"");
}

TEST_CASE("a class, its function and a held struct are renamed") {
    const FFormat& Format = EachFormat();
    auto* const Goblin = NewObject<before::UGoblinA>();
    Goblin->Teeth = 3;
    *Goblin->OnBite.BindDynamic(Goblin, "Snarl");
    const std::string Data = *Format.Save(std::pair<UObject*, const UClass*>(Goblin, Goblin->GetClass()));
    std::pair<UObject*, const UClass*> Loaded{};
    CHECK_OK(Format.Load(Renamed(Data, "UGoblinA", "UGoblinB"), Loaded));
    auto* const Orc = Cast<after::UOrc>(Loaded.first);
    REQUIRE(Orc != nullptr);
    *Orc->OnBite.Execute();
    CHECK((Orc->Tusks == 13 && Loaded.second == Orc->GetClass()));
    CHECK_ERROR(NotFound, R"(no single class has the name "before::UGoblinC" (the nearest is "before::UGoblinA"))",
                Format.Load(Renamed(Data, "UGoblinA", "UGoblinC"), Loaded));
    CHECK_OK(Format.Load(Renamed(Data, "UGoblinA", "UGoblinC"), Loaded, {.SkipUnknown = true}));
    CHECK((Loaded.first == nullptr && Loaded.second == nullptr));

    RegisterValueType<std::vector<sample::FSpot>>();
    RegisterValueType<std::vector<after::FPoint>>();
    const std::vector<sample::FSpot> Spots{{1, 2}};
    std::pair<FValue, std::variant<std::vector<after::FPoint>, int>> Held;
    CHECK_OK(Format.Load(
        Renamed(*Format.Save(std::pair(FValue(Spots), std::variant<int, std::vector<sample::FSpot>>(Spots))), "FSpot",
                "FSpoX"),
        Held));
    CHECK((Held.first.As<std::vector<after::FPoint>>()->at(0).Y == 2 && std::get<0>(Held.second).at(0).X == 1));
}

TEST_CASE("a retired enumerator never becomes another one") {
    const FFormat& Format = EachFormat();
    using enum before::EColour;
    CHECK(Becomes<std::vector<after::EShade>>(Format, std::vector{Red, Mauve, Green}) == "[Red, Green]");
    std::array Shades{after::EShade::Red, after::EShade::Red};
    CHECK_OK(Format.Carry(std::array{Mauve, Green}, Shades));
    CHECK(ToString(Shades) == "[Azure, Green]");
    const std::vector<before::FPaint> Paints{{Mauve, 1, 0, {}}, {Red, 2, 0, {}}};
    CHECK(Becomes<std::set<FDye>>(Format, Paints, {.SkipUnknown = true}) == "{(Colour=Red, Litres=2)}");
}

TEST_CASE("a default subobject is renamed, or becomes a subclass") {
    const FFormat& Format = EachFormat();
    auto* const Old = NewObject<UOldCar>();
    Old->Front->Fuel = 1;
    Old->Back->Fuel = 2;
    UNewCar* New = nullptr;
    CHECK_OK(Format.Load(Renamed(*Format.Save(Old), "UOldCar", "UNewCar"), New));
    CHECK((New->Front->IsA<UBigTank>() && New->Front->Fuel == 1 && New->Back->GetName() == "Rear" &&
           New->Back->Fuel == 2));
    CHECK_ERROR(WrongType, "\"Front\" was saved as a",
                Format.Load(Renamed(*Format.Save(New), "UNewCar", "UOldCar"), *Old));
    const UTank* const Back = New->Back;
    CHECK_OK(Json.Load(R"({"Back": {"Fuel": 7}})", *New));
    CHECK((New->Back == Back && Back->Fuel == 7));
}

#include "support/hero.hpp"

namespace enums {

UENUM(ESigned, std::int64_t, (), Low = -200, Byte = 128, Billion = 1000000000, Least = INT64_MIN, );
UENUM(EUnsigned, std::uint64_t, (), Most = UINT64_MAX);
UENUM(EEmpty, int, ());
UENUM(EAlias, int, (), First = 1, Again = First, Next UMETA(ToolTip = "a, b"), Hidden UMETA(Hidden), Server);
UENUM(ENarrow, std::int8_t, (Flags), One = 1, Sign = -128);

template <class T>
struct THolder {
    UENUM(EKind, T, (), A, B = A + 2);
};

enum ELegacy { Red, Green = 5 };
constexpr int UsedBeforeItsMacro = Red | Green;

struct FStyled {
    UENUM(EOwn, int, (BlueprintType, Flags), A = 1, B = 2);
    static constexpr EOwn Both = EOwn::A | EOwn::B;
};
static_assert(static_cast<int>(FStyled::Both) == 3 && UsedBeforeItsMacro == 5);

enum class EUnreflected : std::uint8_t { Only };

static_assert(EnumToString(EMood::Angry) == "Angry" && EnumToString(EMood{9}).empty());
static_assert(EnumFromString<EMood>("Calm") == EMood::Calm && !EnumFromString<EMood>("calm") &&
              !EnumFromString<EMood>("4"));
static_assert(EnumValues<EEmpty>.empty() && EnumToString(EEmpty{}).empty() && !EnumFromString<EEmpty>(""));
static_assert(EnumToString(EAlias::Again) == "First" && EnumFromString<EAlias>("Again") == EAlias::First);
static_assert(EnumMetaData(EAlias::Next).GetMetaData("ToolTip") == "a, b" &&
              EnumMetaData(EAlias::Hidden).Has(spec::Hidden));
static_assert(!EnumMetaData(EAlias::Server).Has(spec::Hidden) && EnumSpecifiers<EMood>.Has(spec::BlueprintType));
static_assert(EnumToString(THolder<short>::EKind::B) == "B" &&
              static_cast<int>(EnumValues<THolder<char>::EKind>[1]) == 2);
static_assert(((EStyle::Bold | EStyle::Wide) & ~EStyle::Bold) == EStyle::Wide && !EStyle::None && !FlagsEnum<EMood>);
static_assert(EnumHasAnyFlags(EStyle::Bold, EStyle::Both) && !EnumHasAllFlags(EStyle::Bold, EStyle::Both));
static_assert((ENarrow::One | ENarrow::Sign) == ENarrow{-127} && !ReflectedEnum<EUnreflected>);

} // namespace enums

UREFLECT_ENUM(enums::ELegacy, Red UMETA(DisplayName = "Rouge"), Green);

using namespace enums;

TEST_CASE_TEMPLATE("names and values round-trip", E, EMood, ESigned, EUnsigned, EAlias, EStyle, ELegacy) {
    const UEnum& Enum = *StaticEnum<E>();
    REQUIRE(Enum.Enumerators().size() == EnumValues<E>.size());
    for (std::size_t I = 0; I < EnumValues<E>.size(); ++I) {
        const E Value = EnumValues<E>[I];
        CHECK(EnumFromString<E>(EnumToString(Value)) == Value);
        CHECK(EnumFromString<E>(Enum.Enumerators()[I].GetName()) == Value);
        CHECK(Enum.FindByValue(static_cast<std::int64_t>(Value))->GetName() == EnumToString(Value));
        CHECK(*Enum.ValueFromString(ToString(Value)) == static_cast<std::int64_t>(Value));
    }
}

TEST_CASE("flags print as A|B, parse back, and lose no bit") {
    CHECK(ToString(EStyle::None) == "None");
    CHECK(ToString(EStyle::Bold | EStyle::Italic) == "Both");
    CHECK(ToString(EStyle::Bold | EStyle::Top) == "Bold|Top");
    CHECK(ToString(EStyle::Wide | EStyle{0x30}) == "Wide|0x30");
    CHECK(ToString(ENarrow{-125}) == "One|Sign|0x2");
    CHECK(ToString(ENarrow{}) == "0");
    for (int Bits = -128; Bits < 128; ++Bits) {
        const auto Value = static_cast<ENarrow>(Bits);
        CHECK(EnumFromString<ENarrow>(ToString(Value)) == Value);
    }
    CHECK(EnumFromString<EStyle>("Bold | Wide") == (EStyle::Bold | EStyle::Wide));
    for (const char* Wrong : {"", "Bold|", "Bold|Nope", "0x100", "-1x"}) CHECK(!EnumFromString<ENarrow>(Wrong));
}

TEST_CASE("a UEnum has the metadata, and says what it doesn't know") {
    const UEnum& Mood = *FindEnum("EMood");
    CHECK(Mood.FindByName("Calm")->GetMetaData("DisplayName") == "At ease");
    CHECK((Mood.FindByName("Asleep")->Has(spec::Hidden) && !Mood.FindByName("Angry")->Has(spec::Hidden)));
    CHECK((Mood.GetUnderlyingKind() == ETypeKind::UInt8 && !Mood.IsFlags() && Mood.FindByValue(1) == nullptr));
    CHECK(Mood.ValueToString(7) == "7");
    CHECK_ERROR(NotFound, "EMood has no value \"Cross\"; it has Calm, Angry, Asleep", Mood.ValueFromString("Cross"));
    CHECK_ERROR(NotFound, "256", Mood.ValueFromString("256"));
    CHECK(FindEnum("ELegacy")->Enumerators()[0].GetMetaData(spec::DisplayName) == "Rouge");
    CHECK((StaticType<EUnreflected>().AsEnum()->Enumerators().empty() && FindEnum("EUnreflected") == nullptr));
}

#include "support/hero.hpp"

namespace {

enum class ETier : std::uint8_t { Gold };

struct FTuned {
    GENERATED_USTRUCT_BODY(FTuned)
    USTRUCT(Retired = "A", Retired = "B", FUnit{"type"}, TypeName = "Tuned")
    UPROPERTY(float, Speed, FUnit{"m/s"}, ETier::Gold, Meta("Icon", "run.png"), DisplayName = "Top speed",
              meta = (ClampMin = "-0.5", ClampMax = 12.25f, UIMin = 1e-7, UIMax = 1e20, Units = "m/s",
                      AllowPrivateAccess, EditCondition = "!bLocked"));
    UPROPERTY(std::int64_t, Big, ClampMin = INT64_MIN, ClampMax = 0.1f, meta = (AllowPrivateAccess = "false"));
    UPROPERTY(bool, bLocked, Config, meta = (ToolTip = "Alone"));
    UFUNCTION(void, Go, (), CallInEditor, FUnit{"s"}) {}
};

constexpr auto Speed = GetProperty<"Speed", FTuned>();
static_assert(Speed.Has(spec::Units) && Speed.Has(spec::AllowPrivateAccess) && !Speed.Has(spec::SaveGame));
static_assert(Speed.GetNumber(spec::ClampMin) == -0.5 && Speed.GetNumber(spec::ClampMax) == 12.25 &&
              !Speed.GetNumber(spec::Version));
static_assert(Speed.GetMetaData("Icon") == "run.png" && Speed.GetMetaData(spec::ClampMax) == "12.25" &&
              Speed.GetMetaData("Nothing").empty());
static_assert(GetAttribute<FUnit>(Speed)->Symbol == "m/s" && GetAttribute<ETier>(Speed) == ETier::Gold &&
              !GetAttribute<int>(Speed));
static_assert(!GetProperty<"Big", FTuned>().Has(spec::AllowPrivateAccess));
static_assert(GetProperty<"Team", AHero>().Has(spec::Replicated));

} // namespace

TEST_CASE("run-time metadata is what was written") {
    const UStruct& Struct = *FindStruct("Tuned");
    const FProperty& Property = *Struct.FindProperty("Speed");
    CHECK(Property.GetMetaData("DisplayName") == "Top speed");
    CHECK(Property.GetMetaData("ClampMin") == "-0.5");
    CHECK(Property.GetMetaData("UIMin") == "1e-7");
    CHECK(Property.GetMetaData("UIMax") == "1e20");
    CHECK(Property.GetMetaData("Category").empty());
    CHECK(Struct.FindProperty("Big")->GetMetaData("ClampMin") == "-9223372036854775808");
    CHECK(Struct.FindProperty("Big")->GetMetaData("ClampMax") == "0.1");
    CHECK(Struct.FindProperty("bLocked")->GetMetaData("Config") == "true");
    CHECK(Struct.FindProperty("bLocked")->GetMetaData(spec::ToolTip) == "Alone");

    FNames Retired;
    for (const FSpecifier& Entry : Struct.GetSpecifiers()) {
        if (Entry.Id == ESpecifier::Retired) Retired.emplace_back(Entry.GetText());
    }
    CHECK(Retired == FNames{"A", "B"});
    CHECK(AHero::StaticClass()->FindProperty("Team")->GetCondition() == ECondition::OwnerOnly);
    CHECK(APaladin::StaticClass()->FindWith(spec::Config)->GetMetaData(spec::Config) == "Game");
}

TEST_CASE("attributes are found at run time by their type") {
    const UStruct& Struct = *StaticStruct<FTuned>();
    CHECK(Struct.FindAttribute<FUnit>()->Symbol == "type");
    CHECK(Struct.FindFunction("Go")->FindAttribute<FUnit>()->Symbol == "s");
    CHECK(GetAttribute<ETier>(*Struct.FindProperty("Speed")) == ETier::Gold);
    CHECK(Struct.FindProperty("Big")->FindAttribute<FUnit>() == nullptr);
}

TEST_CASE("a specifier's number reads back from its text") {
    for (const double Value : {0.0, 1.0, -2.5, 100.0, 0.001, 123456.789, 1e-30, 3.25e30, 1.0 / 3}) {
        const FSpecifier Entry = spec::ClampMin = Value;
        CHECK(std::stod(Entry.GetText()) == doctest::Approx(Value).epsilon(1e-15).scale(1e-300));
    }
}

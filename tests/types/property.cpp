#include <cmath>
#include <limits>

#include "support/every_kind.hpp"

namespace {

class UDial : public UObject {
    GENERATED_BODY(UDial, UObject)
    UPROPERTY(int, Level, Getter = "GetLevel", Setter = "SetLevel") = 1;
    UPROPERTY(FStats, Stats, Setter = "SetStats");
    UPROPERTY(AHero*, Target, Setter = "SetTarget") = nullptr;

public:
    int Sets = 0;
    UFUNCTION(int, GetLevel, () const) { return Level * 10; }
    UFUNCTION(void, SetLevel, (int Value)) { Level = Value / 10, ++Sets; }
    UFUNCTION(void, SetLevel, (const std::string& /*Word*/)) { Sets = -1; }
    UFUNCTION(void, SetStats, (const FStats& Value)) { Stats = Value, ++Sets; }
    UFUNCTION(void, SetTarget, (AHero * Value)) { Target = Value, ++Sets; }
};

struct FPointers {
    GENERATED_USTRUCT_BODY(FPointers)
    UPROPERTY(APaladin*, Paladin) = nullptr;
    UPROPERTY(IDamageable*, Victim) = nullptr;
    UPROPERTY(TWeakObjectPtr<AHero>, Weak);
    UPROPERTY(TSubclassOf<AHero>, Class);
};

const FProperty& Of(std::string_view Name) { return *FEveryKind::StaticStruct()->FindProperty(Name); }

} // namespace

TEST_CASE("a property knows where and what it is") {
    const AHero Hero;
    const FProperty& Health = *APaladin::StaticClass()->FindProperty("Health");
    CHECK(reinterpret_cast<const char*>(&Hero) + Health.GetOffset() == reinterpret_cast<const char*>(&Hero.Health));
    CHECK((&Health.GetOwner() == AHero::StaticClass() && Health.GetSize() == 4 && Health.GetArrayDim() == 1 &&
           Health.Has(spec::EditAnywhere)));
    CHECK(AHero::StaticClass()->FindProperty("Team")->GetRepNotify()->GetName() == "OnRep_Team");
    CHECK(
        (AHero::StaticClass()->FindProperty("Faith") == nullptr && AHero::StaticClass()->FindProperty("") == nullptr));
}

TEST_CASE("a number converts only if it fits") {
    FEveryKind Value;
    CHECK_OK(Of("Tiny").Set(Value, 12.0));
    CHECK_ERROR(OutOfRange, "FEveryKind::Tiny: 300 doesn't fit in int8", Of("Tiny").Set(Value, 300));
    CHECK_ERROR(OutOfRange, "1.5", Of("Tiny").Set(Value, 1.5));
    CHECK_ERROR(OutOfRange, "NaN", Of("Tiny").Set(Value, std::nan("")));
    CHECK(Value.Tiny == 12);
    CHECK_ERROR(OutOfRange, "-1", Of("Huge").Set(Value, -1));
    CHECK_ERROR(OutOfRange, "int64", Of("Big").Set(Value, UINT64_MAX));
    CHECK_ERROR(OutOfRange, "int64", Of("Big").Set(Value, 0x1p63));
    CHECK_OK(Of("Big").Set(Value, -0x1p63));
    CHECK(*Of("Big").Get<std::int64_t>(Value) == INT64_MIN);
    CHECK_ERROR(OutOfRange, "int32", Of("Big").Get<int>(Value));

    CHECK_OK(Of("Single").Set(Value, 0.1));
    CHECK(Value.Single == 0.1f);
    CHECK_ERROR(OutOfRange, "float", Of("Single").Set(Value, 1e39));
    CHECK_ERROR(OutOfRange, "16777217", Of("Single").Set(Value, 16777217));
    CHECK_OK(Of("Single").Set(Value, 1 << 30));
    CHECK_OK(Of("Single").Set(Value, std::numeric_limits<double>::infinity()));
    CHECK_ERROR(OutOfRange, "double", Of("Real").Set(Value, INT64_MAX));
}

TEST_CASE("nothing is reinterpreted") {
    FEveryKind Value;
    CHECK_ERROR(WrongType, "can't convert int32 to bool", Of("bFlag").Set(Value, 1));
    CHECK_ERROR(WrongType, "EMood", Of("Mood").Set(Value, 4));
    CHECK_ERROR(WrongType, "EStyle", Of("Mood").Set(Value, EStyle::Bold));
    CHECK_ERROR(WrongType, "a string literal", Of("Real").Set(Value, "1"));
    CHECK_ERROR(WrongType, "FEveryKind::Text", Of("Text").Get<int>(Value));
    CHECK_ERROR(WrongType, "std::string_view", Of("Text").Get<std::string_view>(Value));
    CHECK(Identical(Value, FEveryKind()));
}

TEST_CASE("text, optionals, variants and FValue take what they can hold") {
    FEveryKind Value;
    CHECK_OK(Of("Text").Set(Value, "literal"));
    CHECK_OK(Of("Name").Set(Value, std::string_view("view")));
    CHECK((*Of("Name").Get<std::string>(Value) == "view" && *Of("Text").Get<FName>(Value) == "literal"));
    CHECK_OK(Of("Choice").Set(Value, 4));
    CHECK_OK(Of("Any").Set(Value, "text"));
    CHECK_OK(Of("Small").Set(Value, FValue(7)));
    CHECK_OK(Of("Unique").Set(Value, std::make_unique<FStats>()));
    CHECK_ERROR(Refused, "FTicket", Of("Ticket").Set(Value, "12"));
    CHECK((std::get<int>(Value.Choice) == 4 && *Value.Any.As<std::string>() == "text" && Value.Small == 7 &&
           Value.Unique != nullptr));
    CHECK_OK(Of("Unique").Set(Value, nullptr));
    CHECK((Value.Unique == nullptr && ToString(*Of("Stats").Get<FValue>(Value)) == "(Score=0, Kills={})"));
}

TEST_CASE("the object must have the property, and be there") {
    UProp Prop;
    const AHero Constant;
    APaladin Paladin;
    const FProperty& Health = *AHero::StaticClass()->FindProperty("Health");
    CHECK_ERROR(WrongObject, "AHero::Health: is not a property of UProp", Health.Get<float>(Prop));
    CHECK_ERROR(WrongObject, "FStats", Health.Set(Paladin.Stats, 1));
    CHECK_ERROR(WrongObject, "nothing", Health.Set(static_cast<AHero*>(nullptr), 1));
    CHECK_ERROR(ReadOnly, "const", Health.Set(Constant, 1.f));
    CHECK_OK(Health.Set(static_cast<UObject*>(&Paladin), 75));
    CHECK(*Health.Get<float>(static_cast<const IDamageable&>(Paladin)) == 75);
    CHECK(*Health.Get<int>(TObjectPtr<AHero>(&Paladin)) == 75);

    const FProperty& Crouched = *AHero::StaticClass()->FindProperty("bCrouched");
    CHECK_OK(Crouched.Set(Paladin, true));
    CHECK(*Crouched.Get<bool>(Paladin));
}

TEST_CASE("an object pointer converts by the real class of its object") {
    AHero Hero;
    APaladin Paladin;
    FPointers Value;
    CHECK_OK(SetValue(Value, "Paladin", static_cast<UObject*>(&Paladin)));
    CHECK_ERROR(WrongType, "points at AHero to APaladin*", SetValue(Value, "Paladin", &Hero));
    CHECK_ERROR(WrongType, "const", SetValue(Value, "Paladin", static_cast<const APaladin*>(&Paladin)));
    CHECK_OK(SetValue(Value, "Victim", &Hero));
    CHECK_OK(SetValue(Value, "Weak", Value.Victim));
    CHECK((Value.Paladin == &Paladin && Value.Victim == &Hero && *GetValue<UObject*>(Value, "Weak") == &Hero));
    CHECK_OK(SetValue(Value, "Class", APaladin::StaticClass()));
    CHECK_ERROR(WrongType, "UProp", SetValue(Value, "Class", UProp::StaticClass()));
    CHECK(*ExportText(Value, "Class") == "\"APaladin\"");
}

TEST_CASE("Get, Set and paths go through the Getter and Setter, and FValueRef goes past them") {
    UDial Dial;
    AHero Hero;
    const FProperty& Level = *UDial::StaticClass()->FindProperty("Level");
    CHECK_OK(Level.Set(Dial, 50));
    CHECK((*Level.Get<int>(Dial) == 50 && *Level.GetValueRef(Dial)->Get<int>() == 5 &&
           *ExportText(Dial, "Level") == "50"));
    CHECK_OK(ImportText(Dial, "Level", "70"));
    CHECK_OK(ImportText(Dial, "Stats.Score", "2"));
    CHECK_ERROR(BadText, "not a number", ImportText(Dial, "Stats.Score", "x"));
    CHECK_ERROR(WrongType, "UDial::Level", Level.Set(Dial, "x"));
    CHECK_OK(SetValue(Dial, "Target", &Hero));
    CHECK_OK(SetValue(Dial, "Target.Health", 3));
    CHECK((Dial.Sets == 4 && Hero.Health == 3 && *GetValue<float>(Dial, "Stats.Score") == 2));
}

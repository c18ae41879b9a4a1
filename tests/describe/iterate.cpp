#include "support/hero.hpp"

namespace {

struct FBase {
    GENERATED_USTRUCT_BODY(FBase)
    UPROPERTY(int, A, SaveGame) = 1;
    UFUNCTION(constexpr int, Add, (int Left, int Right = 10) const) { return A + Left + Right; }
};

struct FDerived : FBase {
    GENERATED_USTRUCT_BODY(FDerived, FBase)
    UPROPERTY(int, Bits) : 4 = 2;

private:
    UPROPERTY(int, Hidden, SaveGame) = 3;
    UFUNCTION(static constexpr int, Seven, ()) { return 7; }
};

constexpr int Digits() {
    FDerived Value;
    GetProperty<"Hidden">(Value) = 4;
    ForEachProperty(Value, [](auto Property, auto& Member) { Member += Property.Has(spec::SaveGame) ? 0 : 3; });
    int Result = 0;
    ForEachProperty<FDerived>([&](auto Property) { Result = Result * 10 + Property.Get(Value); });
    return Result;
}

constexpr int Calls() {
    int Result = 0;
    ForEachFunction<FDerived>([&](auto Function) {
        if constexpr (Function.bStatic) {
            Result += Function.Invoke(FDerived{});
        } else {
            Result += Function.Invoke(FDerived{}, 100) + Function.Invoke(FDerived{}, 1000, 0);
        }
    });
    return Result;
}

static_assert(Digits() == 154 && Calls() == 7 + 111 + 1001);
static_assert(Reflected<FStats> && Reflected<const AHero&> && !Reflected<FUnit> && !Reflected<int>);
static_assert(PropertyCount<FStats> == 2 && PropertyCount<FDerived> == 3 && PropertyCount<UObject> == 0);
static_assert(HasProperty<FDerived, "A"> && !HasProperty<FDerived, "a">);
static_assert(std::is_same_v<decltype(GetProperty<"Slots", APaladin>())::Type, int[4]>);
static_assert(std::is_same_v<decltype(GetProperty<"Slots", APaladin>())::Owner, AHero>);

} // namespace

TEST_CASE("functions come bases first, with their parameters") {
    FNames Names;
    ForEachFunction<APaladin>([&](auto Function) {
        Names.push_back(Function.Name);
        if constexpr (Function.Name == "Heal") {
            static_assert(Function.ParameterCount == 2 && Function.RequiredCount == 1 &&
                          Function.ParameterName(1) == "bOverheal");
            static_assert(std::is_same_v<typename decltype(Function)::Signature, float(float, bool)> &&
                          Function.Has(spec::Exec));
        }
        if constexpr (Function.Name == "CanJump")
            CHECK((Function.bEvent && Function.bConst && !Function.Invoke(APaladin(), 9)));
    });
    CHECK(Names == FNames{"OnHit", "Armor", "Heal", "IsDead", "MaxLevel", "OnRep_Team", "Hurt", "CanJump", "OnSpawned",
                          "ServerFire", "OnRep_Team"});
}

TEST_CASE("parameter names and defaults are read out of any declaration") {
    const auto Read = [](const char* Text, std::size_t Count) {
        std::string Result;
        for (std::size_t I = 0; I < Count; ++I)
            (((Result += detail::ParameterAt(Text, I).Name) += '=') += detail::ParameterAt(Text, I).Default) += ';';
        return Result;
    };
    CHECK(Read("F(const std::map<int, int>& Map, unsigned long, std::string, const FStats, int* const P)", 5) ==
          "Map=;=;=;=;P=;");
    CHECK(Read("F(void (*Call)(int A, int B), int (&Row)[3], [[maybe_unused]] a::b::c D) const", 3) ==
          "Call=;Row=;D=;");
    CHECK(Read("F(bool A = 1 < 2, std::pair<int, int> B = std::pair<int, int>{1, 2}, char C = ',')", 3) ==
          "A=1 < 2;B=std::pair<int, int>{1, 2};C=',';");
    CHECK(Read(R"x(F(int A = 1'000, const char* B = "a=\",)", bool C = X == Y))x", 3) ==
          R"x(A=1'000;B="a=\",)";C=X == Y;)x");
}

#include <memory>

#include "support/hero.hpp"

namespace {

struct FElsewhere;
struct FOpaque {
    std::vector<std::unique_ptr<int>> Parts;
};

struct FTool {
    GENERATED_USTRUCT_BODY(FTool)
    std::string Held = std::string(40, 'h');
    int Runs = 0;

    UFUNCTION(std::string, Pick, (int /*Number*/), Exec) { return "int"; }
    UFUNCTION(std::string, Pick, (const std::string& /*Text*/), Exec) { return "string"; }
    UFUNCTION(int, Which, ()) { return 1; }
    UFUNCTION(int, Which, () const) { return 2; }
    UFUNCTION(int, Keep, (const std::string& /*Text*/)) { return 1; }
    UFUNCTION(int, Keep, (std::string&& /*Text*/)) { return 2; }
    UFUNCTION(std::string_view, Echo, (const std::string& Text)) { return Text; }
    UFUNCTION(bool, Has, (const std::shared_ptr<FElsewhere>& Shared, const FElsewhere* Plain)) {
        return Shared.get() == Plain;
    }
    UFUNCTION(std::size_t, PartsOf, (const FOpaque& Opaque)) { return Opaque.Parts.size(); }
    UFUNCTION(void, Tie, (int /*A*/, double /*B*/)) {}
    UFUNCTION(void, Tie, (double /*A*/, int /*B*/)) {}
    UFUNCTION(int, Short, (int A)) { return A; }
    UFUNCTION(int, Short, (int A, int B = 1)) { return A + B; }
    UFUNCTION(static std::string, Join, (std::string A, std::string_view B = "-", const char* C = "!"), Exec) {
        return std::move(A).append(B) + C;
    }
    UFUNCTION(bool, Split, (int Whole, int& Half, std::vector<int>& Log) const noexcept) {
        return Half = Whole / 2, Log.empty();
    }
    UFUNCTION(const std::string&, Peek, () const&) { return Held; }
    UFUNCTION((std::unique_ptr<int, std::default_delete<int>>), Pass, (std::unique_ptr<int> Owned)) { return Owned; }
    UFUNCTION(int, Count, (std::int8_t By)) { return (Runs += By) * 1000; }
    UFUNCTION(float, Sum, (int A, int B, int C, int D, int E, int F, int G, float H) const) {
        return static_cast<float>(A + B + C + D + E + F + G) + H;
    }
    UFUNCTION(static float, HealthOf, (const AHero& Hero, const IDamageable* /*Victim*/)) { return Hero.Health; }
    UFUNCTION(std::string, Say, (EMood Mood, const FStats& Stats, const std::string& Rest), Exec) {
        return ToString(Mood) + ToString(Stats.Score) + Rest;
    }
};

const UFunction& Method(std::string_view Name) { return *FTool::StaticStruct()->FindFunction(Name); }

} // namespace

TEST_CASE("a function describes itself") {
    const UFunction& Split = Method("Split");
    CHECK((NamesOf(Split.Parameters()) == FNames{"Whole", "Half", "Log"} && Split.IsConst() && !Split.IsStatic() &&
           !Split.IsEvent()));
    CHECK((!Split.Parameters()[0].IsOut() && Split.Parameters()[1].IsOut() &&
           Split.Parameters()[2].GetType().GetKind() == ETypeKind::Sequence));
    CHECK((Method("Join").IsStatic() && Method("Join").GetRequiredCount() == 1 &&
           Method("Join").Parameters()[1].GetDefaultText() == "\"-\""));
    CHECK((Method("Peek").GetReturnType() == StaticType<std::string>() &&
           FTool::StaticStruct()->FindFunctions("Pick").size() == 2));
    CHECK(FTool::StaticStruct()->FindFunction("Pick") == nullptr);
}

TEST_CASE("the matching overload runs, and a tie is an error") {
    FTool Tool;
    CHECK((*CallFunction<std::string>(Tool, "Pick", 1) == "int" &&
           *CallFunction<std::string>(Tool, "Pick", 'c') == "int"));
    CHECK((*CallFunction<std::string>(Tool, "Pick", "a") == "string" &&
           *CallFunction<std::string>(Tool, "Pick", FName("a")) == "string"));
    CHECK((*CallFunction<int>(Tool, "Which") == 1 && *CallFunction<int>(std::as_const(Tool), "Which") == 2));
    CHECK_ERROR(Ambiguous, "Tie: more than one overload suits (int32, int32)", CallFunction(Tool, "Tie", 1, 1));
    CHECK_OK(CallFunction(Tool, "Tie", 1, 1.0));
    CHECK_ERROR(WrongType, "no overload suits (bool)", CallFunction(Tool, "Pick", true));
    CHECK_ERROR(Ambiguous, "Short", CallFunction(Tool, "Short", 1));
    CHECK_ERROR(Ambiguous, "so few arguments", FTool::StaticStruct()->FindFunctions("Short")[1].Call(Tool, 1));
    CHECK_ERROR(NotFound, "has no function \"pick\"", CallFunction(Tool, "pick"));
}

TEST_CASE("an argument that is left out gets its real default") {
    CHECK(*Method("Join").CallStatic<std::string>("a") == "a-!");
    CHECK(*Method("Join").CallStatic<std::string>("a", std::string("+")) == "a+!");
    CHECK(*Method("Join").CallStatic<std::string>("a", "+", "?") == "a+?");
    CHECK(*AHero::StaticClass()->FindFunction("MaxLevel")->CallStatic<int>() == 60);
}

TEST_CASE("a wrong call is an error, and doesn't run") {
    FTool Tool;
    UProp Prop;
    CHECK_ERROR(WrongCount, "Count: was given 0 arguments, but is Count(std::int8_t By)", Method("Count").Call(Tool));
    CHECK_ERROR(WrongCount, "2 arguments", Method("Count").Call(Tool, 1, 2));
    CHECK_ERROR(OutOfRange, "argument 1 (By): 200 doesn't fit", Method("Count").Call(Tool, 200));
    CHECK_ERROR(WrongType, "returns int32", Method("Count").Call<std::string>(Tool, 1));
    CHECK_ERROR(WrongObject, "can't be called on UProp", Method("Count").Call(Prop, std::int8_t{1}));
    CHECK_ERROR(WrongObject, "nothing", Method("Count").CallStatic(std::int8_t{1}));
    CHECK_ERROR(ReadOnly, "const", Method("Count").Call(std::as_const(Tool), std::int8_t{1}));
    CHECK(Tool.Runs == 0);
    CHECK_ERROR(OutOfRange, "it ran", Method("Count").Call<std::int8_t>(Tool, 1));
}

TEST_CASE("an out-parameter needs a variable of its type") {
    const FTool Tool;
    int Half = 0;
    long Wide = 0;
    std::vector<int> Log;
    CHECK((*Method("Split").Call<bool>(Tool, 9, Half, Log) && Half == 4));
    CHECK_ERROR(WrongType, "argument 2 (Half): an out-parameter", Method("Split").Call(Tool, 9, Wide, Log));
    CHECK_ERROR(WrongType, "out-parameter", Method("Split").Call(Tool, 9, 1, Log));
}

TEST_CASE("arguments are left alone unless they are temporaries, and results are owned") {
    auto Tool = std::make_unique<FTool>();
    std::string Kept(40, 'k');
    CHECK((Method("Join").CallStatic<std::string>(Kept)->size() == 42 && Kept.size() == 40));
    CHECK(**Method("Pass").Call<std::unique_ptr<int>>(*Tool, std::make_unique<int>(3)) == 3);
    auto Owned = std::make_unique<int>(4);
    CHECK_ERROR(Unsupported, "can't be copied", Method("Pass").Call(*Tool, Owned));

    std::vector<FValue> Values;
    std::vector<FValueRef> Arguments;
    Values.reserve(8);
    for (int I = 1; I <= 8; ++I) Arguments.push_back(Values.emplace_back(I).Ref());
    const FValue Sum = *Method("Sum").Invoke(FValueRef(*Tool), Arguments);
    const FValue Peeked = *InvokeFunction(FValueRef(*Tool), "Peek");
    Tool.reset();
    CHECK((*Sum.Get<int>() == 36 && Peeked.As<std::string>()->size() == 40));
}

TEST_CASE("calls are virtual, and reach interfaces and bases") {
    APaladin Paladin;
    CHECK_OK(AHero::StaticClass()->FindFunction("OnRep_Team")->Call(Paladin, 8));
    CHECK_OK(CallFunction(Paladin, "OnRep_Team", Paladin.Faith + 1));
    CHECK((Paladin.Faith == 9 && *CallFunction<int>(&Paladin, "Armor") == 7));
    CHECK(*Method("HealthOf").CallStatic<float>(Paladin, &Paladin) == 100);
}

TEST_CASE("a console line runs Exec functions, and no others") {
    AHero Hero;
    FTool Tool;
    CHECK(*ExecCommand(Hero, "Heal 5")->Get<float>() == 105);
    CHECK(*ExecCommand(&Hero, "  heal\t1 TRUE \r\n")->Get<float>() == 107);
    CHECK((ToString(*ExecCommand(Tool, "Pick 5")) == "int" && ToString(*ExecCommand(Tool, "Pick five")) == "string"));
    CHECK(ToString(*ExecCommand(Tool, "Say angry (Score=2, Kills={a: 1}) all the rest")) == "Angry2all the rest");
    CHECK(ToString(*ExecCommand(Tool, "Join \"a b\" +")) == "a b+!");
    CHECK_ERROR(NotFound, "no Exec function \"Hurt\"", ExecCommand(Hero, "Hurt 5"));
    CHECK_ERROR(NotFound, "no Exec function", ExecCommand(Hero, ""));
    CHECK_ERROR(BadText, "AHero::Heal: argument 1: \"lots\" is not a number", ExecCommand(Hero, "Heal lots"));
    CHECK_ERROR(WrongCount, "Heal", ExecCommand(Hero, "Heal"));
    CHECK_ERROR(WrongCount, "too many", ExecCommand(Hero, "Heal 1 true 2"));
    CHECK(Hero.Health == 107);
}

TEST_CASE("a temporary picks &&, and a view of one is not kept") {
    FTool Tool;
    std::string Variable;
    CHECK((*CallFunction<int>(Tool, "Keep", Variable) == 1 && *CallFunction<int>(Tool, "Keep", "literal") == 2));
    CHECK(*CallFunction<FValue>(Tool, "Echo", "long enough to be on the heap")->As<std::string>() ==
          "long enough to be on the heap");
}

TEST_CASE("a parameter may have a type that is only declared, or can't really be copied") {
    FTool Tool;
    const std::shared_ptr<FElsewhere> Shared;
    CHECK((*Method("Has").Call<bool>(Tool, Shared, nullptr) && *Method("Has").Call<bool>(Tool, Shared, Shared.get())));
    CHECK(Method("PartsOf").Parameters()[0].GetType().GetSize() == sizeof(FOpaque));
}

#include <functional>

#include "support/every_kind.hpp"

namespace {

struct FNode {
    GENERATED_USTRUCT_BODY(FNode)
    UPROPERTY(std::vector<FNode>, Nodes);
    UPROPERTY(std::unique_ptr<AHero>, Owned);
};

std::string After(std::string_view Path, std::string_view Text) {
    FEveryKind Value;
    const TResult<void> Done = ImportText(Value, Path, Text);
    return Done ? *ExportText(Value, Path) : Done.Error().Message;
}

} // namespace

TEST_CASE("random values of every kind round-trip") {
    std::mt19937_64 Random(2);
    FEveryKind Loaded;
    for (int Round = 0; Round < 300; ++Round) {
        FEveryKind Value;
        Randomize(FValueRef(Value), Random);
        CHECK_OK(ImportText(Loaded, "", *ExportText(Value)));
        CHECK(Identical(Value, Loaded));
    }
}

TEST_CASE("damaged text is read whole or not at all") {
    std::mt19937_64 Random(3);
    for (int Round = 0; Round < 1000; ++Round) {
        FEveryKind Source;
        FEveryKind Value;
        Randomize(FValueRef(Source), Random);
        std::string Text = *ExportText(Source);
        const std::size_t At = Random() % Text.size();
        Round % 2 == 0 ? Text.resize(At) : static_cast<void>(Text[At] = "()[]{},:=\"\\ -9e"[Random() % 15]);
        if (!ImportText(Value, "", Text)) CHECK(Identical(Value, FEveryKind()));
    }
}

TEST_CASE("reals are exact") {
    for (const char* Text : {"0.1", "1e-20", "1e-45", "-0", "7.038531e-26", "Infinity", "-Infinity", "NaN"})
        CHECK(After("Single", Text) == Text);
    CHECK(After("Real", "5e-324") == "5e-324");
    CHECK(After("Single", "1e39") == "FEveryKind::Single: 1e39 doesn't fit in float");
}

TEST_CASE("an integer may be spelt as a real only if it is whole") {
    CHECK((After("Small", "12.0") == "12" && After("Small", " +1.5e3 ") == "1500" && After("Small", "-0") == "0" &&
           After("Small", "0e999") == "0"));
    CHECK((After("Huge", "18446744073709551615.0") == "18446744073709551615" &&
           After("Big", "-9223372036854775808") == "-9223372036854775808"));
    for (const char* Text : {"1.5", "65536", "-1", "1e5", "NaN", "1.0000000000000000001", "1e99999999999"})
        CHECK(After("Small", Text).ends_with("doesn't fit in uint16"));
    for (const char* Text : {"1x", "--1", "0x", "1 2", "1,5"}) CHECK(After("Small", Text).ends_with("is not a number"));
}

TEST_CASE("what people type means what they meant") {
    CHECK((After("bFlag", "True\r\n") == "true" && After("Mood", "angry") == "Angry" &&
           After("Style", "Bold | Wide") == "Bold|Wide"));
    CHECK(After("Stats", " ( score = 1 ,\r\n Kills = ( big orc : 2, ) , ) ") == R"((Score=1, Kills={"big orc": 2}))");
    CHECK(After("Lines", "(a b, \"c,d\")") == R"(["a b", "c,d"])");
    CHECK(After("Text", " \"as typed\" ") == " \"as typed\" ");
    CHECK((After("Maybe", "some(null)") == "some(null)" && After("Maybe", "some") == "\"some\"" &&
           After("Ticket", "#5") == "#5"));
}

TEST_CASE("an error says where and why") {
    CHECK(After("Stats", "(Scor=1)") == "FEveryKind::Stats: FStats has no property \"Scor\"");
    CHECK(After("Stats", "(Score=1, Score=2)") == "FEveryKind::Stats: Score is given twice");
    CHECK(After("Stats", "(Kills={a: x})") == "FEveryKind::Stats: Kills: \"x\" is not a number");
    CHECK(After("Queue", "[1") == "FEveryKind::Queue: expected ']' at column 3, but the text ends");
    CHECK(After("Set", "{1} x") == "FEveryKind::Set: expected the end at column 5, but found \"x\"");
    CHECK(After("Set", "{1, 1}").ends_with("already has this key"));
    CHECK(After("Pair", "[a]").ends_with("needs 2 elements, not 1"));
    CHECK(After("Bits", "4").ends_with("4 doesn't fit in a bit-field of int32"));
}

TEST_CASE("a struct keeps what its text leaves out") {
    FStats Stats{1, {{"orc", 2}}};
    CHECK_OK(ImportText(Stats, "", "(Score=5)"));
    CHECK(ToString(Stats) == R"((Score=5, Kills={"orc": 2}))");
}

TEST_CASE("a path goes through pointers, containers and keys") {
    AHero Hero;
    APaladin Ally;
    Hero.Allies = {&Ally, nullptr};
    Hero.Stats.Kills = {{"orc", 1}, {"a].b", 2}};
    CHECK_OK(ImportText(Hero, "Allies[0].Faith", "12"));
    CHECK_OK(ImportText(Hero, "Stats.Kills[orc]", "5"));
    CHECK((Ally.Faith == 12 && Hero.Stats.Kills["orc"] == 5 && *ExportText(Hero, R"(Stats.Kills["a].b"])") == "2"));
    CHECK(FindValue(Hero, "Slots[3]")->As<int>() == &Hero.Slots[3]);

    CHECK_ERROR(Empty, "AHero::Allies[1].Health: the AHero* is null", ExportText(Hero, "Allies[1].Health"));
    CHECK_ERROR(OutOfRange, "index 4", ImportText(Hero, "Slots[4]", "1"));
    CHECK_ERROR(NotFound, "no such key", ImportText(Hero, "Stats.Kills[elf]", "1"));
    CHECK_ERROR(WrongType, "float has no property \"X\"", ExportText(Hero, "Health.X"));
    CHECK_ERROR(ReadOnly, "const", ImportText(std::as_const(Hero), "Stats", "(Score=1)"));
    for (const char* Path : {"Slots[-1]", "Slots[", "Slots[0", "Slots[0]x", "Stats.", ".Stats", "Stats..Score"})
        CHECK_ERROR(BadText, "AHero::", ExportText(Hero, Path));
}

TEST_CASE("an object is written as its path, and a smart pointer keeps its class") {
    auto* const Ann = NewObject<AHero>(nullptr, "TextAnn");
    Ann->Allies = {NewObject<APaladin>(Ann, "Bob")};
    AHero Hero;
    CHECK_OK(ImportText(Hero, "", *ExportText(*Ann)));
    CHECK((Hero.Allies == Ann->Allies && *ExportText(Hero, "Allies") == R"(["TextAnn.Bob"])"));
    CHECK_ERROR(NotFound, "no single object has the path \"Nobody\"", ImportText(Hero, "Allies", "[Nobody]"));
    CHECK_ERROR(WrongType, "UProp", ImportText(Hero, "PetClass", "UProp"));

    FNode Node;
    CHECK_OK(ImportText(Node, "Owned", "APaladin(Faith=9)"));
    CHECK((Cast<APaladin>(Node.Owned.get())->Faith == 9 && ToString(Node).find("\"APaladin\"(") != std::string::npos));
    CHECK_ERROR(WrongType, "UProp", ImportText(Node, "Owned", "UProp()"));
}

TEST_CASE("nesting past the limit is refused") {
    std::string Text;
    for (int I = 0; I < 100000; ++I) Text += "(Nodes=[";
    FNode Node;
    CHECK_ERROR(LimitExceeded, "256", ImportText(Node, "", Text));
}

TEST_CASE("a struct behind a pointer or in a pair keeps what its text leaves out, and stays shared") {
    FEveryKind Value;
    Value.Unique = std::make_unique<FStats>(FStats{9, {}});
    const std::shared_ptr<int> Shared = Value.Shared = std::make_shared<int>(1);
    CHECK_OK(ImportText(Value, "", "(Unique=(Kills={a: 1}), Shared=2)"));
    CHECK((Value.Unique->Score == 9 && Value.Unique->Kills.size() == 1 && *Shared == 2));
}

TEST_CASE("a set keeps its comparator") {
    std::set<int, std::function<bool(int, int)>> Descending{std::greater<>()};
    CHECK_OK(ImportText(FValueRef(Descending), "", "{1, 2, 3}"));
    CHECK(ToString(Descending) == "{3, 2, 1}");
}

TEST_CASE("C++ spellings read, and a forgotten comma doesn't") {
    CHECK((After("Small", "0x1F") == "31" && After("Single", "1.5f") == "1.5" && After("Single", "inf") == "Infinity" &&
           After("mood", "EMood::Angry") == "Angry"));
    AHero Hero;
    CHECK_OK(ImportText(Hero, "bCrouched", "true"));
    CHECK(*ExportText(Hero, "bCrouched") == "1");
    for (const char* Text : {"(Text=a Small=5)", "(Text=a\nSmall=5)", "(Lines=[a\nb])"})
        CHECK(After("", Text).find("expected") != std::string::npos);
}

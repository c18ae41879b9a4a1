#include "support/every_kind.hpp"
#include "support/folder.hpp"
#include "support/formats.hpp"
#include "support/saved_game.hpp"

namespace {

struct FUser {
    GENERATED_USTRUCT_BODY(FUser)
    UPROPERTY(std::string, UserName);
    UPROPERTY(std::uint8_t, Age) = 0;
    UPROPERTY(std::optional<EMood>, Mood);
    UPROPERTY((std::vector<std::variant<std::monostate, int, double, std::string>>), Extras);
    UPROPERTY(FStats, Stats);
    UPROPERTY(FValue, Any);
};

struct FTwins {
    GENERATED_USTRUCT_BODY(FTwins)
    UPROPERTY(int, Id) = 0;
    UPROPERTY(int, ID) = 0; // NOLINT(misc-confusable-identifiers)
};

template <class T>
std::string Loaded(const std::string& Text, const FArchiveOptions& Options = {}) {
    T Value{};
    const TResult<void> Done = Json.Load(Text, Value, Options);
    return Done ? ToString(Value) : Done.Error().Message;
}

} // namespace

#define CHECK_HAS(Text, Words) CHECK_MESSAGE((Text).find(Words) != std::string::npos, (Text))

TEST_CASE("a struct is the object that anyone would write") {
    const FStats Stats{1.5, {{"orc", 2}}};
    CHECK(*Json.Save(Stats) == R"({"Score":1.5,"Kills":{"orc":2}})");
    CHECK(*Json.Save(std::pair(Stats, std::pair(std::vector{1, 2}, FStats())), {.Pretty = true}) == R"([
  {
    "Score": 1.5,
    "Kills": {
      "orc": 2
    }
  },
  [
    [1, 2],
    {
      "Score": 0,
      "Kills": {}
    }
  ]
]
)");
    constexpr float Infinity = std::numeric_limits<float>::infinity();
    CHECK(*Json.Save(std::vector{Infinity, -Infinity, std::numeric_limits<float>::quiet_NaN(), -0.0F}) ==
          R"(["Infinity","-Infinity","NaN",-0.0])");
    CHECK(*Json.Save(std::string("\"\\\n\1\x1F/é")) == R"("\"\\\n\u0001\u001f/é")");
    CHECK_ERROR(Unsupported, "FUser.UserName: the format can't hold the text",
                Json.Save(FUser{"\xFF", 0, {}, {}, {}, {}}));
}

TEST_CASE("other programs' JSON loads") {
    const std::string Text =
        "\xEF\xBB\xBF \r\n{\"$schema\": \"x\", \"stats\" : "
        "{\"kills\":{\"\\u00e9\\ud83c\\udff0\":1e2}},\r\n\t\"user\\u004eame\":\"A\\/b\", \"AGE\":12.0 ,"
        "\"mood\":\"angry\",\"extras\":[null,1,1.5,\"a\"],\"any\":7}\r\n";
    CHECK(
        Loaded<FUser>(Text) ==
        R"((UserName="A/b", Age=12, Mood=Angry, Extras=[0(()), 1(1), 2(1.5), 3("a")], Stats=(Score=0, Kills={"é🏰": 100}), Any="int64"(7)))");
    CHECK(Loaded<FTwins>(R"({"ID":1,"Id":2})") == "(Id=2, ID=1)");
    CHECK_HAS(Loaded<FTwins>(R"({"id":1})"), "has no property \"id\"");
}

TEST_CASE("a number is read as its own type") {
    CHECK(Loaded<std::uint8_t>("300") == "line 1, column 1: uint8: 300 doesn't fit in uint8");
    CHECK_HAS(Loaded<int>("1.5"), "doesn't fit");
    CHECK_HAS(Loaded<std::uint64_t>("-1"), "doesn't fit");
    CHECK_HAS(Loaded<std::int64_t>("9223372036854775808"), "doesn't fit");
    CHECK_HAS(Loaded<float>("1e39"), "doesn't fit");
    CHECK_HAS(Loaded<double>("1e999"), "doesn't fit");
    CHECK(Loaded<std::vector<std::uint64_t>>("[12.0, 18446744073709551615, 9007199254740993.0, -0]") ==
          "[12, 18446744073709551615, 9007199254740993, 0]");
    // Each is just to one side of halfway between two floats, where a double would land on the middle.
    CHECK(Loaded<std::vector<float>>(
              "[7.038531e-26, 1.00000005960464477539062500001, 1.00000017881393432617187499999, 1e-60, 0.0, 0e5]") ==
          "[7.038531e-26, 1.0000001, 1.0000001, 0, 0, 0]");
}

TEST_CASE("an error has the file, line, column, path and cause") {
    const FFolder Folder;
    std::vector<FUser> Users;
    const auto Problem = [&](std::string_view Text) {
        return MessageOf(Json.LoadFile(Folder.Write("a.json", Text), FValueRef(Users), {}))
            .substr(Folder.Path.string().size() + 1);
    };
    const std::string Root = "std::vector<(anonymous)::FUser>";
    CHECK(Problem("[{},\r\n {\"UserName\": \"é\", \"Stats\": {\"Kills\": {\"orc\": true}}}]") ==
          "a.json:2:47: " + Root + "[1].Stats.Kills[\"orc\"]: expected int32, but found true");
    CHECK(Problem("[{\n  \"Stats\": {\"Scroe\": 1}}]")
              .starts_with("a.json:2:13: " + Root +
                           "[0].Stats: FStats has no property \"Scroe\" (the nearest is \"Score\")"));
    CHECK(Problem("[{\"Age\": 1,\n \"age\": 2}]") == "a.json:2:2: " + Root + "[0]: the key \"age\" is given twice");
    CHECK_HAS(Problem(R"([{"Stats": {"Kills": {"a": 1, "a": 2}}}])"),
              "1:31: " + Root + "[0].Stats.Kills: a key is given twice");
    CHECK_HAS(Problem(R"([{"Mood": "Angy"}])"), "has no enumerator \"Angy\" (the nearest is \"Angry\")");
    CHECK(Users.empty());
}

TEST_CASE("what isn't JSON is named for what it is, even where it is skipped") {
    const std::pair<std::string, std::string> Cases[] = {
        {"{\"Age\": 1, // it's \"old\n}", "column 12: JSON has no comments"},
        {"/* a */ {}", "JSON has no comments"},
        {"{\"Age\": 1,\n}", "JSON allows no trailing comma"},
        {R"({"x": [1, 2, ]})", "JSON allows no trailing comma"},
        {"{'Age': 1}", "double quotes"},
        {"{Age: 1}", "expected a key in double quotes"},
        {R"({"x": 1 "y": 2})", "expected ',' or '}'"},
        {R"({"x": ["a": 1]})", "expected ',' or ']'"},
        {R"({"x": [1}})", "expected ',' or ']'"},
        {R"({"x": tru})", "expected a value"},
        {R"({"x": nulll})", "expected a value"},
        {R"({"x": 01})", "\"01\" is not a number"},
        {R"({"Age": 1.})", "\"1.\" is not a number"},
        {R"({"Stats": {"Score": NaN}})", "put it in double quotes"},
        {R"({"x": "C:\Users"})", "write a backslash as"},
        {R"({"x": "\ud83c"})", "half of a surrogate pair"},
        {"{\"x\": \"a\nb\"}", "the line ends inside quotes"},
        {"{\"x\": \"\xE9\"}", "not UTF-8"},
        {R"({"x": "a)", "never closed"},
        {R"({"x": {"y": 1, "y": 2}})", "given twice"},
        {R"({"x": 1, "x": 2})", "given twice"},
        {"{} {}", "expected the end"},
        {"{}]", "expected the end"},
        {R"({"x": [)", "the text ends"},
        {" ", "the text ends"},
        {std::string("\xFF\xFE{\0}\0", 6), "UTF-16"},
        {"{\"x\":" + std::string(100000, '[') + std::string(100000, ']') + "}", "MaxDepth"},
    };
    for (const auto& Case : Cases) CHECK_HAS(Loaded<FUser>(Case.first, {.SkipUnknown = true}), Case.second);
    CHECK_HAS(Loaded<int>("1],[2"), "expected the end");
    CHECK_HAS(Loaded<int>("1, 2"), "expected the end");
}

TEST_CASE("a text cut at any byte is refused") {
    const std::string Text = *Json.Save(sample::MakeGame());
    for (std::size_t Size = 0; Size < Text.size(); ++Size) {
        sample::FGame Target;
        CHECK_ERROR(BadText, "", Json.Load(Text.substr(0, Size), Target));
        CHECK(Identical(Target, sample::FGame()));
    }
}

TEST_CASE("objects may be typed by hand, with keys in any order") {
    using namespace sample;
    Excalibur();
    APerson* Person = nullptr;
    CHECK_OK(Json.Load(R"({"$objects": {"boss": {"Friends": [{"$ref": "$root"}], "$class": "ALord"}},
        "$value": {"Blade": "Excalibur", "Friends": [{"$ref": "boss"}, {"Purse": 2, "$outer": "holder", "$name": "Kid"}], "$name": "Me"}})",
                       Person));
    REQUIRE(Person != nullptr);
    CHECK(
        (Person->Blade == Excalibur() && Person->Friends[0]->IsA<ALord>() && Person->Friends[0]->Friends[0] == Person));
    CHECK((Person->Friends[1]->GetPathName() == "Me.Kid" && Person->Friends[1]->Purse == 2));
    CHECK_HAS(Loaded<APerson*>(R"({"Friends": [{"$ref": "nobody"}]})"),
              "column 14: sample::APerson.Friends[0]: $objects has no \"nobody\"");
    CHECK_HAS(Loaded<APerson*>(R"({"$value": {"$ref": "a"}, "$objects": {"a": {"$outer": {"$ref": "a"}}}})"),
              "its own outer");
    CHECK_HAS(Loaded<APerson*>(R"({"$value": null, "$objects": {"a": {"x": tru}}})"), "expected a value");
    CHECK_HAS(Loaded<APerson*>(R"({"$class": "ALord", "$class": "APerson"})"), "given twice");
}

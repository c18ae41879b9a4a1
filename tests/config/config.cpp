#include <ureflect/config.hpp>

#include "support/every_kind.hpp"
#include "support/folder.hpp"

namespace options {

class UAudio : public UObject {
    GENERATED_BODY(UAudio, UObject)
    UCLASS(Config = "Game", FormerName = "USound", Retired = "Echo")

public:
    UPROPERTY(float, Volume, Config, FormerName = "Loudness") = 1;
    UPROPERTY(std::string, Device, Config) = "default";
    UPROPERTY(std::uint8_t, bMuted, Config) : 1 = 0;
    UPROPERTY(std::vector<std::string>, Banks, Config) = { "ui" };
    UPROPERTY(FStats, Stats, Config);
    UPROPERTY((std::map<std::string, int>), Buses, Config);
    UPROPERTY(std::set<EMood>, Moods, Config);
    UPROPERTY(TSubclassOf<AHero>, Singer, Config);
    UPROPERTY(int, Plain) = 0;
};

class UMusic : public UAudio {
    GENERATED_BODY(UMusic, UAudio)
};

class UKeys : public UObject {
    GENERATED_BODY(UKeys, UObject)
    UCLASS(Config = "Input")

public:
    UPROPERTY(FEveryKind, All, Config);
};

} // namespace options

using namespace options;

namespace {

struct FConfigTest {
    FConfigTest() = default;
    FConfigTest(const FConfigTest&) = delete;
    FConfigTest& operator=(const FConfigTest&) = delete;
    ~FConfigTest() { *ResetConfig(); }

    TResult<void> Load(std::string_view Default, std::string_view Own, const FArchiveOptions& Options = {}) const {
        return LoadConfig({Folder.Write("DefaultGame.ini", Default), Folder.Write("UserGame.ini", Own)}, Options);
    }

    [[nodiscard]] std::string Problem(std::string_view Own) const {
        return MessageOf(Load("", Own)).substr(Folder.Path.string().size() + 1);
    }
    [[nodiscard]] std::string User() const { return Contents(Folder.Path / "UserGame.ini"); }
    static std::string Audio(std::string_view Path) { return *ExportText(*NewObject<UAudio>(), Path); }

    FFolder Folder;
};

} // namespace

TEST_CASE_FIXTURE(FConfigTest, "later files win, and a subclass's section wins over its base's") {
    CHECK_OK(Load("[UMusic]\nVolume=0.25\n+Banks=songs\n[options::UAudio]\nVolume=0.5\nDevice=hdmi\n",
                  "[UAudio]\nVolume=0.75\nbMuted=True\n+Banks=voice\n"));
    const auto* const Music = NewObject<UMusic>();
    CHECK((Audio("Volume") == "0.75" && Audio("Banks") == R"(["ui", "voice"])"));
    CHECK((Music->Volume == 0.25F && Music->Device == "hdmi" && Music->bMuted == 1 &&
           ToString(Music->Banks) == R"(["ui", "voice", "songs"])"));
    CHECK_OK(Load("", "[UAudio]\n.Banks=ui\n"));
    CHECK_OK(Load("", "[UAudio]\n.Banks=ui\n"));
    CHECK((Audio("Volume") == "1" && Audio("Banks") == R"(["ui", "ui"])"));
}

TEST_CASE_FIXTURE(FConfigTest, "operators, paths and every kind of value") {
    CHECK_OK(Load(R"([UAudio]
!Banks=ClearArray
+Banks=a
+Banks=a
.Banks=b
.Banks=a
+Banks=" c; d "
-Banks=a
Banks[2]=e
Stats=(Score=2, Kills={orc: 1})
Stats.Score=3
+Stats.Kills=elf: 4
+Buses="a: b": 1
+Buses=c: 2
+Buses=c: 3
Buses[d]=4
-Buses=d
+Moods=Angry
+Moods=angry
Singer=APaladin
Device=C:\temp\a;b #1 5" ; a comment
)",
                  ""));
    CHECK(
        Audio("") ==
        R"((Volume=1, Device="C:\\temp\\a;b #1 5\"", bMuted=0, Banks=["b", " c; d ", "e"], Stats=(Score=3, Kills={"elf": 4, "orc": 1}), )"
        R"(Buses={"a: b": 1, "c": 3}, Moods={Angry}, Singer="APaladin", Plain=0))");
}

TEST_CASE_FIXTURE(FConfigTest, "files load as people save them, and by former names") {
    const std::string Long(100000, 'x');
    const std::string Device = "DEVICE=" + Long + "  ";
    for (const char* End : {"\n", "\r\n", "\r"}) {
        std::string Text = "\xEF\xBB\xBF";
        for (const char* Line : {"# top", "", " [ uaudio ] ; why", "\tvolume = 0.5\t# half", Device.c_str()})
            (Text += Line) += End;
        CHECK_OK(Load("", Text + "bmuted=yes"));
        CHECK((Audio("Volume") == "0.5" && Audio("Device") == Long && Audio("bMuted") == "1"));
    }
    CHECK_OK(Load("", "[USound]\nLoudness=2\nEcho=1\nBanks=\nDevice=\n"));
    CHECK((Audio("Volume") == "2" && Audio("Banks") == "[]" && Audio("Device").empty()));
}

TEST_CASE_FIXTURE(FConfigTest, "a wrong file says where and why, and changes nothing") {
    CHECK_OK(Load("", "[UAudio]\nDevice=kept\n"));
    CHECK(Problem("[UAudio]\nDevice=x\nStats.Score = lots") ==
          "UserGame.ini:3:15: options::UAudio.Stats.Score: \"lots\" is not a number");
    CHECK(Problem("[UAudio]\n Volme=1")
              .starts_with("UserGame.ini:2:2: options::UAudio has no property \"Volme\" (the nearest is \"Volume\")"));
    const std::pair<std::string, std::string> Cases[] = {
        {"[UAudio]\nVolume=1\n[UAudio]\nloudness=2", ":4:1: options::UAudio.Volume: the key is given twice"},
        {"[UAudio]\nDevice=x\nbMuted=2", "2 doesn't fit in a bit-field"},
        {"[UAudio]\nPlain=1", "Plain is not marked Config"},
        {"[UAudio]\n+Volume=1", "+ is for a sequence, set or map"},
        {"[UAudio]\nVolume=0,5", "\"0,5\" is not a number"},
        {"[UAudio]\nDevice=\"a\" b", "after the closing quote"},
        {"[UAudio]\nVolume: 1", "expected Key=Value"},
        {"[UAudio\n", "ends with ']'"},
        {"Volume=1", "before any [Section]"},
        {"[Audio]\nVolume=1", "these are the keys of \"options::UAudio\""},
        {std::string("\xFF\xFE[\0", 4), "UTF-16"},
    };
    for (const auto& Case : Cases)
        CHECK_MESSAGE(Problem(Case.first).find(Case.second) != std::string::npos, Problem(Case.first));
    CHECK_ERROR(NotFound, "Typo.ini: can't read",
                LoadConfig({Folder.Path / "Typo.ini", Folder.Path / "DefaultGame.ini"}));
    CHECK(Audio("Device") == "kept");
    CHECK_OK(Load("", "[UAudio]\nVolme=1", {.SkipUnknown = true}));
}

TEST_CASE_FIXTURE(FConfigTest, "SaveConfig writes only changes, and keeps everything else") {
    const std::string Text =
        "\xEF\xBB\xBF; mine\r\n[uaudio]\r\n  volume = 0.50  ; half\r\n+Banks=x\r\n; between\r\n+Banks=y ; "
        "second\r\nDevice=usb\r\n\r\n[Other]\r\nA=1";
    CHECK_OK(Load("[UAudio]\nDevice=hdmi\n", Text));
    auto* const Audio = NewObject<UAudio>();
    CHECK_OK(SaveConfig(*Audio));
    CHECK(User() == Text);
    Folder.Write("UserGame.ini", Text + "\r\n; typed since");
    Audio->Volume = 0.25;
    Audio->Device = "hdmi";
    Audio->Banks = {"x", " z"};
    Audio->Stats.Score = 2;
    CHECK_OK(SaveConfig(*Audio));
    CHECK(User() ==
          "\xEF\xBB\xBF; mine\r\n[uaudio]\r\n  volume = 0.25  ; half\r\n-Banks=ui\r\n+Banks=x\r\n; "
          "between\r\n+Banks=\" z\" ; second\r\nStats.Score=2\r\n\r\n[Other]\r\nA=1\r\n; typed since");
    CHECK(NewObject<UMusic>()->Volume == 0.25F);

    GetMutableDefault<UMusic>()->Banks = {" z", "x"};
    CHECK_OK(SaveConfig());
    CHECK(User().ends_with(
        "; typed since\r\n\r\n[options::UMusic]\r\n!Banks=ClearArray\r\n.Banks=\" z\"\r\n.Banks=x\r\n"));
}

TEST_CASE_FIXTURE(FConfigTest, "random values survive saving, into the file that the class names") {
    const std::vector<std::filesystem::path> Input{Folder.Write("DefaultInput.ini", "[UKeys]\n+All.Set=1\n"),
                                                   Folder.Path / "new/Mine.ini"};
    CHECK_OK(LoadConfig(Input));
    CHECK_OK(Load("", ""));
    std::mt19937_64 Random(5); // NOLINT(*-msc*)
    for (int Round = 0; Round < 25; ++Round) {
        UKeys Keys;
        Randomize(FValueRef(Keys.All), Random);
        CHECK_OK(SaveConfig(Keys));
        CHECK(User().empty());
        CHECK_OK(ResetConfig());
        CHECK(GetDefault<UKeys>()->All.Set.empty());
        CHECK_OK(LoadConfig(Input));
        CHECK(ToString(GetDefault<UKeys>()->All) == ToString(Keys.All));
    }
}

TEST_CASE_FIXTURE(FConfigTest, "typed reads and writes by section and key") {
    CHECK_ERROR(NotFound, "no LoadConfig has succeeded", WriteConfig("Window", "Width", 1));
    CHECK_OK(Load("[Window]\nWidth=800\nr.Scale=2\n+Sizes=1\n", "[window]\n+sizes=2\n"));
    CHECK((*ReadConfig<int>("Window", "width") == 800 && *ReadConfig<double>("Window", "r.Scale") == 2 &&
           *ReadConfig<std::vector<int>>("Window", "Sizes") == std::vector{1, 2}));
    CHECK_ERROR(NotFound, "\"r\"", ReadConfig<int>("Window", "r"));
    CHECK_ERROR(OutOfRange, "DefaultGame.ini:2:7: [Window] Width: 800 doesn't fit",
                ReadConfig<std::uint8_t>("Window", "Width"));
    const std::string Hostile = "a\n[UAudio]\nVolume=9 ; \"b\"";
    CHECK_OK(WriteConfig("Window", "Title", Hostile));
    CHECK_OK(WriteConfig("Window", "Width", 1024));
    CHECK_OK(WriteConfig("UAudio", "Device", "jack"));
    CHECK((*ReadConfig<std::string>("Window", "Title") == Hostile && *ReadConfig<int>("Window", "Width") == 1024 &&
           Audio("Device") == "jack" && Audio("Volume") == "1"));
    CHECK_OK(RemoveConfig("Window", "Width"));
    CHECK(*ReadConfig<int>("Window", "Width") == 800);
    const std::string Before = User();
    CHECK_ERROR(BadText, "can't have", WriteConfig("A]\n[B", "Key", 1));
    CHECK_ERROR(BadText, "can't have", WriteConfig("Window", "+Key=", 1));
    CHECK_ERROR(BadText, "is not a number", WriteConfig("UAudio", "Volume", "loud"));
    CHECK(User() == Before);
}

TEST_CASE_FIXTURE(FConfigTest, "an object saves only what it has changed itself") {
    auto* const Early = NewObject<UAudio>();
    CHECK_OK(Load("[UAudio]\nVolume=0.5\n", "[UAudio]\nDevice=usb\n"));
    UAudio Local;
    auto* const First = NewObject<UAudio>();
    auto* const Second = NewObject<UAudio>();
    Folder.Write("UserGame.ini", "[UAudio]\nDevice=typed\n");
    Early->bMuted = 1;
    Local.Stats.Score = 2;
    First->Volume = 1;
    Second->Moods = {EMood::Calm};
    for (const UAudio* Object : {Early, &Local, First, Second, First}) CHECK_OK(SaveConfig(*Object));
    CHECK(User() == "[UAudio]\nDevice=typed\nbMuted=1\nStats.Score=2\nVolume=1\n+Moods=Calm\n");
    First->Volume = 0.5;
    CHECK_OK(LoadConfig({Folder.Path / "UserGame.ini"}));
    CHECK_OK(SaveConfig(*First));
    CHECK_OK(RemoveConfig("UAudio", "Stats"));
    CHECK(User() == "[UAudio]\nDevice=typed\nbMuted=1\n+Moods=Calm\n");
    CHECK(Contents(Folder.Path / "DefaultGame.ini") == "[UAudio]\nVolume=0.5\n");
}

TEST_CASE_FIXTURE(FConfigTest, "quotes, and names that the program has lost") {
    CHECK(Problem("[UAudio]\nDevice=\"C:\\new\"").find("double each one") != std::string::npos);
    CHECK(Problem("[UAudio]\nBanks=a").find("put + before the key") != std::string::npos);
    CHECK_OK(Load("", "[UAudio]\nStats=\"(Score=4)\"\n+Moods=Smug\n+Moods=Calm\n", {.SkipUnknown = true}));
    CHECK((Audio("Stats.Score") == "4" && Audio("Moods") == "{Calm}"));
    CHECK_OK(WriteConfig("UAudio", "Device", "Q:\n"));
    CHECK(Audio("Device") == "Q:\n");
}

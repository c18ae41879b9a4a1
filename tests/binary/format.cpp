#include <ureflect/binary/checksum.hpp>

#include "support/formats.hpp"
#include "support/hero.hpp"
#include "support/saved_game.hpp"

using namespace std::string_literals;

namespace {

/// A file with this schema, no entries, and this value.
std::string FileOf(const std::string& Schema, const std::string& Value) {
    return Resealed("\x89URB" + std::string(20, '\0') + static_cast<char>(Schema.size()) + Schema + '\0' + Value);
}

} // namespace

TEST_CASE("the checksum is XXH64") {
    // As xxhsum prints them.
    CHECK(saving::Checksum("", 0) == 0xEF46DB3751D8E999);
    CHECK(saving::Checksum("abc", 0) == 0x44BC2CF5AD770999);
    CHECK(saving::Checksum("The quick brown fox jumps over the lazy dog, twice", 0) == 0x023367C8B2AD7A45);
}

TEST_CASE("the bytes are as the format's page says") {
    CHECK(*Binary.Save(FStats{1, {{"orc", 2}}}) ==
          FileOf("\2\25\13\3\20\6FStats\0\2\5Score\11\5Kills\17\20"s, "\0\0\x80\x3F\1\3orc\2\0\0\0"s));
}

TEST_CASE("a file cut at any byte, or with any bit flipped, is refused") {
    const std::string Data = *Binary.Save(sample::MakeGame());
    sample::FGame Target;
    Target.Title = "unchanged";
    const std::string Before = ToString(Target);
    const std::size_t Objects = ObjectsOfClass().size();
    for (std::size_t Size = 0; Size < Data.size(); ++Size) {
        CHECK_ERROR(BadData, Size == 0 ? "empty" : "cut short", Binary.Load(Data.substr(0, Size), Target));
        CHECK_ERROR(BadData, "", Binary.Load(Resealed(Data.substr(0, Size)), Target));
        std::string Flipped = Data;
        Flipped[Size] = static_cast<char>(Flipped[Size] ^ 1 << Size % 8);
        CHECK_ERROR(BadData, "", Binary.Load(Flipped, Target));
    }
    CHECK((ToString(Target) == Before && ObjectsOfClass().size() == Objects));
    CHECK_ERROR(BadData, "too long", Binary.Load(Data + "\n", Target));
    CHECK_ERROR(BadData, "not in ureflect's binary format", Binary.Load("{}", Target));
    CHECK_ERROR(BadData, "format version 2, and this program reads only version 1",
                Binary.Load(std::string(Data).replace(4, 1, "\2"), Target));
}

TEST_CASE("behind a right checksum, a changed byte loads or changes nothing") {
    const std::string Data = *Binary.Save(sample::MakeGame());
    for (std::size_t At = 24; At < Data.size(); ++At) {
        std::string Changed = Data;
        Changed[At] = static_cast<char>(At % 2 == 0 ? 0xFF : Data[At] + 1);
        Changed = Resealed(Changed);
        sample::FGame Target;
        if (!Binary.Load(Changed, Target)) CHECK(Identical(Target, sample::FGame()));
        static_cast<void>(Described(Changed));
    }
}

TEST_CASE("no length allocates what the file's size doesn't justify") {
    const std::string Huge = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x3F";
    std::vector<int> Numbers;
    std::string Text;
    CHECK_ERROR(BadData, "malformed", Binary.Load(FileOf("\1\24\3\17", Huge + "abcd"), Numbers));
    CHECK_ERROR(BadData, "malformed", Binary.Load(FileOf("\1\22" + Huge + "\3\17", "abcd"), Numbers));
    CHECK_ERROR(BadData, "malformed", Binary.Load(FileOf("\0\13"s, Huge), Text));
    CHECK_ERROR(BadData, "malformed", Binary.Load(FileOf(Huge, ""), Text));
    // A byte in the file, and a megabyte in memory.
    std::vector<std::optional<std::array<char, 1 << 20>>> Sparse;
    CHECK_ERROR(LimitExceeded, "MaxExpansion", Binary.Carry(std::vector<std::optional<int>>(100000), Sparse));
    CHECK_ERROR(LimitExceeded, "MaxExpansion",
                Json.Carry(std::vector<std::optional<int>>(100), Sparse, {.MaxExpansion = 4}));
}

TEST_CASE("DescribeBinary needs no classes") {
    auto* const Hero = NewObject<AHero>(nullptr, "Ann");
    Hero->Allies = {Hero, nullptr};
    const std::string Data =
        Renamed(*Binary.Save(std::tuple(Hero, EMood::Angry, FStats{1.5, {{"orc", 2}}}), {.OnlyChanges = true}), "AHero",
                "AZero");
    const std::string Text = *Described(Data);
    CHECK(Text.starts_with("ureflect binary, format version 1, "));
    CHECK(Text.find("\nenum EMood: uint8\n    Calm = 0\n    Angry = 4\n") != std::string::npos);
    CHECK(Text.find("\nstruct FStats\n    Score: float\n    Kills: map<std::string, int32>\n") != std::string::npos);
    CHECK(Text.ends_with(R"(
#1: object AZero "Ann" {
    Allies = [#1, null]
}

value: tuple<reference, EMood, FStats> [
    #1
    Angry
    {
        Score = 1.5
        Kills = {
            "orc": 2
        }
    }
]
)"));
}

// Writes the inputs that each fuzz target starts from, into a folder of that target's name.

#include <ureflect/binary.hpp>
#include <ureflect/json.hpp>

#include "targets.hpp"

int main(int /*Count*/, char** Arguments) { // NOLINT(*-exception-escape)
    const std::filesystem::path Folder = Arguments[1];
    int Count = 0;
    const auto Add = [&](const char* Target, std::string_view Data) {
        std::filesystem::create_directories(Folder / Target);
        *WriteWholeFile(Folder / Target / std::to_string(++Count), Data);
    };
    std::mt19937_64 Random(1); // NOLINT(*-msc*)
    const sample::FGame Game = sample::MakeGame();
    for (int Round = 0; Round < 4; ++Round) {
        FEveryKind Kinds;
        Randomize(FValueRef(Kinds), Random);
        for (const FValueRef& Value : {FValueRef(Game), FValueRef(*Game.Player), FValueRef(Kinds)}) {
            Add("binary", saving::LettersOf(*SaveBinary(Value, {.OnlyChanges = Round % 2 == 0})));
            Add("json", *ToJson(Value, {.OnlyChanges = Round % 2 == 0}));
        }
        Add("import_text", "\n" + ToString(Kinds));
        Add("import_text", "Grid[1]\n(1, 2, 0x3)");
        Add("ini", "; top\r\n[UTuning]\r\nAll=" + ToString(Kinds) +
                       "\r\n+List=a ; b\n.List=\"c\"\n-List=a\n!Map\n+Map=1: "
                       "(Score=2)\nMap[1].Score=3\n+All.Set=4\n[Other]\nA=1");
    }
}

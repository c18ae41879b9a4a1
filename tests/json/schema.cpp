// Writes schemas and texts into a folder, for schema.py to check against each other.

#include <ureflect/json.hpp>

#include "support/every_kind.hpp"
#include "support/saved_game.hpp"

int main(int /*Count*/, char** Arguments) { // NOLINT(*-exception-escape)
    const std::filesystem::path Folder = Arguments[1];
    *WriteWholeFile(Folder / "game.schema.json", *ToJsonSchema<sample::FGame>());
    *SaveJsonFile(Folder / "game.json", sample::MakeGame());
    std::vector<FEveryKind> Values(40);
    std::mt19937_64 Random(3); // NOLINT(*-msc*)
    for (FEveryKind& Value : Values) Randomize(FValueRef(Value), Random);
    *WriteWholeFile(Folder / "kinds.schema.json", *ToJsonSchema<std::vector<FEveryKind>>());
    *SaveJsonFile(Folder / "kinds.json", Values);
}

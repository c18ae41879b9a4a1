#include "targets.hpp"

/// The first line is a path, and the rest is its text.
extern "C" int LLVMFuzzerTestOneInput(const char* Bytes, std::size_t Size) {
    const std::string_view Input(Bytes, Size);
    const std::size_t Break = std::min(Input.find('\n'), Size);
    FEveryKind Value;
    if (!ImportText(Value, Input.substr(0, Break), Input.substr(std::min(Break + 1, Size))))
        return Expect(Identical(Value, FEveryKind())), 0;
    FEveryKind Again;
    if (const TResult<std::string> Text = ExportText(Value))
        Expect(ImportText(Again, "", *Text) && ToString(Again) == ToString(Value));
    return 0;
}

#include <ureflect/json.hpp>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* Bytes, std::size_t Size) {
    const auto Load = [](std::string_view Text, const FValueRef& Value, const FArchiveOptions& Options) {
        TResult<void> Done = FromJson(Text, Value, Options);
        // Nothing loads that isn't JSON, and whatever isn't has a cause.
        if (Text.starts_with(saving::ByteOrderMark)) Text.remove_prefix(3);
        Expect(Done ? !saving::FJsonChecker::FirstFault(Text)
                    : !MessageOf(Done).ends_with("well-formed") && !MessageOf(Done).ends_with("a text of this size"));
        return Done;
    };
    TryTargets({Bytes, Size}, [](const FValueRef& Value) { return ToJson(Value); }, Load);
    return 0;
}

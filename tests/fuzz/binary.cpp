#include <ureflect/binary.hpp>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* Bytes, std::size_t Size) {
    std::string Data(Bytes, Size);
    int Number = 0;
    static_cast<void>(LoadBinary(std::as_bytes(std::span(Data)), Number));
    // Then behind the checksum, which no mutation would get past.
    if (Size < saving::HeaderSize) return 0;
    saving::Seal(Data.data(), Size, Data[6] & 1);
    static_cast<void>(DescribeBinary(std::as_bytes(std::span(Data)), {.MaxExpansion = 1}));
    const auto Save = [](const FValueRef& Value) -> TResult<std::string> {
        const auto Saved = SaveBinary(Value);
        if (!Saved) return Saved.PassOn();
        return std::string(saving::LettersOf(*Saved));
    };
    TryTargets(Data, Save, [](const std::string& Saved, const FValueRef& Value, const FArchiveOptions& Options) {
        const std::vector<char> Exact(Saved.begin(), Saved.end());
        return LoadBinary(std::as_bytes(std::span(Exact)), Value, Options);
    });
    return 0;
}

#include <ureflect/binary.hpp>

#include "formats.hpp"

const FFormat Binary{"binary",
                     [](const FValueRef& Value, const FArchiveOptions& Options) -> TResult<std::string> {
                         const TResult<std::vector<std::byte>> Bytes = SaveBinary(Value, Options);
                         if (!Bytes) return Bytes.PassOn();
                         return std::string(saving::LettersOf(*Bytes));
                     },
                     [](const std::string& Data, const FValueRef& Value, const FArchiveOptions& Options) {
                         // With no slack after it, so that the sanitizer sees a read past the end.
                         const std::vector<char> Exact(Data.begin(), Data.end());
                         return LoadBinary(std::as_bytes(std::span(Exact)), Value, Options);
                     },
                     &SaveBinaryFile<FValueRef>, &LoadBinaryFile<const FValueRef&>};

std::string Resealed(std::string Data) {
    if (Data.starts_with(saving::BinaryMagic) && Data.size() >= saving::HeaderSize)
        saving::Seal(Data.data(), Data.size(), Data[6] & 1);
    return Data;
}

TResult<std::string> Described(const std::string& Data) { return DescribeBinary(std::as_bytes(std::span(Data))); }

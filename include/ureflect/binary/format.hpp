// The header, the tags and the numbers of the binary format. docs/binary-format.md specifies them.
#pragma once

#include <span>

#include <ureflect/archive/fault.hpp>
#include <ureflect/binary/checksum.hpp>

namespace ureflect::saving {

static_assert(std::endian::native == std::endian::little,
              "saving copies numbers as they lie, so it needs a little-endian machine");

inline constexpr std::string_view BinaryMagic = "\x89URB";
inline constexpr std::uint16_t BinaryVersion = 1;
inline constexpr std::uint16_t OnlySaveGameFlag = 1;
inline constexpr std::size_t HeaderSize = 24;
inline constexpr std::size_t MaxSchemaName = 4096;
inline constexpr std::size_t MaxEnumerators = 4096;

/// Up to `Bindings`, a tag is also the id of the one type that has it. A file's own types count on from there.
enum class ETag : std::uint8_t {
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float,
    Double,
    Text,
    Reference,
    Any,
    Bindings,
    Enum,
    Struct,
    SparseStruct,
    Array,
    Tuple,
    List,
    Map,
    Optional,
    Shared,
    Variant,
    Named
};

inline constexpr std::size_t BuiltInTypes = static_cast<std::size_t>(ETag::Enum);

enum class EEntryForm : std::uint8_t { Object, OwnedObject, External, Shared, Subobject };

// Both list `bool` and the numbers in one order.
static_assert(static_cast<int>(ETypeKind::Double) - static_cast<int>(ETypeKind::Bool) ==
              static_cast<int>(ETag::Double));
constexpr ETag TagOfNumber(ETypeKind Kind) {
    return static_cast<ETag>(static_cast<int>(Kind) - static_cast<int>(ETypeKind::Bool));
}
constexpr ETypeKind KindOfNumber(ETag Tag) {
    return static_cast<ETypeKind>(static_cast<int>(Tag) + static_cast<int>(ETypeKind::Bool));
}

/// Seven bits a byte, lowest first, in at most ten bytes. Gives the end.
UREFLECT_INLINE char* WriteVarint(char* To, std::uint64_t Value) {
    for (; Value >= 0x80; Value >>= 7) *To++ = static_cast<char>(Value | 0x80);
    *To = static_cast<char>(Value);
    return To + 1;
}

/// Each read gives false if the bytes run out, or aren't what it takes.
struct FByteReader {
    const char* At = nullptr;
    const char* End = nullptr;

    [[nodiscard]] UREFLECT_INLINE std::size_t Left() const { return static_cast<std::size_t>(End - At); }

    /// Null if there aren't so many.
    UREFLECT_INLINE const char* Take(std::size_t Count) {
        return Count <= Left() ? std::exchange(At, At + Count) : nullptr;
    }

    UREFLECT_INLINE bool Varint(std::uint64_t& Out) {
        if (At != End && (*At & 0x80) == 0) [[likely]]
            return Out = static_cast<unsigned char>(*At++), true;
        Out = 0;
        for (unsigned Shift = 0; At != End && (Shift < 63 || (*At & 0xFE) == 0); Shift += 7) {
            Out |= std::uint64_t{static_cast<unsigned char>(*At) & 0x7FU} << Shift;
            if ((*At++ & 0x80) == 0) return true;
        }
        return false;
    }

    /// A number below `Bound`.
    UREFLECT_INLINE bool Index(std::size_t& Out, std::size_t Bound) {
        std::uint64_t Value = 0;
        return Varint(Value) && Value < Bound && (Out = static_cast<std::size_t>(Value), true);
    }

    /// A count of things that each take a byte at least.
    UREFLECT_INLINE bool Count(std::size_t& Out) { return Index(Out, Left()); }

    UREFLECT_INLINE bool Text(std::string_view& Out) {
        std::size_t Length = 0;
        return Count(Length) && Length <= Left() && (Out = {Take(Length), Length}, true);
    }
};

inline std::string_view LettersOf(std::span<const std::byte> Bytes) {
    return {reinterpret_cast<const char*>(Bytes.data()), Bytes.size()};
}

/// The first eight bytes are the seed, so every byte of a file is covered.
inline std::uint64_t ChecksumOfFile(std::string_view File) {
    return Checksum(File.substr(16), LoadAs<std::uint64_t>(File.data()));
}

/// Fills in the header of a file that has room for one.
inline void Seal(char* File, std::size_t Size, std::uint16_t Flags) {
    BinaryMagic.copy(File, BinaryMagic.size());
    StoreAs(File + 4, BinaryVersion);
    StoreAs(File + 6, Flags);
    StoreAs(File + 16, std::uint64_t{Size});
    StoreAs(File + 8, ChecksumOfFile({File, Size}));
}

/// Checks the header, and gives its flags.
inline TResult<std::uint16_t> Unseal(std::string_view File, const FArchiveOptions& Options) {
    if (File.size() > Options.MaxBytes) return TooLarge(Options);
    if (File.empty()) return Fail(EError::BadData, {"the data is empty"});
    if (!BinaryMagic.starts_with(File.substr(0, 4)))
        return Fail(EError::BadData, {"the data is not in ureflect's binary format"});
    if (File.size() < HeaderSize) return Fail(EError::BadData, {"the data is cut short, in its header"});
    const auto Flags = LoadAs<std::uint16_t>(File.data() + 6);
    if (const std::size_t Version = LoadAs<std::uint16_t>(File.data() + 4); Version != BinaryVersion)
        return Fail(EError::BadData, {"the data is in format version ", Version,
                                      ", and this program reads only version ", std::size_t{BinaryVersion}});
    if (const auto Size = static_cast<std::size_t>(LoadAs<std::uint64_t>(File.data() + 16)); Size != File.size())
        return Fail(EError::BadData, {"the data is ", Size > File.size() ? "cut short" : "too long", ": it has ",
                                      File.size(), " bytes, and was saved with ", Size});
    if (LoadAs<std::uint64_t>(File.data() + 8) != ChecksumOfFile(File) || Flags > OnlySaveGameFlag)
        return Fail(EError::BadData, {"the data is damaged: its checksum is wrong"});
    return Flags;
}

} // namespace ureflect::saving

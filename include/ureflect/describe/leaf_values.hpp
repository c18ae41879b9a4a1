// How the simplest values compare, hash and print, for the templates and the run-time types alike.
#pragma once

#include <bit>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include <ureflect/describe/decimal.hpp>
#include <ureflect/describe/name_index.hpp>

namespace ureflect::detail {

template <class T>
UREFLECT_INLINE constexpr int Order(const T& A, const T& B) {
    return A < B ? -1 : (B < A ? 1 : 0);
}

/// Orders reals totally: -0 comes before 0, and every NaN is the same, after everything else.
constexpr std::int64_t RealRank(double Value) {
    const auto Bits = std::bit_cast<std::int64_t>(Value);
    const std::int64_t Size = Bits & INT64_MAX;
    return Size > 0x7FF0000000000000 ? INT64_MAX : (Bits < 0 ? -1 - Size : Size);
}

constexpr std::uint64_t HashText(std::string_view Text) { return MixHash(0, FNameKey(Text).Hash()); }

/// The shared pointers that led to the value at hand. Meeting one again means a cycle.
struct FTrail {
    const void* A;
    const void* B;
    const FTrail* Previous;

    static constexpr bool Holds(const FTrail* Trail, const void* A, const void* B) {
        while (Trail != nullptr && (Trail->A != A || Trail->B != B)) Trail = Trail->Previous;
        return Trail != nullptr;
    }
};

template <class String>
constexpr void AppendInteger(String& Out, std::uint64_t Bits, bool bSigned) {
    char Digits[24]{};
    Out.append(Digits, static_cast<std::size_t>(WriteInteger(Digits, Bits, bSigned) - Digits));
}

/// The fewest digits that read back as the same value, in any locale.
template <class Real>
void AppendReal(std::string& Out, Real Value) {
    const std::int64_t Rank = RealRank(static_cast<double>(Value));
    if (Rank >= 0x7FF0000000000000 || Rank < -0x7FF0000000000000) {
        Out += Rank == INT64_MAX ? "NaN" : (Rank > 0 ? "Infinity" : "-Infinity");
        return;
    }
    char Digits[48];
    Out.append(Digits, static_cast<std::size_t>(std::to_chars(Digits, Digits + sizeof(Digits), Value).ptr - Digits));
}

template <class String>
constexpr void AppendQuoted(String& Out, std::string_view Text) {
    Out += '"';
    for (const char Letter : Text) {
        const auto Code = static_cast<unsigned char>(Letter);
        if (Letter == '"' || Letter == '\\' || Code < ' ') Out += '\\';
        if (Code >= ' ') {
            Out += Letter;
        } else if (Letter == '\n' || Letter == '\r' || Letter == '\t') {
            Out += Letter == '\n' ? 'n' : (Letter == '\r' ? 'r' : 't');
        } else {
            Out += Code < 16 ? "x0" : "x1";
            Out += "0123456789ABCDEF"[Code % 16];
        }
    }
    Out += '"';
}

/// Wraps the text from `Begin` on, which stands for a present value, if it could be read as an absent one.
template <class String>
constexpr void MarkPresent(String& Out, std::size_t Begin) {
    const std::string_view Text(Out.data() + Begin, Out.size() - Begin);
    if (Text != "null" && !Text.starts_with("some(")) return;
    Out.insert(Begin, "some(");
    Out += ')';
}

/// Values whose meaning is known only at run time, such as object pointers. The types layer defines it.
template <class T>
struct TRunTime;

} // namespace ureflect::detail

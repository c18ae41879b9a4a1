// Enumerators as plain data, and their text. Templates and UEnum both work from this.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <ureflect/describe/name_index.hpp>
#include <ureflect/describe/parameter_text.hpp>

namespace ureflect::detail {

/// Every value is kept as 64 bits, sign-extended if the enum is signed.
struct FEnumerators {
    FNameIndex Names;
    const std::uint64_t* Values = nullptr;
    std::size_t Count = 0;
    /// The bits that the underlying type has.
    std::uint64_t Mask = 0;
    bool bSigned = false;
    bool bFlags = false;

    [[nodiscard]] constexpr std::uint64_t Extend(std::uint64_t Bits) const {
        return bSigned && (Bits & ~(Mask >> 1) & Mask) != 0 ? Bits | ~Mask : Bits & Mask;
    }

    /// The first enumerator with this value, or `Count`.
    [[nodiscard]] constexpr std::size_t IndexOf(std::uint64_t Bits) const {
        if (Count != 0 && Bits - Values[0] < Count && Values[Bits - Values[0]] == Bits && bDistinct)
            return Bits - Values[0];
        std::size_t Index = 0;
        while (Index < Count && Values[Index] != Bits) ++Index;
        return Index;
    }

    /// Whether the values rise, so that a value found by its position is the first of its kind.
    bool bDistinct = false;

    static constexpr bool AreRising(const std::uint64_t* Values, std::size_t Count) {
        for (std::size_t I = 1; I < Count; ++I) {
            if (Values[I] - Values[0] <= Values[I - 1] - Values[0]) return false;
        }
        return true;
    }

    /// A name, `A|B` for flags, and a number for whatever has no name.
    template <class String>
    constexpr void Append(String& Out, std::uint64_t Bits) const {
        char Digits[24]{};
        if (const std::size_t Index = IndexOf(Bits); Index < Count) {
            Out += Names.Keys[Index].View();
        } else if (!bFlags || Bits == 0) {
            Out.append(Digits, static_cast<std::size_t>(WriteInteger(Digits, Bits, bSigned) - Digits));
        } else {
            std::uint64_t Rest = Bits & Mask;
            for (std::size_t I = 0; I < Count; ++I) {
                const std::uint64_t Flag = Values[I] & Mask;
                if (Flag == 0 || (Flag & ~Rest) != 0) continue;
                Out += Names.Keys[I].View();
                Rest &= ~Flag;
                if (Rest != 0) Out += '|';
            }
            if (Rest == 0) return;
            Out += "0x";
            Out.append(Digits, static_cast<std::size_t>(WriteDigits(Digits, Rest, 16) - Digits));
        }
    }

    /// Reads what `Append` writes.
    constexpr bool Read(std::string_view Text, std::uint64_t& Out) const {
        Out = 0;
        const char* const End = Text.data() + Text.size();
        for (const char* At = Text.data();; ++At) {
            const char* const Begin = At;
            while (At != End && (*At != '|' || !bFlags)) ++At;
            const std::string_view Word = Trim(Begin, At);
            std::uint64_t Bits = 0;
            if (const std::uint32_t Index = Names.Find(Word); Index != FNameIndex::Missing) {
                Bits = Values[Index];
            } else if (!ReadBits(Word, Bits)) {
                return false;
            }
            Out |= Bits;
            if (At == End) return true;
        }
    }

private:
    constexpr bool ReadBits(std::string_view Word, std::uint64_t& Out) const {
        const bool bNegative = Word.starts_with('-');
        const bool bHex = Word.size() > 2 && Word[0] == '0' && (Word[1] | ' ') == 'x';
        const unsigned Base = bHex ? 16 : 10;
        Word.remove_prefix(bHex ? 2 : (bNegative ? 1 : 0));
        for (const char Letter : Word) {
            const int Lower = Letter | ' ';
            const auto Digit =
                static_cast<unsigned>(IsDigit(Letter) ? Letter - '0' : (Lower >= 'a' ? Lower - 'a' + 10 : 16));
            if (Digit >= Base || Out > (~std::uint64_t{0} - Digit) / Base) return false;
            Out = Out * Base + Digit;
        }
        const std::uint64_t Positive = bSigned && !bHex ? Mask >> 1 : Mask;
        if (Word.empty() || Out > (bNegative ? (bSigned ? Positive + 1 : 0) : Positive)) return false;
        Out = Extend(bNegative ? 0 - Out : Out);
        return true;
    }
};

} // namespace ureflect::detail

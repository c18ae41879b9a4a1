// Decimal text at compile time, where C++20 has no to_chars or from_chars. It serves the numbers in specifiers.
#pragma once

#include <cstdint>

namespace ureflect::detail {

constexpr bool IsDigit(char Letter) { return Letter >= '0' && Letter <= '9'; }

/// Writes the digits of `Value` and returns their end.
constexpr char* WriteDigits(char* Out, std::uint64_t Value, unsigned Base = 10) {
    char* End = Out + 1;
    for (std::uint64_t Rest = Value / Base; Rest != 0; Rest /= Base) ++End;
    for (char* At = End; At != Out; Value /= Base) *--At = "0123456789ABCDEF"[Value % Base];
    return End;
}

constexpr char* WriteInteger(char* Out, std::uint64_t Bits, bool bSigned) {
    if (!bSigned || static_cast<std::int64_t>(Bits) >= 0) return WriteDigits(Out, Bits);
    *Out = '-';
    return WriteDigits(Out + 1, 0 - Bits);
}

constexpr long double TimesPowerOfTen(long double Value, int Exponent) {
    long double Power = 1;
    for (int I = Exponent < 0 ? -Exponent : Exponent; I > 0; --I) Power *= 10;
    return Exponent < 0 ? Value / Power : Value * Power;
}

/// Reads "-12", "0.5", "1e-3" or "0.5f". False when the text is anything else.
constexpr bool ReadDecimal(const char* Text, double& Out) {
    const bool bNegative = *Text == '-';
    if (*Text == '-' || *Text == '+') ++Text;
    if (!IsDigit(Text[*Text == '.' ? 1 : 0])) return false;
    long double Digits = 0;
    int Exponent = 0;
    for (; IsDigit(*Text); ++Text) Digits = Digits * 10 + (*Text - '0');
    if (*Text == '.') {
        for (++Text; IsDigit(*Text); ++Text, --Exponent) Digits = Digits * 10 + (*Text - '0');
    }
    if (*Text == 'e' || *Text == 'E') {
        const int Sign = *++Text == '-' ? -1 : 1;
        if (*Text == '-' || *Text == '+') ++Text;
        if (!IsDigit(*Text)) return false;
        int Written = 0;
        for (; IsDigit(*Text) && Written < 100; ++Text) Written = Written * 10 + (*Text - '0');
        Exponent += Sign * Written;
    }
    if (*Text == 'f') ++Text;
    Out = static_cast<double>(TimesPowerOfTen(bNegative ? -Digits : Digits, Exponent));
    return *Text == '\0';
}

/// Writes the fewest digits that read back as the finite `Value`, in at most 24 letters.
template <class Real>
constexpr void WriteDecimal(char* Out, Real Value) {
    if (Value < 0) *Out++ = '-';
    const long double Size = Value < 0 ? -Value : Value;
    int Leading = 0;
    while (TimesPowerOfTen(1, Leading + 1) <= Size) ++Leading;
    while (Size != 0 && TimesPowerOfTen(1, Leading) > Size) --Leading;

    std::uint64_t Digits = 0;
    int Exponent = Leading + 1;
    do {
        --Exponent;
        Digits = static_cast<std::uint64_t>(TimesPowerOfTen(Size, -Exponent) + 0.5L); // NOLINT(*-incorrect-roundings)
        const long double Back = TimesPowerOfTen(static_cast<long double>(Digits), Exponent);
        if (static_cast<Real>(Back) == static_cast<Real>(Size)) break;
    } while (Leading - Exponent < 16);
    for (; Digits != 0 && Digits % 10 == 0; ++Exponent) Digits /= 10;

    char Text[20]{};
    const int Count = static_cast<int>(WriteDigits(Text, Digits) - Text);
    const int Point = Count + Exponent;
    const bool bPlain = Point > -5 && Point < 17;
    const int Whole = bPlain ? Point : 1;
    for (int I = Whole > 0 ? 0 : Whole - 1; I < Count || I < Whole; ++I) {
        if (I == Whole) *Out++ = '.';
        *Out++ = I >= 0 && I < Count ? Text[I] : '0';
    }
    if (bPlain) return;
    *Out = 'e';
    WriteInteger(Out + 1, static_cast<std::uint64_t>(Point - 1), true);
}

} // namespace ureflect::detail

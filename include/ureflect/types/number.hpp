// Reads and writes numbers by their ETypeKind, and refuses what doesn't fit.
#pragma once

#include <cstdint>
#include <cstring>

#include <ureflect/describe/type_kind.hpp>

namespace ureflect::detail {

// By memcpy, because one kind covers several C++ types, such as long and long long.
template <class T>
UREFLECT_INLINE T LoadAs(const void* Address) {
    T Value;
    std::memcpy(static_cast<void*>(&Value), Address, sizeof(T));
    return Value;
}

template <class T>
UREFLECT_INLINE void StoreAs(void* Address, T Value) {
    std::memcpy(Address, static_cast<const void*>(&Value), sizeof(T));
}

/// Any integer or real, exactly.
struct FNumber {
    enum class EForm : std::uint8_t { Signed, Unsigned, Real };

    EForm Form;
    std::uint64_t Bits;
    double Real;

    static constexpr FNumber Of(std::int64_t Value) { return {EForm::Signed, static_cast<std::uint64_t>(Value), 0}; }
    static constexpr FNumber Of(std::uint64_t Value) { return {EForm::Unsigned, Value, 0}; }
    static constexpr FNumber Of(double Value) { return {EForm::Real, 0, Value}; }
    [[nodiscard]] constexpr bool IsNegative() const {
        return Form == EForm::Signed && static_cast<std::int64_t>(Bits) < 0;
    }
};

UREFLECT_INLINE FNumber LoadNumber(ETypeKind Kind, const void* Address) {
    using enum ETypeKind;
    switch (Kind) {
    case Int8: return FNumber::Of(std::int64_t{LoadAs<std::int8_t>(Address)});
    case Int16: return FNumber::Of(std::int64_t{LoadAs<std::int16_t>(Address)});
    case Int32: return FNumber::Of(std::int64_t{LoadAs<std::int32_t>(Address)});
    case Int64: return FNumber::Of(LoadAs<std::int64_t>(Address));
    case UInt16: return FNumber::Of(std::uint64_t{LoadAs<std::uint16_t>(Address)});
    case UInt32: return FNumber::Of(std::uint64_t{LoadAs<std::uint32_t>(Address)});
    case UInt64: return FNumber::Of(LoadAs<std::uint64_t>(Address));
    case Float: return FNumber::Of(static_cast<double>(LoadAs<float>(Address)));
    case Double: return FNumber::Of(LoadAs<double>(Address));
    default: return FNumber::Of(std::uint64_t{LoadAs<std::uint8_t>(Address)});
    }
}

/// Makes a whole real an integer. False for any other real.
UREFLECT_INLINE bool MakeWhole(FNumber& Number) {
    if (Number.Form != FNumber::EForm::Real) return true;
    const double Real = Number.Real;
    if (!(Real >= -0x1p63 && Real < 0x1p64)) return false; // NOLINT(readability-simplify-boolean-expr): NaN fails too.
    Number = Real < 0 ? FNumber::Of(static_cast<std::int64_t>(Real)) : FNumber::Of(static_cast<std::uint64_t>(Real));
    const double Back =
        Real < 0 ? static_cast<double>(static_cast<std::int64_t>(Number.Bits)) : static_cast<double>(Number.Bits);
    return !(Back < Real) && !(Back > Real);
}

template <class Real>
UREFLECT_INLINE bool StoreReal(void* Address, FNumber Number) {
    constexpr std::uint64_t Exact = std::uint64_t{1} << (sizeof(Real) == 4 ? 24 : 53);
    if (Number.Form == FNumber::EForm::Real) {
        // From halfway past the largest float, rounding would give infinity.
        const double Size = Number.Real < 0 ? -Number.Real : Number.Real;
        if (sizeof(Real) == 4 && Size >= 0x1.ffffffp127 && Size <= 0x1.fffffffffffffp1023) return false;
        return StoreAs(Address, static_cast<Real>(Number.Real)), true;
    }
    const std::uint64_t Size = Number.IsNegative() ? 0 - Number.Bits : Number.Bits;
    if (Size > Exact && Size / (Size & (0 - Size)) > Exact) return false;
    const bool bSigned = Number.Form == FNumber::EForm::Signed;
    return StoreAs(Address, bSigned ? static_cast<Real>(static_cast<std::int64_t>(Number.Bits))
                                    : static_cast<Real>(Number.Bits)),
           true;
}

template <class Integer>
UREFLECT_INLINE bool StoreInteger(void* Address, FNumber Number) {
    if (!MakeWhole(Number)) return false;
    const auto Narrow = static_cast<Integer>(Number.Bits);
    const bool bNegative = std::is_signed_v<Integer> && static_cast<std::int64_t>(Narrow) < 0;
    if (static_cast<std::uint64_t>(Narrow) != Number.Bits || bNegative != Number.IsNegative())
        return false; // NOLINT(*-char-misuse)
    return StoreAs(Address, Narrow), true;
}

/// Stores the number if `Kind` holds it exactly, or if it is a real that rounds to a `float`.
UREFLECT_NOINLINE inline bool StoreNumber(ETypeKind Kind, void* Address, FNumber Number) {
    using enum ETypeKind;
    if (Kind == Float) return StoreReal<float>(Address, Number);
    if (Kind == Double) return StoreReal<double>(Address, Number);
    if (!MakeWhole(Number) || (Kind == Bool && Number.Bits > 1)) return false;
    switch (Kind) {
    case Int8: return StoreInteger<std::int8_t>(Address, Number);
    case Int16: return StoreInteger<std::int16_t>(Address, Number);
    case Int32: return StoreInteger<std::int32_t>(Address, Number);
    case Int64: return StoreInteger<std::int64_t>(Address, Number);
    case UInt16: return StoreInteger<std::uint16_t>(Address, Number);
    case UInt32: return StoreInteger<std::uint32_t>(Address, Number);
    case UInt64: return StoreInteger<std::uint64_t>(Address, Number);
    default: return StoreInteger<std::uint8_t>(Address, Number);
    }
}

template <class T>
concept Numeric = std::is_arithmetic_v<T> && IsNumber(KindOf<T>);

template <Numeric T>
UREFLECT_INLINE bool StoreAsNumber(T& Out, FNumber Value) {
    if constexpr (std::is_integral_v<T>) {
        return StoreInteger<T>(&Out, Value);
    } else {
        return StoreReal<T>(&Out, Value);
    }
}

/// Reads a number of any kind as a `T`, if it fits.
template <Numeric T>
UREFLECT_INLINE bool ConvertNumber(ETypeKind Kind, const void* Address, T& Out) {
    if (Kind == ETypeKind::Float) return StoreAsNumber(Out, LoadNumber(ETypeKind::Float, Address));
    if (Kind == ETypeKind::Int32) return StoreAsNumber(Out, LoadNumber(ETypeKind::Int32, Address));
    return IsNumber(Kind) && StoreAsNumber(Out, LoadNumber(Kind, Address));
}

} // namespace ureflect::detail

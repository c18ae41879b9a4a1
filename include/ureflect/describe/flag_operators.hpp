// The bit operators of an enum with the Flags specifier. They are global, since UENUM may stand in a class, where
// it could not declare them beside the enum.
#pragma once

#include <ureflect/describe/enums.hpp>

#define UREFLECT_FLAG_OPERATOR(Sign)                                                                                \
    template <ureflect::detail::HasFlagOperators E>                                                                 \
    constexpr E operator Sign(E A, E B) {                                                                           \
        return ureflect::detail::EnumFromBits<E>(ureflect::detail::EnumBits(A) Sign ureflect::detail::EnumBits(B)); \
    }                                                                                                               \
    template <ureflect::detail::HasFlagOperators E>                                                                 \
    constexpr E& operator Sign##=(E & A, E B) {                                                                     \
        return A = ::operator Sign(A, B);                                                                           \
    }

UREFLECT_FLAG_OPERATOR(|)
UREFLECT_FLAG_OPERATOR(&)
UREFLECT_FLAG_OPERATOR(^)
#undef UREFLECT_FLAG_OPERATOR

template <ureflect::detail::HasFlagOperators E>
constexpr E operator~(E Value) {
    return ureflect::detail::EnumFromBits<E>(~ureflect::detail::EnumBits(Value));
}

template <ureflect::detail::HasFlagOperators E>
constexpr bool operator!(E Value) {
    return ureflect::detail::EnumBits(Value) == 0;
}

// The compile-time handle for a UPROPERTY.
#pragma once

#include <ureflect/describe/property_checks.hpp>

namespace ureflect {

/// A reflected property of `T`, as `ForEachProperty` passes it. Everything in it is static, and it reaches the member
/// itself, not its `Getter` or `Setter`.
template <class T, int Index>
struct TProperty
    : detail::TAnnotatedAs<detail::TPropertySubject<T, Index>, decltype(detail::FAccess::Field<T, Index>)> {
    static_assert(detail::KeepsPropertyRules<T, Index>);

    /// The type that declares it.
    using Owner = T;
    using Type = typename decltype(detail::FAccess::Field<T, Index>)::Type;

    static constexpr std::string_view Name = detail::ViewOf(detail::FAccess::Field<T, Index>.Name);
    static constexpr bool bBitField = decltype(detail::FAccess::Field<T, Index>)::bBitField;

    /// A reference to the member of `Object`, or a copy of a bit-field.
    template <class Self>
        requires std::is_base_of_v<T, std::remove_cvref_t<Self>> || std::is_same_v<T, std::remove_cvref_t<Self>>
    UREFLECT_INLINE static constexpr decltype(auto) Get(Self&& Object) {
        if constexpr (bBitField) {
            return detail::FAccess::UseBits<T, Index>(detail::TUse<const T>{{}, std::addressof(Object)});
        } else {
            constexpr auto Pointer = detail::FAccess::Field<T, Index>.Pointer;
            return Object.*Pointer;
        }
    }

    /// Assigns to the member, a bit-field included.
    template <class V = Type>
        requires std::is_assignable_v<Type&, V>
    UREFLECT_INLINE static constexpr void Set(T& Object, V&& Value) {
        if constexpr (bBitField) {
            detail::FAccess::UseBits<T, Index>(
                detail::TUse<T, Type>{{}, std::addressof(Object), static_cast<Type>(Value)});
        } else {
            Get(Object) = UREFLECT_FORWARD(Value);
        }
    }
};

} // namespace ureflect

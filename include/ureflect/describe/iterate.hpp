// Iteration with templates.
#pragma once

#include <ureflect/describe/property.hpp>

namespace ureflect {
namespace detail {

template <class Property, class Self, class F>
constexpr void VisitBits(Self& Object, F& Visitor) {
    using V = typename Property::Type;
    if constexpr (std::is_const_v<Self> || std::is_const_v<V>) {
        const V Copy = Property::Get(Object);
        Visitor(Property{}, Copy);
    } else {
        const V Before = Property::Get(Object);
        V Copy = Before;
        Visitor(Property{}, Copy);
        // Only when changed, so that a visitor which reads is not a writer to other threads.
        if (Copy != Before) Property::Set(Object, Copy);
    }
}

template <class T, int Index, class Self, class F>
UREFLECT_INLINE constexpr void VisitValue(Self& Object, F& Visitor) {
    if constexpr (TProperty<T, Index>::bBitField) {
        VisitBits<TProperty<T, Index>>(Object, Visitor);
    } else {
        constexpr auto Pointer = FAccess::Field<T, Index>.Pointer;
        Visitor(TProperty<T, Index>{}, Object.*Pointer);
    }
}

// Arrays, since a fold expression stops at 256 terms on Clang.
template <class T, class Self, class F, class... Base, int... Index>
UREFLECT_INLINE constexpr void VisitValues([[maybe_unused]] Self& Object, [[maybe_unused]] F& Visitor,
                                           TList<Base...> /*Bases*/, TIndices<Index...> /*Own*/) {
    (VisitValues<Base>(Object, Visitor, typename TMembers<Base>::Bases{}, typename TMembers<Base>::Properties{}), ...);
    if constexpr (std::is_same_v<TIndices<decltype(FAccess::Field<T, Index>)::bBitField...>, TIndices<Index * 0 ...>>) {
        // With no bit-field there is no need for a function for each property.
        [[maybe_unused]] const bool Visited[] = {
            true,
            (static_cast<void>(Visitor(TProperty<T, Index>{}, Object.*FAccess::Field<T, Index>.Pointer)), true)...};
    } else {
        [[maybe_unused]] const bool Visited[] = {true, (VisitValue<T, Index>(Object, Visitor), true)...};
    }
}

template <template <class, int> class Handle, class T, class F, int... Index>
UREFLECT_INLINE constexpr void VisitHandles([[maybe_unused]] F& Visitor, TIndices<Index...> /*Own*/) {
    [[maybe_unused]] const bool Visited[] = {true, (static_cast<void>(Visitor(Handle<T, Index>{})), true)...};
}

template <class T, TLiteral Name>
struct TMissingProperty {
    using Label = TMissingProperty;
    static constexpr FCulprit Culprit() { return {"GetProperty", Name.Text, CompilerName<T>}; }
};

template <class T, int... Index>
constexpr int IndexOfProperty(std::string_view Name, TIndices<Index...> /*Own*/) {
    const char* const Names[] = {"", FAccess::Field<T, Index>.Name...};
    const int Indices[] = {-1, Index...};
    for (std::size_t I = 1; I <= sizeof...(Index); ++I) {
        if (Name == Names[I]) return Indices[I];
    }
    return -1;
}

/// The handle, or null.
template <TLiteral Name, class T, class... Rest>
constexpr auto LookUpProperty() {
    constexpr int Index = IndexOfProperty<T>(Name.Text, typename TMembers<T>::Properties{});
    if constexpr (Index >= 0) {
        return TProperty<T, Index>{};
    } else {
        return []<class... Base>(TList<Base...>) {
            if constexpr (sizeof...(Base) + sizeof...(Rest) == 0) {
                return nullptr;
            } else {
                return LookUpProperty<Name, Base..., Rest...>();
            }
        }(typename TMembers<T>::Bases{});
    }
}

/// Stands where a reference to a bit-field would, if there were such a thing.
template <class Property>
struct TBitFieldReference {
    typename Property::Owner& Object;

    constexpr operator typename Property::Type() const { return Property::Get(Object); }
    constexpr const TBitFieldReference& operator=(typename Property::Type Value) const { // NOLINT(*-assign-operator)
        Property::Set(Object, Value);
        return *this;
    }
};

} // namespace detail

/// How many properties `T` has, those of its bases included.
template <detail::Checked T>
inline constexpr std::size_t PropertyCount = detail::CountProperties<std::remove_cvref_t<T>>();

/// Calls `Visitor(Property, Value)` for each property: bases first, in declaration order. A bit-field is passed as a
/// copy, which is written back.
template <detail::Checked T, class F>
UREFLECT_INLINE constexpr void ForEachProperty(T&& Object, F&& Visitor) {
    using Members = detail::TMembers<std::remove_cvref_t<T>>;
    detail::VisitValues<std::remove_cvref_t<T>>(Object, Visitor, typename Members::Bases{},
                                                typename Members::Properties{});
}

/// Calls `Visitor(Property)` for each property of `T`, in the same order.
template <detail::Checked T, class F>
UREFLECT_INLINE constexpr void ForEachProperty(F&& Visitor) {
    detail::ForEachLevel<std::remove_cvref_t<T>>([&]<class Level>(Level*) {
        detail::VisitHandles<TProperty, Level>(Visitor, typename detail::TMembers<Level>::Properties{});
    });
}

/// Calls `Visitor(Function)` for each function and event of `T`: bases first, in declaration order.
template <detail::Checked T, class F>
constexpr void ForEachFunction(F&& Visitor) {
    detail::ForEachLevel<std::remove_cvref_t<T>>([&]<class Level>(Level*) {
        detail::VisitHandles<TFunction, Level>(Visitor, typename detail::TMembers<Level>::Functions{});
    });
}

/// Whether `T` has a property of this name.
template <class T, detail::TLiteral Name>
concept HasProperty =
    Reflected<T> && !std::is_null_pointer_v<decltype(detail::LookUpProperty<Name, std::remove_cvref_t<T>>())>;

/// The handle of the property of `T` with this name.
template <detail::TLiteral Name, detail::Checked T>
constexpr auto GetProperty() {
    using On = detail::TMissingProperty<std::remove_cvref_t<T>, Name>;
    UREFLECT_ERROR_IF((!HasProperty<T, Name>), On,
                      "has no UPROPERTY of the name given to GetProperty; correct the name")
    return detail::LookUpProperty<Name, std::remove_cvref_t<T>>();
}

/// The member of `Object` with this name, to read or to assign to.
template <detail::TLiteral Name, detail::Checked T>
UREFLECT_INLINE constexpr decltype(auto) GetProperty(T& Object) {
    using Property = decltype(GetProperty<Name, T>());
    if constexpr (Property::bBitField && !std::is_const_v<T>) {
        return detail::TBitFieldReference<Property>{Object};
    } else {
        return Property::Get(Object);
    }
}

/// The specifiers of `UCLASS`, `USTRUCT` or `UINTERFACE` on `T` itself, with the same questions as a property has.
template <detail::Checked T>
inline constexpr detail::TAnnotated<detail::TSpecifiedType<T>> TypeSpecifiers{};

} // namespace ureflect

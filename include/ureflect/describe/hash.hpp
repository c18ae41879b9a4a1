// GetTypeHash: deep, over the properties.
#pragma once

#include <ureflect/describe/enum_description.hpp>
#include <ureflect/describe/iterate.hpp>
#include <ureflect/describe/leaf_values.hpp>

namespace ureflect {
namespace detail {

/// `bShared` says that a shared pointer led here. The next one is not followed, which keeps cycles finite.
template <class T>
constexpr std::uint64_t HashOf(const T& Item, bool bShared);

template <class T>
constexpr std::uint64_t HashElements(const T& Value, bool bShared) {
    using Container = TContainer<T>;
    constexpr ETypeKind Kind = KindOf<T>;
    std::uint64_t Hash = 1;
    if constexpr (IsKeyed(Kind)) {
        // A sum, so that the order of the entries doesn't matter.
        Container::ForEach(Value, [&](const auto& Key, const auto& Element) {
            Hash += MixHash(MixHash(1, HashOf(Key, bShared)), Kind == ETypeKind::Map ? HashOf(Element, bShared) : 0);
        });
    } else if constexpr (IsNullable(Kind)) {
        if (!Value) return 0;
        if (Kind != ETypeKind::SharedPtr || !bShared)
            Hash = MixHash(Hash, HashOf(*Value, bShared || Kind == ETypeKind::SharedPtr));
    } else if constexpr (Kind == ETypeKind::Tuple || Kind == ETypeKind::Variant) {
        Container::ForEachIndex([&](auto Index) {
            if constexpr (Kind == ETypeKind::Variant) {
                if (Value.index() != Index) return;
            }
            Hash = MixHash(Hash + Index, HashOf(Container::template Get<Index>(Value), bShared));
        });
    } else {
        Container::ForEach(Value, [&](const typename Container::Element& Element) {
            Hash = MixHash(Hash + 1, HashOf(Element, bShared));
        });
    }
    return Hash;
}

template <class T>
constexpr std::uint64_t HashOf(const T& Item, bool bShared) {
    using enum ETypeKind;
    constexpr ETypeKind Kind = KindOf<T>;
    if constexpr (Kind == Float || Kind == Double) {
        return static_cast<std::uint64_t>(RealRank(static_cast<double>(Item)));
    } else if constexpr (IsBetween(Kind, Bool, Enum)) {
        return static_cast<std::uint64_t>(Item); // NOLINT(bugprone-signed-char-misuse)
    } else if constexpr (Kind == String || Kind == Name) {
        return HashText(Item);
    } else if constexpr (std::is_pointer_v<T>) {
        return Item == nullptr ? 0 : reinterpret_cast<std::uintptr_t>(Item);
    } else if constexpr (HasProperties(Kind)) {
        std::uint64_t Hash = 1;
        ForEachProperty(
            Item, [&](auto /*Property*/, const auto& Member) { Hash = MixHash(Hash + 1, HashOf(Member, bShared)); });
        return Hash;
    } else if constexpr (HasElements(Kind)) {
        return HashElements(Item, bShared);
    } else if constexpr (Kind == Stored) {
        return HashOf<typename TTypeTraits<T>::StoredAs>(TTypeTraits<T>::ToStored(Item), bShared);
    } else if constexpr (Kind != Opaque) {
        return TRunTime<T>::Hash(Item, bShared);
    } else if constexpr (requires { std::hash<T>{}(Item); }) {
        return std::hash<T>{}(Item);
    } else {
        if constexpr (ForgotBody<T>) static_assert(RequireReflected<T>());
        return 0;
    }
}

} // namespace detail

/// A hash that agrees with `Identical`. An opaque value counts through its `std::hash`, or not at all. The result may
/// change between versions and runs, so don't save it.
template <class T>
[[nodiscard]] constexpr std::size_t GetTypeHash(const T& Value) {
    return static_cast<std::size_t>(detail::MixHash(0, detail::HashOf(Value, false)));
}

} // namespace ureflect

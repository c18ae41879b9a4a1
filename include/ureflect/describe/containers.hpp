// One interface over everything that holds other values, whether it looks standard or has a TTypeTraits.
#pragma once

#include <cstddef>
#include <utility>

#include <ureflect/describe/signature.hpp>
#include <ureflect/describe/type_kind.hpp>

namespace ureflect::detail {

/// `Elements` lists the types held: a map's key and value, a tuple's or variant's in order, or the only one.
template <class T, ETypeKind Kind = KindOf<T>>
struct TContainer {
    using Elements = TList<>;
};

template <class T>
struct TContainer<T, ETypeKind::Array> {
    static constexpr std::size_t Extent = [] {
        if constexpr (std::is_array_v<T>) {
            return std::extent_v<T>;
        } else {
            return std::tuple_size<T>::value;
        }
    }();
    using Element = std::remove_reference_t<decltype(std::declval<T&>()[0])>;
    using Elements = TList<Element>;

    static constexpr std::size_t Num(const T& /*Items*/) { return Extent; }
    static constexpr auto& At(auto& Items, std::size_t Index) { return Items[Index]; }
    static constexpr void ForEach(auto& Items, auto&& Visitor) {
        for (auto& Item : Items) Visitor(Item);
    }
};

template <class T>
struct TStandardSequence {
    using Element = typename T::value_type;
    static constexpr bool bIndexed = requires(T& Items) { Items.begin() + 1; };

    static constexpr auto Position(auto& Items, std::size_t Index) {
        if (Index == Num(Items)) return Items.end();
        return std::next(Items.begin(), static_cast<std::ptrdiff_t>(Index));
    }
    static constexpr std::size_t Num(const T& Items) { return static_cast<std::size_t>(Items.size()); }
    static constexpr decltype(auto) At(auto& Items, std::size_t Index) {
        return *std::next(Items.begin(), static_cast<std::ptrdiff_t>(Index));
    }
    static constexpr void Insert(T& Items, std::size_t Index, Element&& Item) {
        Items.insert(Position(Items, Index), UREFLECT_MOVE(Item));
    }
    static constexpr void RemoveAt(T& Items, std::size_t Index) { Items.erase(Position(Items, Index)); }
    static constexpr void Clear(T& Items) { Items.clear(); }
    static constexpr void ForEach(auto& Items, auto&& Visitor) {
        for (auto&& Item : Items) Visitor(Item);
    }
};

template <class T>
struct TCustomSequence : TTypeTraits<T> {
    using Traits = TTypeTraits<T>;
    static constexpr bool bIndexed = true;

    static constexpr decltype(auto) At(const T& Items, std::size_t Index) {
        return Traits::At(const_cast<T&>(Items), Index);
    }
    static constexpr void Clear(T& Items) {
        for (std::size_t Count = Traits::Num(Items); Count > 0; --Count) Traits::RemoveAt(Items, Count - 1);
    }
    static constexpr void ForEach(const T& Items, auto&& Visitor) {
        for (std::size_t I = 0, Count = Traits::Num(Items); I < Count; ++I) Visitor(At(Items, I));
    }
};

template <class T>
    struct TContainer<T, ETypeKind::Sequence> : std::conditional_t < requires {
    typename TTypeTraits<T>::Element;
}, TCustomSequence<T>, TStandardSequence < T >> {
    using Elements = TList<typename TContainer::Element>;
};

/// A set's element is its key, so sets and maps are walked alike: `Visitor(Key, Element)`.
template <class T>
struct TStandardKeyed {
    static constexpr bool bMap = KindOf<T> == ETypeKind::Map;
    static constexpr bool bOrdered = requires { typename T::key_compare; };
    static constexpr bool bRepeatsKeys =
        !requires(T& Items, typename T::value_type&& Item) { Items.insert(UREFLECT_MOVE(Item)).second; };

    static constexpr auto& ElementOf(auto& Entry) {
        if constexpr (bMap) {
            return Entry.second;
        } else {
            return Entry;
        }
    }
    using Key = typename T::key_type;
    using Element = std::remove_reference_t<decltype(ElementOf(std::declval<typename T::value_type&>()))>;

    static constexpr std::size_t Num(const T& Items) { return static_cast<std::size_t>(Items.size()); }
    static constexpr const Element* Find(const T& Items, const Key& Wanted) {
        const auto Found = Items.find(Wanted);
        return Found == Items.end() ? nullptr : std::addressof(ElementOf(*Found));
    }
    template <class... Part>
    static constexpr void Add(T& Items, Part&&... Parts) {
        // Entries that arrive in order, as saved ones do, then need no search.
        if constexpr (bOrdered && requires { Items.emplace_hint(Items.end(), UREFLECT_FORWARD(Parts)...); }) {
            Items.emplace_hint(Items.end(), UREFLECT_FORWARD(Parts)...);
        } else {
            Items.emplace(UREFLECT_FORWARD(Parts)...);
        }
    }
    static constexpr void Remove(T& Items, const Key& Unwanted) { Items.erase(Unwanted); }
    static constexpr void Clear(T& Items) { Items.clear(); }
    static constexpr void ForEach(const T& Items, auto&& Visitor) {
        for (auto&& Entry : Items) {
            if constexpr (bMap) {
                Visitor(Entry.first, Entry.second);
            } else {
                Visitor(Entry, Entry);
            }
        }
    }
};

template <class Traits>
struct TCustomElement {
    using Element = typename Traits::Key;
};

template <class Traits>
    requires requires { typename Traits::Element; }
struct TCustomElement<Traits> {
    using Element = typename Traits::Element;
};

template <class T>
struct TCustomKeyed : TTypeTraits<T> {
    using Traits = TTypeTraits<T>;
    using Key = typename Traits::Key;
    using Element = typename TCustomElement<Traits>::Element;
    static constexpr bool bOrdered = false;
    static constexpr bool bRepeatsKeys = false;

    static constexpr const Element* Find(const T& Items, const Key& Wanted) {
        return Traits::Find(const_cast<T&>(Items), Wanted);
    }
    static constexpr void ForEach(const T& Items, auto&& Visitor) {
        if constexpr (KindOf<T> == ETypeKind::Map) {
            Traits::ForEach(const_cast<T&>(Items), Visitor);
        } else {
            Traits::ForEach(const_cast<T&>(Items), [&](const Key& Item) { Visitor(Item, Item); });
        }
    }
};

template <class T, ETypeKind Kind>
    requires(IsKeyed(Kind))
struct TContainer<T, Kind> : std::conditional_t < requires {
    typename TTypeTraits<T>::Key;
}, TCustomKeyed<T>, TStandardKeyed < T >> {
    using Elements =
        std::conditional_t<Kind == ETypeKind::Map, TList<const typename TContainer::Key, typename TContainer::Element>,
                           TList<const typename TContainer::Key>>;
};

template <class T, ETypeKind Kind>
    requires(IsNullable(Kind))
struct TContainer<T, Kind> {
    using Element = std::remove_reference_t<decltype(*std::declval<T&>())>;
    using Elements = TList<Element>;
};

template <class T>
struct TTypeArguments {
    using List = TList<>;
    static constexpr std::size_t Count = 0;
};

template <template <class...> class Template, class... Argument>
struct TTypeArguments<Template<Argument...>> {
    using List = TList<Argument...>;
    static constexpr std::size_t Count = sizeof...(Argument);
};

template <template <class, auto...> class Template, class Argument, auto First, auto... Rest>
struct TTypeArguments<Template<Argument, First, Rest...>> {
    using List = TList<Argument>;
    static constexpr std::size_t Count = 1;
};

template <class T, ETypeKind Kind>
    requires(Kind == ETypeKind::Tuple || Kind == ETypeKind::Variant)
struct TContainer<T, Kind> {
    using Elements = typename TTypeArguments<T>::List;
    static constexpr std::size_t Extent = TTypeArguments<T>::Count;

    template <std::size_t Index>
    static constexpr auto& Get(auto& Items) {
        using std::get;
        return get<Index>(Items);
    }

    /// Calls `Visitor(Index)`, with a constant, for each element of a tuple or alternative of a variant.
    static constexpr void ForEachIndex([[maybe_unused]] auto&& Visitor) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (Visitor(std::integral_constant<std::size_t, Index>{}), ...);
        }(std::make_index_sequence<Extent>{});
    }
};

template <class T>
struct TContainer<T, ETypeKind::Stored> {
    using Elements = TList<typename TTypeTraits<T>::StoredAs>;
};

} // namespace ureflect::detail

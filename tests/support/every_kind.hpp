// A struct with every kind of value that has a text, and seeded random values for it.
#pragma once

#include <array>
#include <bit>
#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include "hero.hpp"

/// Stored as "#" and its number.
struct FTicket {
    int Number = 0;
};

template <>
struct ureflect::TTypeTraits<FTicket> {
    using StoredAs = std::string;
    static std::string ToStored(const FTicket& Ticket) { return "#" + std::to_string(Ticket.Number); }
    static std::optional<FTicket> FromStored(const std::string& Text) {
        FTicket Ticket;
        const char* const End = Text.data() + Text.size();
        if (!Text.starts_with('#') || std::from_chars(Text.data() + 1, End, Ticket.Number).ptr != End)
            return std::nullopt;
        return Ticket;
    }
};

/// A sequence that looks nothing like a standard one.
template <class T>
struct TPile {
    std::vector<T> Items;
};

template <class T>
struct ureflect::TTypeTraits<TPile<T>> {
    using Element = T;
    static std::size_t Num(const TPile<T>& Pile) { return Pile.Items.size(); }
    static T& At(TPile<T>& Pile, std::size_t Index) { return Pile.Items[Index]; }
    static void Insert(TPile<T>& Pile, std::size_t Index, T&& Item) {
        Pile.Items.insert(Pile.Items.begin() + static_cast<std::ptrdiff_t>(Index), std::move(Item));
    }
    static void RemoveAt(TPile<T>& Pile, std::size_t Index) {
        Pile.Items.erase(Pile.Items.begin() + static_cast<std::ptrdiff_t>(Index));
    }
};

/// Likewise a map.
template <class K, class V>
struct TLookup {
    std::map<K, V> Items;
};

template <class K, class V>
struct ureflect::TTypeTraits<TLookup<K, V>> {
    using Key = K;
    using Element = V;
    static std::size_t Num(const TLookup<K, V>& Table) { return Table.Items.size(); }
    static V* Find(TLookup<K, V>& Table, const K& Wanted) {
        return Table.Items.contains(Wanted) ? &Table.Items.at(Wanted) : nullptr;
    }
    static void Add(TLookup<K, V>& Table, K&& NewKey, V&& Item) {
        Table.Items.emplace(std::move(NewKey), std::move(Item));
    }
    static void Remove(TLookup<K, V>& Table, const K& Unwanted) { Table.Items.erase(Unwanted); }
    static void Clear(TLookup<K, V>& Table) { Table.Items.clear(); }
    static void ForEach(TLookup<K, V>& Table, auto&& Visitor) {
        for (auto& [Own, Item] : Table.Items) Visitor(Own, Item);
    }
};

struct FEveryKind {
    GENERATED_USTRUCT_BODY(FEveryKind)
    UPROPERTY(bool, bFlag) = false;
    UPROPERTY(std::int8_t, Tiny) = 0;
    UPROPERTY(std::uint16_t, Small) = 0;
    UPROPERTY(long long, Big) = 0;
    UPROPERTY(std::uint64_t, Huge) = 0;
    UPROPERTY(int, Bits) : 3 = 0;
    UPROPERTY(float, Single) = 0;
    UPROPERTY(double, Real) = 0;
    UPROPERTY(EMood, Mood) = EMood::Calm;
    UPROPERTY(EStyle, Style) = EStyle::None;
    UPROPERTY(std::string, Text);
    UPROPERTY(FName, Name);
    UPROPERTY(FValue, Any);
    UPROPERTY(FStats, Stats);
    UPROPERTY(int[2][3], Grid) {};
    UPROPERTY((std::array<std::string, 2>), Pair);
    UPROPERTY(std::vector<bool>, Switches);
    UPROPERTY(std::vector<FStats>, History);
    UPROPERTY(std::deque<double>, Queue);
    UPROPERTY(std::list<std::string>, Lines);
    UPROPERTY(std::set<int>, Set);
    UPROPERTY(std::multiset<int>, Bag);
    UPROPERTY(std::unordered_set<FName>, Tags);
    UPROPERTY((std::unordered_map<std::string, std::vector<int>>), Index);
    UPROPERTY((std::unordered_multimap<int, int>), Edges);
    UPROPERTY(std::optional<std::optional<std::string>>, Maybe);
    UPROPERTY((std::pair<int, std::string>), Couple);
    UPROPERTY((std::tuple<bool, float, EMood>), Triple);
    UPROPERTY((std::variant<std::monostate, int, std::string>), Choice);
    UPROPERTY(std::unique_ptr<FStats>, Unique);
    UPROPERTY(std::shared_ptr<int>, Shared);
    UPROPERTY(FTicket, Ticket);
    UPROPERTY(TPile<int>, Pile);
    UPROPERTY((TLookup<std::string, float>), Lookup);
};

inline std::string RandomText(std::mt19937_64& Random) {
    constexpr std::string_view Pieces[] = {
        "a", "null", "some(", "\"", "\\", ",", ")", " ", "\n", std::string_view("\0", 1), "é", ":", "="};
    std::string Text;
    for (std::uint64_t Count = Random() % 4; Count > 0; --Count) Text += Pieces[Random() % std::size(Pieces)];
    return Text;
}

/// Changes `Value` through reflection alone.
inline void Randomize(const FValueRef& Value, std::mt19937_64& Random) { // NOLINT(*-cognitive-complexity)
    const FType& Type = *Value.GetType();
    const ETypeKind Kind = Type.GetKind();
    const auto Fresh = [&](const FType& Of) {
        FValue Made = *FValue::Make(&Of);
        Randomize(Made.Ref(), Random);
        return Made;
    };
    if (Kind == ETypeKind::Bool) {
        *Value.Set(Random() % 2 == 0);
    } else if (Value.GetAddress() == nullptr) {
        *Value.Set(static_cast<int>(Random() % 8) - 4);
    } else if (Type.IsNumber() || Kind == ETypeKind::Enum) {
        const std::uint64_t Bytes = Random() >> (Random() % 2 == 0 ? 0 : 61);
        std::memcpy(Value.GetAddress(), &Bytes, Type.GetSize());
    } else if (Kind == ETypeKind::String || Kind == ETypeKind::Name) {
        *Value.Set(RandomText(Random));
    } else if (Kind == ETypeKind::Value) {
        *Value.Set(Random() % 3 == 0 ? FValue()
                                     : Fresh(Random() % 2 == 0 ? StaticType<FStats>() : StaticType<float>()));
    } else if (Kind == ETypeKind::Stored) {
        *Value.Set("#" + std::to_string(Random() % 100));
    } else if (const UStruct* Struct = Type.AsStruct()) {
        for (const FProperty& Property : Struct->Properties()) Randomize(*Value.Field(Property), Random);
    } else if (Kind == ETypeKind::Array || Kind == ETypeKind::Tuple) {
        Value.ForEach([&](const FValueRef& /*Key*/, const FValueRef& Element) { Randomize(Element, Random); });
    } else if (Kind == ETypeKind::Variant) {
        const std::size_t Index = Random() % Type.ElementTypes().size();
        *Value.Insert(Index, Fresh(Type.ElementTypes()[Index]));
    } else {
        *Value.Clear();
        for (std::uint64_t Count = Random() % 3; Count > 0; --Count) {
            // A key may come up twice, which is refused.
            if (Kind == ETypeKind::Map)
                static_cast<void>(Value.Add(Fresh(*Type.GetKeyType()), Fresh(*Type.GetElementType())));
            if (Kind == ETypeKind::Set) static_cast<void>(Value.Add(Fresh(*Type.GetKeyType())));
            if (Kind != ETypeKind::Map && Kind != ETypeKind::Set) *Value.Insert(0, Fresh(*Type.GetElementType()));
        }
    }
}

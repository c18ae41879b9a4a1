// The specifiers and attributes of one declaration, and the questions that can be asked of them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <ureflect/describe/specifiers.hpp>

namespace ureflect {

/// A view of a declaration's specifiers. Templates and run-time types answer from the same one.
class FSpecifiers {
public:
    constexpr FSpecifiers() = default;
    constexpr FSpecifiers(std::uint64_t InFlags, const FSpecifier* InEntries, std::size_t InCount)
        : Flags(InFlags), Entries(InEntries), Count(InCount) {}

    /// Whether the specifier was written. `ReplicatedUsing` implies `Replicated`.
    [[nodiscard]] constexpr bool Has(FSpecifierKey Key) const { return (Flags & detail::BitOf(Key.Id)) != 0; }

    /// One bit for each specifier that was written, at the position of its `ESpecifier`.
    [[nodiscard]] constexpr std::uint64_t GetFlags() const { return Flags; }

    /// The specifiers that have a value, in the order written. `FormerName` and `Retired` may repeat.
    [[nodiscard]] constexpr const FSpecifier* begin() const { return Entries; }
    [[nodiscard]] constexpr const FSpecifier* end() const { return Entries + Count; }

    /// The value as text: "true" for a specifier that takes none, and empty when it is absent.
    [[nodiscard]] constexpr std::string_view GetMetaData(FSpecifierKey Key) const {
        for (const FSpecifier& Entry : *this) {
            if (Entry.Id == Key.Id) return Entry.GetText();
        }
        return Has(Key) ? "true" : "";
    }

    /// The same by name, which also finds `Meta("Key", "value")`.
    [[nodiscard]] constexpr std::string_view GetMetaData(std::string_view Key) const {
        for (const FSpecifier& Entry : *this) {
            if (Key == (Entry.Id == ESpecifier::Meta ? Entry.Key : detail::RuleOf(Entry.Id).Name)) {
                return Entry.GetText();
            }
        }
        for (int I = 0; I < static_cast<int>(ESpecifier::Meta); ++I) {
            if ((Flags >> I & 1) != 0 && Key == detail::SpecifierRules[I].Name) return "true";
        }
        return "";
    }

    /// The value of `ClampMin`, `Version` and the like, quoted or not.
    template <class Number = double>
    [[nodiscard]] constexpr std::optional<Number> GetNumber(FSpecifierKey Key) const {
        for (const FSpecifier& Entry : *this) {
            if (Entry.Id == Key.Id && Entry.Given != FSpecifier::EValue::Text) return static_cast<Number>(Entry.Number);
        }
        return std::nullopt;
    }

private:
    std::uint64_t Flags = 0;
    const FSpecifier* Entries = nullptr;
    std::size_t Count = 0;
};

namespace detail {

struct FNoAttributes {};

template <class First, class Rest>
struct TAttributes {
    First Value;
    Rest Others;
};

/// What collecting learns that the entries don't show.
struct FSpecifierFlags {
    std::uint64_t Flags = 0;
    std::uint64_t Bare = 0;
    std::uint64_t Repeated = 0;
    bool bStray = false;

    constexpr void Mark(ESpecifier Id) {
        Repeated |= Flags & BitOf(Id);
        Flags |= BitOf(Id);
    }
    constexpr void Add(FSpecifierKey Key, FSpecifier*& /*Next*/) {
        Mark(Key.Id);
        Bare |= BitOf(Key.Id);
    }
    constexpr void Add(FSpecifier Entry, FSpecifier*& Next) {
        Mark(Entry.Id);
        if (Entry.Given == FSpecifier::EValue::Nothing) Bare |= BitOf(Entry.Id);
        if (Entry.Given == FSpecifier::EValue::Text && RuleOf(Entry.Id).Takes == ETakes::Number &&
            ReadDecimal(Entry.Text, Entry.Number)) {
            Entry.Given = FSpecifier::EValue::Number;
        }
        if (RuleOf(Entry.Id).Takes == ETakes::Switch && (Entry.GetText()[0] | ' ') == 'f') Flags &= ~BitOf(Entry.Id);
        *Next++ = Entry;
    }
    template <std::size_t Count>
    constexpr void Add(const TSpecifierGroup<Count>& Group, FSpecifier*& Next) {
        for (const FSpecifier& Entry : Group.Entries) Add(Entry, Next);
    }
    template <class Attribute>
    constexpr void Add(const Attribute& /*Value*/, FSpecifier*& /*Next*/) {
        bStray |= !(std::is_class_v<Attribute> || std::is_enum_v<Attribute>) || std::is_same_v<Attribute, ECondition>;
    }
};

template <std::size_t Count, class AttributeList>
struct TSpecifierList : FSpecifierFlags {
    FSpecifier Entries[Count == 0 ? 1 : Count];
    AttributeList Attributes;

    [[nodiscard]] constexpr FSpecifiers View() const {
        const std::uint64_t Implied =
            (Flags & BitOf(ESpecifier::ReplicatedUsing)) != 0 ? BitOf(ESpecifier::Replicated) : 0;
        return {Flags | Implied, Count == 0 ? nullptr : Entries, Count};
    }
};

struct FNoSpecifiers {
    static constexpr std::uint64_t Flags = 0;
    static constexpr FNoAttributes Attributes{};
    static constexpr FSpecifiers View() { return {}; }
};

/// How many entries a specifier adds, or -1 for an attribute.
template <class T>
inline constexpr int EntryCount = -1;
template <>
inline constexpr int EntryCount<FSpecifierKey> = 0;
template <>
inline constexpr int EntryCount<FSpecifier> = 1;
template <std::size_t Count>
inline constexpr int EntryCount<TSpecifierGroup<Count>> = static_cast<int>(Count);

constexpr FNoAttributes CollectAttributes() { return {}; }

template <class First, class... Rest>
constexpr auto CollectAttributes(const First& Item, const Rest&... Others) {
    if constexpr (EntryCount<First> < 0 && !std::is_array_v<First>) {
        return TAttributes<First, decltype(CollectAttributes(Others...))>{Item, CollectAttributes(Others...)};
    } else {
        return CollectAttributes(Others...);
    }
}

template <class... Item>
constexpr auto Collect(const Item&... Items) {
    constexpr auto Count =
        (std::size_t{0} + ... + static_cast<std::size_t>(EntryCount<Item> > 0 ? EntryCount<Item> : 0));
    TSpecifierList<Count, decltype(CollectAttributes(Items...))> List{{}, {}, CollectAttributes(Items...)};
    [[maybe_unused]] FSpecifier* Next = List.Entries;
    (List.Add(Items, Next), ...);
    return List;
}

template <class Wanted, class List>
constexpr std::optional<Wanted> FindAttribute(const List& Attributes) {
    if constexpr (std::is_same_v<List, FNoAttributes>) {
        return std::nullopt;
    } else if constexpr (std::is_same_v<decltype(List::Value), Wanted>) {
        return Attributes.Value;
    } else {
        return FindAttribute<Wanted>(Attributes.Others);
    }
}

/// The static questions that every compile-time handle answers. `Subject::List` holds its specifiers.
template <class Subject>
struct TAnnotated {
    /// Whether the specifier was written. Usable in `if constexpr`.
    static constexpr bool Has(FSpecifierKey Key) { return Subject::List.View().Has(Key); }
    /// A specifier's value as text, empty when absent.
    static constexpr std::string_view GetMetaData(std::string_view Key) {
        return Subject::List.View().GetMetaData(Key);
    }
    static constexpr std::string_view GetMetaData(FSpecifierKey Key) { return Subject::List.View().GetMetaData(Key); }
    /// The value of `ClampMin` and the like.
    static constexpr auto GetNumber(FSpecifierKey Key) { return Subject::List.View().GetNumber(Key); }
    /// All the specifiers.
    static constexpr FSpecifiers GetSpecifiers() { return Subject::List.View(); }
};

struct FUnspecified {
    static constexpr FNoSpecifiers List{};
};

/// Members with no specifiers share one instantiation.
template <class Subject, class Description>
using TAnnotatedAs =
    TAnnotated<std::conditional_t<std::is_same_v<decltype(Description::List), FNoSpecifiers>, FUnspecified, Subject>>;

} // namespace detail

/// The first attribute of type `Attribute` on a property, function or type.
template <class Attribute, class Subject>
constexpr std::optional<Attribute> GetAttribute(detail::TAnnotated<Subject> /*Handle*/) {
    return detail::FindAttribute<Attribute>(Subject::List.Attributes);
}

} // namespace ureflect

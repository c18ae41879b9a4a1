// ToString: any value as the text that ImportText reads.
#pragma once

#include <string>

#include <ureflect/describe/compare.hpp>
#include <ureflect/describe/enums.hpp>

namespace ureflect {
namespace detail {

template <class T>
constexpr void AppendValue(std::string& Out, const T& Item, const FTrail* Trail);

template <class T>
constexpr void AppendRange(std::string& Out, const T& Value, const FTrail* Trail) {
    using Container = TContainer<T>;
    const char* Separator = "";
    Out += IsKeyed(KindOf<T>) ? '{' : '[';
    if constexpr (IsKeyed(KindOf<T>)) {
        const auto AppendEntry = [&](const auto& Key, [[maybe_unused]] const auto& Element) {
            AppendValue(Out += detail::Exchange(Separator, ", "), Key, Trail);
            if constexpr (KindOf<T> == ETypeKind::Map) AppendValue(Out += ": ", Element, Trail);
        };
        if constexpr (Container::bOrdered || KindOf<typename Container::Key> == ETypeKind::Opaque) {
            Container::ForEach(Value, AppendEntry);
        } else {
            TBuffer<TEntryOf<T>> Entries;
            ListEntries<TTypeSubject<T>>(Value, Entries, Trail);
            for (const TEntryOf<T>& Entry : Entries) AppendEntry(*Entry.Key, *Entry.Element);
        }
    } else {
        Container::ForEach(Value, [&](const typename Container::Element& Element) {
            AppendValue(Out += detail::Exchange(Separator, ", "), Element, Trail);
        });
    }
    Out += IsKeyed(KindOf<T>) ? '}' : ']';
}

template <class T>
constexpr void AppendParts(std::string& Out, const T& Value, const FTrail* Trail) {
    using Container = TContainer<T>;
    if constexpr (KindOf<T> == ETypeKind::Variant) AppendInteger(Out, Value.index(), true);
    Out += '(';
    Container::ForEachIndex([&](auto Index) {
        if constexpr (KindOf<T> == ETypeKind::Variant) {
            if (Value.index() != Index) return;
        } else if (Index != 0) {
            Out += ", ";
        }
        AppendValue(Out, Container::template Get<Index>(Value), Trail);
    });
    Out += ')';
}

template <class T>
constexpr void AppendNullable(std::string& Out, const T& Value, const FTrail* Trail) {
    using Element = std::remove_cv_t<typename TContainer<T>::Element>;
    const FTrail Step{Value ? std::addressof(*Value) : nullptr, nullptr, Trail};
    const bool bShared = KindOf<T> == ETypeKind::SharedPtr;
    if (!Value || (bShared && FTrail::Holds(Trail, Step.A, nullptr))) {
        Out += Value ? "<cycle>" : "null";
    } else if constexpr (IsObjectOrInterface(KindOf<Element>)) {
        TRunTime<T>::Append(Out, Value, Trail);
    } else {
        const std::size_t Begin = Out.size();
        AppendValue(Out, *Value, bShared ? &Step : Trail);
        MarkPresent(Out, Begin);
    }
}

template <class T>
constexpr void AppendValue(std::string& Out, const T& Item, const FTrail* Trail) { // NOLINT(*-cognitive-complexity)
    using enum ETypeKind;
    constexpr ETypeKind Kind = KindOf<T>;
    if constexpr (Kind == Bool) {
        Out += Item ? "true" : "false";
    } else if constexpr (IsInteger(Kind)) {
        AppendInteger(Out, static_cast<std::uint64_t>(Item), std::is_signed_v<T>); // NOLINT(*-signed-char-misuse)
    } else if constexpr (std::is_floating_point_v<T>) {
        AppendReal(Out, Item);
    } else if constexpr (ReflectedEnum<T>) {
        EnumeratorsOf<T>.Append(Out, EnumBits(Item));
    } else if constexpr (Kind == Enum) {
        AppendInteger(Out, EnumBits(Item), std::is_signed_v<std::underlying_type_t<T>>);
    } else if constexpr (Kind == String || Kind == Name || std::is_same_v<T, std::string_view>) {
        AppendQuoted(Out, Item);
    } else if constexpr (HasProperties(Kind)) {
        const char* Separator = "";
        Out += '(';
        ForEachProperty(Item, [&](auto Property, const auto& Member) {
            AppendValue(((Out += detail::Exchange(Separator, ", ")) += Property.Name) += '=', Member, Trail);
        });
        Out += ')';
    } else if constexpr (IsBetween(Kind, Array, Map)) {
        AppendRange(Out, Item, Trail);
    } else if constexpr (Kind == Tuple || Kind == Variant) {
        AppendParts(Out, Item, Trail);
    } else if constexpr (IsNullable(Kind)) {
        AppendNullable(Out, Item, Trail);
    } else if constexpr (Kind == Stored) {
        AppendValue<typename TTypeTraits<T>::StoredAs>(Out, TTypeTraits<T>::ToStored(Item), Trail);
    } else if constexpr (Kind == Opaque) {
        if constexpr (ForgotBody<T>) static_assert(RequireReflected<T>());
        Out += "<opaque>";
    } else {
        TRunTime<T>::Append(Out, Item, Trail);
    }
}

} // namespace detail

/// The value as text, such as `(Score=1.5, Kills={"orc": 2})`. A string is quoted only inside another value. It runs at
/// compile time for values with no floating-point number or object pointer in them.
template <class T>
[[nodiscard]] constexpr std::string ToString(const T& Value) {
    constexpr ETypeKind Kind = detail::KindOf<T>;
    std::string Out;
    if constexpr (Kind == ETypeKind::String || Kind == ETypeKind::Name || std::is_same_v<T, std::string_view>) {
        Out += std::string_view(Value);
    } else if constexpr (Kind == ETypeKind::Stored) {
        return ToString<typename TTypeTraits<T>::StoredAs>(TTypeTraits<T>::ToStored(Value));
    } else {
        detail::AppendValue(Out, Value, nullptr);
    }
    return Out;
}

} // namespace ureflect

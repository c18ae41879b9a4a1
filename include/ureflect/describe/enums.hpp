// The compile-time enum helpers.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <ureflect/describe/enum_description.hpp>

namespace ureflect {

/// An enum declared with `UENUM` or named in `UREFLECT_ENUM`.
template <class E>
concept ReflectedEnum = __is_enum(E) && requires { DescriptionOf(detail::TEnumTag<std::remove_cv_t<E>>{}); };

/// A reflected enum with the `Flags` specifier.
template <class E>
concept FlagsEnum = ReflectedEnum<E> && detail::TAnnotated<detail::TEnumSubject<E>>::Has(spec::Flags);

namespace detail {

template <class E>
constexpr bool RequireEnum() {
    UREFLECT_ERROR_IF(!ReflectedEnum<E>, TTypeSubject<E>,
                      "is not a reflected enum; declare it with UENUM, or list its "
                      "enumerators in UREFLECT_ENUM")
    if constexpr (ReflectedEnum<E>) {
        UREFLECT_ERROR_IF(
            TEnumData<E>::Arrays.bStrayMeta, TEnumSubject<E>,
            "has a UMETA that follows no enumerator; write one UMETA after the enumerator, before its comma")
    }
    return ReflectedEnum<E>;
}

template <class E>
concept CheckedEnum = RequireEnum<E>();

template <class T, std::size_t Count>
struct TConstants {
    T Items[Count + 1];

    // GCC 12 can't read, as a constant, an element of a class type that only `{}` initialized.
    constexpr TConstants() {
        for (T& Item : Items) Item = T();
    }
};

template <class E>
inline constexpr auto EnumKeys = [] {
    TConstants<FNameKey, TEnumData<E>::Count> Keys;
    for (std::size_t I = 0; I < TEnumData<E>::Count; ++I)
        Keys.Items[I] = FNameKey(LeadingName(TEnumData<E>::Arrays.Texts[I]));
    return Keys;
}();

template <class E, class As>
inline constexpr auto EnumValuesAs = [] {
    TConstants<As, TEnumData<E>::Count> Values;
    for (std::size_t I = 0; I < TEnumData<E>::Count; ++I) {
        Values.Items[I] = static_cast<As>(EnumFromBits<E>(TEnumData<E>::Arrays.Values[I]));
    }
    return Values;
}();

template <class E>
inline constexpr auto EnumSlots = [] {
    constexpr std::size_t Count = TEnumData<E>::Count;
    struct {
        std::uint32_t Table[std::size_t{1} << FNameIndex::BitsFor(Count)]{};
        std::uint64_t Multiplier = 0;
    } Result;
    FNameIndex Index;
    Index.Build(EnumKeys<E>.Items, Count, Result.Table, Count <= 128 ? 8 : 1);
    Result.Multiplier = Index.Multiplier;
    return Result;
}();

template <class E>
inline constexpr FEnumerators EnumeratorsOf = {
    .Names = {EnumKeys<E>.Items, EnumSlots<E>.Table, EnumSlots<E>.Multiplier,
              64 - FNameIndex::BitsFor(TEnumData<E>::Count)},
    .Values = EnumValuesAs<E, std::uint64_t>.Items,
    .Count = TEnumData<E>::Count,
    .Mask = ~std::uint64_t{0} >> (64 - 8 * sizeof(E)),
    .bSigned = std::is_signed_v<std::underlying_type_t<E>>,
    .bFlags = FlagsEnum<E>,
    .bDistinct = FEnumerators::AreRising(TEnumData<E>::Arrays.Values, TEnumData<E>::Count)};

/// Names by value: a plain array when the values count up by one, and a hash table otherwise.
template <class E>
struct TNamesByValue {
    static constexpr std::size_t Count = TEnumData<E>::Count;
    static constexpr std::uint64_t First = TEnumData<E>::Arrays.Values[0];
    static constexpr bool bDense =
        FEnumerators::AreRising(TEnumData<E>::Arrays.Values, Count) &&
        (Count == 0 || TEnumData<E>::Arrays.Values[Count == 0 ? 0 : Count - 1] - First == Count - 1);
    static constexpr unsigned Bits = FNameIndex::BitsFor(Count);

    struct FSlot {
        std::uint64_t Value = 0;
        std::string_view Name{};
    };
    static constexpr std::size_t SlotOf(const FSlot* Slots, std::uint64_t Value) {
        std::size_t Slot = MixHash(0, Value) * GoldenRatio >> (64 - Bits);
        while (Slots[Slot].Value != Value && !Slots[Slot].Name.empty()) Slot = (Slot + 1) % (std::size_t{1} << Bits);
        return Slot;
    }
    static constexpr auto Table = [] {
        TConstants<std::conditional_t<bDense, std::string_view, FSlot>, bDense ? Count : std::size_t{1} << Bits> Result;
        for (std::size_t I = Count; I-- > 0;) {
            const std::uint64_t Value = TEnumData<E>::Arrays.Values[I];
            if constexpr (bDense) {
                Result.Items[I] = LeadingName(TEnumData<E>::Arrays.Texts[I]);
            } else {
                Result.Items[SlotOf(Result.Items, Value)] = {Value, LeadingName(TEnumData<E>::Arrays.Texts[I])};
            }
        }
        return Result;
    }();
};

template <class E, std::size_t... Index>
constexpr auto MakeEnumeratorSpecifiers(std::index_sequence<Index...> /*Metas*/) {
    [[maybe_unused]] constexpr bool Checks[] = {true,
                                                CheckSpecifiers<TEnumeratorSubject<E, Index + 1>, OnEnumerator>()...};
    const FSpecifiers Lists[] = {{}, TEnumeratorSubject<E, Index + 1>::List.View()...};
    TConstants<FSpecifiers, TEnumData<E>::Count> Result;
    for (std::size_t I = 1; I <= sizeof...(Index); ++I) Result.Items[TEnumData<E>::Arrays.MetaOwners[I]] = Lists[I];
    return Result;
}

template <class E>
inline constexpr auto EnumeratorSpecifiersOf =
    MakeEnumeratorSpecifiers<E>(std::make_index_sequence<TEnumData<E>::Metas.Count - 1>{});

} // namespace detail

/// Every enumerator of `E` in declaration order, `Hidden` ones and repeated values included.
template <detail::CheckedEnum E>
inline constexpr std::span<const E, detail::TEnumData<E>::Count> EnumValues{detail::EnumValuesAs<E, E>.Items,
                                                                            detail::TEnumData<E>::Count};

/// The specifiers of the enum itself, with the same questions as a property has.
template <detail::CheckedEnum E>
inline constexpr detail::TAnnotated<detail::TEnumSubject<E>> EnumSpecifiers{};

/// The name of the first enumerator with this value, or empty. `ToString` also spells out flags and numbers.
template <detail::CheckedEnum E>
UREFLECT_INLINE constexpr std::string_view EnumToString(E Value) {
    using Names = detail::TNamesByValue<E>;
    const std::uint64_t Bits = detail::EnumBits(Value);
    if constexpr (Names::bDense) {
        return Bits - Names::First < Names::Count ? Names::Table.Items[Bits - Names::First] : std::string_view();
    } else {
        return Names::Table.Items[Names::SlotOf(Names::Table.Items, Bits)].Name;
    }
}

/// The enumerator with this name. For flags, whatever `ToString` gives, such as `A|B`.
template <detail::CheckedEnum E>
UREFLECT_INLINE constexpr std::optional<E> EnumFromString(std::string_view Name) {
    const detail::FNameIndex& Names = detail::EnumeratorsOf<E>.Names;
    if (const std::uint32_t Index = Names.Find(Name); Index != detail::FNameIndex::Missing)
        return detail::EnumValuesAs<E, E>.Items[Index];
    if constexpr (FlagsEnum<E>) {
        if (std::uint64_t Bits = 0; detail::EnumeratorsOf<E>.Read(Name, Bits)) return detail::EnumFromBits<E>(Bits);
    }
    return std::nullopt;
}

/// The `UMETA` of the first enumerator with this value.
template <detail::CheckedEnum E>
constexpr FSpecifiers EnumMetaData(E Value) {
    return detail::EnumeratorSpecifiersOf<E>.Items[detail::EnumeratorsOf<E>.IndexOf(detail::EnumBits(Value))];
}

/// Whether `Value` has at least one of the bits of `Flags`.
template <detail::CheckedEnum E>
constexpr bool EnumHasAnyFlags(E Value, E Flags) {
    UREFLECT_ERROR_IF(!FlagsEnum<E>, detail::TEnumSubject<E>, "is not a set of bits; add the Flags specifier")
    return (detail::EnumBits(Value) & detail::EnumBits(Flags)) != 0;
}

/// Whether `Value` has every bit of `Flags`.
template <detail::CheckedEnum E>
constexpr bool EnumHasAllFlags(E Value, E Flags) {
    UREFLECT_ERROR_IF(!FlagsEnum<E>, detail::TEnumSubject<E>, "is not a set of bits; add the Flags specifier")
    return (~detail::EnumBits(Value) & detail::EnumBits(Flags)) == 0;
}

} // namespace ureflect

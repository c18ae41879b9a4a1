// UEnum: an enum at run time.
#pragma once

#include <ureflect/describe/enum_text.hpp>
#include <ureflect/types/type.hpp>

namespace ureflect {

/// One named value of a `UEnum`, with its `UMETA`.
class FEnumerator : public FAnnotated {
public:
    [[nodiscard]] std::string_view GetName() const { return Name; }
    /// For an unsigned 64-bit enum, cast this to `std::uint64_t`.
    [[nodiscard]] std::int64_t GetValue() const { return Value; }

private:
    friend detail::FLinker;
    std::string_view Name;
    std::int64_t Value = 0;
};

/// An enum. One that isn't reflected has no enumerators, and its values are plain numbers.
class UEnum : public FType {
public:
    /// In declaration order, `Hidden` ones and repeated values included.
    [[nodiscard]] TRefRange<FEnumerator> Enumerators() const { return All; }
    [[nodiscard]] bool IsFlags() const { return Data.bFlags; }

    /// The enumerator with this name, or null.
    [[nodiscard]] const FEnumerator* FindByName(std::string_view Wanted) const {
        const std::uint32_t Index = Data.Names.Find(Wanted);
        return Index != detail::FNameIndex::Missing ? &All[Index] : nullptr;
    }

    /// The first enumerator with this value, or null.
    [[nodiscard]] const FEnumerator* FindByValue(std::int64_t Wanted) const {
        const std::size_t Index = Data.IndexOf(static_cast<std::uint64_t>(Wanted));
        return Index < Data.Count ? &All[Index] : nullptr;
    }

    /// A name, `A|B` for flags, and a number for whatever has no name.
    [[nodiscard]] std::string ValueToString(std::int64_t Value) const {
        std::string Text;
        Data.Append(Text, static_cast<std::uint64_t>(Value));
        return Text;
    }

    /// Reads what `ValueToString` writes.
    template <class Integer = std::int64_t>
    TResult<Integer> ValueFromString(std::string_view Text) const {
        if (std::uint64_t Bits = 0; Data.Read(Text, Bits)) return static_cast<Integer>(Bits);
        std::string Names;
        for (std::size_t I = 0; I < Data.Count && I < 12; ++I)
            detail::AppendParts(Names, {I == 0 ? "; it has " : ", ", All[I].GetName()});
        return Fail(EError::NotFound,
                    {GetName(), " has no value \"", Text, "\"", Names, Data.Count > 12 ? " and more" : ""});
    }

private:
    friend detail::FLinker;
    detail::FEnumerators Data;
    TRefRange<FEnumerator> All;
};

inline const UEnum* FType::AsEnum() const {
    return Kind == ETypeKind::Enum ? static_cast<const UEnum*>(this) : nullptr;
}

} // namespace ureflect

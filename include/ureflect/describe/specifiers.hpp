// The specifiers: which there are, where each may stand, and what value it takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <ureflect/describe/decimal.hpp>

// clang-format off
#define UREFLECT_SPECIFIERS(X)                                                                                        \
    X(Category, OnAnything, Text) X(DisplayName, OnAnything, Text) X(ToolTip, OnAnything, Text)                       \
    X(FormerName, OnAnything, Texts)                                                                                  \
    X(EditAnywhere, OnProperty, Nothing) X(EditDefaultsOnly, OnProperty, Nothing)                                     \
    X(EditInstanceOnly, OnProperty, Nothing) X(VisibleAnywhere, OnProperty, Nothing)                                  \
    X(VisibleDefaultsOnly, OnProperty, Nothing) X(VisibleInstanceOnly, OnProperty, Nothing)                           \
    X(BlueprintReadOnly, OnProperty, Nothing) X(BlueprintReadWrite, OnProperty, Nothing)                              \
    X(BlueprintAssignable, OnProperty, Nothing)                                                                       \
    X(Transient, OnProperty, Nothing) X(DuplicateTransient, OnProperty, Nothing) X(SaveGame, OnProperty, Nothing)     \
    X(Config, OnProperty | OnClass, TextOnTypes) X(Instanced, OnProperty, Nothing)                                    \
    X(Replicated, OnProperty, Nothing) X(ReplicatedUsing, OnProperty, Text) X(Condition, OnProperty, Condition)       \
    X(Getter, OnProperty, Text) X(Setter, OnProperty, Text)                                                           \
    X(ClampMin, OnProperty, Number) X(ClampMax, OnProperty, Number)                                                   \
    X(UIMin, OnProperty, Number) X(UIMax, OnProperty, Number)                                                         \
    X(Units, OnProperty, Text) X(EditCondition, OnProperty, Text) X(AllowPrivateAccess, OnProperty, Switch)           \
    X(BlueprintCallable, OnCallable, Nothing) X(BlueprintPure, OnCallable, Nothing)                                   \
    X(CallInEditor, OnCallable, Nothing) X(Exec, OnCallable, Nothing)                                                 \
    X(BlueprintNativeEvent, OnEvent, Nothing) X(BlueprintImplementableEvent, OnEvent, Nothing)                        \
    X(Server, OnEvent, Nothing) X(Client, OnEvent, Nothing) X(NetMulticast, OnEvent, Nothing)                         \
    X(Reliable, OnEvent, Nothing) X(Unreliable, OnEvent, Nothing) X(WithValidation, OnEvent, Nothing)                 \
    X(Abstract, OnType, Nothing) X(Blueprintable, OnType, Nothing) X(BlueprintType, OnType, Nothing)                  \
    X(Within, OnClass, Text) X(Deprecated, OnType, Nothing) X(Asset, OnClass, Nothing)                                \
    X(TypeName, OnType, Text) X(Retired, OnType, Texts) X(Version, OnType, Number) X(Flags, OnEnum, Nothing)          \
    X(Hidden, OnEnumerator, Nothing)
// clang-format on

namespace ureflect {

/// Names a specifier. `Meta` stands for every `Meta("Key", "value")`.
enum class ESpecifier : std::uint8_t {
#define UREFLECT_ENTRY(Name, Places, Takes) Name,
    UREFLECT_SPECIFIERS(UREFLECT_ENTRY)
#undef UREFLECT_ENTRY
        Meta
};

/// Which clients a replicated property goes to.
enum class ECondition : std::uint8_t { None, OwnerOnly, SkipOwner, InitialOnly };

/// A specifier with its value, as in `Category = "Stats"`.
struct FSpecifier {
    enum class EValue : std::uint8_t { Nothing, Text, Number, Switch, Condition };

    ESpecifier Id = ESpecifier::Meta;
    EValue Given = EValue::Nothing;
    char Digits[30]{};
    const char* Key = nullptr;
    const char* Text = nullptr;
    double Number = 0;

    /// The value as text, whatever it was written as.
    [[nodiscard]] constexpr const char* GetText() const { return Text != nullptr ? Text : Digits; }
};

/// The type of the constants in `spec`. Assigning to one makes an `FSpecifier`.
struct FSpecifierKey {
    ESpecifier Id;

    // NOLINTBEGIN(misc-unconventional-assign-operator)
    constexpr FSpecifier operator=(const char* Text) const {
        return {.Id = Id, .Given = FSpecifier::EValue::Text, .Text = Text};
    }
    constexpr FSpecifier operator=(ECondition Value) const {
        constexpr const char* Names[] = {"COND_None", "COND_OwnerOnly", "COND_SkipOwner", "COND_InitialOnly"};
        const int Index = static_cast<int>(Value);
        return {.Id = Id, .Given = FSpecifier::EValue::Condition, .Text = Names[Index], .Number = 1.0 * Index};
    }
    template <class E>
        requires std::is_enum_v<E> && std::is_convertible_v<E, int>
    constexpr FSpecifier operator=(E Value) const {
        return *this = +Value;
    }
    template <class T>
        requires std::is_arithmetic_v<T>
    constexpr FSpecifier operator=(T Value) const {
        FSpecifier Result{.Id = Id, .Given = FSpecifier::EValue::Number, .Number = static_cast<double>(Value)};
        if constexpr (std::is_same_v<T, bool>) {
            Result.Given = FSpecifier::EValue::Switch;
            Result.Text = Value ? "true" : "false";
        } else if constexpr (std::is_integral_v<T>) {
            detail::WriteInteger(Result.Digits, static_cast<std::uint64_t>(Value), std::is_signed_v<T>);
        } else if (Value > 1.7976931348623157e308L || Value < -1.7976931348623157e308L) {
            Result.Text = Value > 0 ? "Infinity" : "-Infinity";
        } else {
            detail::WriteDecimal(Result.Digits, Value);
        }
        return Result;
    }
    // NOLINTEND(misc-unconventional-assign-operator)

    constexpr operator FSpecifier() const { return {.Id = Id, .Text = "true"}; }
};

namespace detail {

enum EPlace : std::uint8_t {
    OnProperty = 1,
    OnFunction = 2,
    OnEvent = 4,
    OnStruct = 8,
    OnClass = 16,
    OnInterface = 32,
    OnEnum = 64,
    OnEnumerator = 128,
    OnCallable = OnFunction | OnEvent,
    OnType = OnStruct | OnClass | OnInterface | OnEnum,
    OnAnything = 255
};

enum class ETakes : std::uint8_t { Nothing, Text, Texts, TextOnTypes, Number, Switch, Condition };

struct FSpecifierRule {
    char Name[28]; // Inline, so that the table needs no relocations.
    std::uint8_t Places;
    ETakes Takes;
};

inline constexpr FSpecifierRule SpecifierRules[] = {
#define UREFLECT_ENTRY(Name, Places, Takes) {#Name, Places, ETakes::Takes},
    UREFLECT_SPECIFIERS(UREFLECT_ENTRY){"Meta", OnAnything, ETakes::Texts}
#undef UREFLECT_ENTRY
};

constexpr const FSpecifierRule& RuleOf(ESpecifier Id) { return SpecifierRules[static_cast<int>(Id)]; }
constexpr std::uint64_t BitOf(ESpecifier Id) { return std::uint64_t{1} << static_cast<int>(Id); }

/// What the commas in `meta = (A, B, C)` build.
template <std::size_t Count>
struct TSpecifierGroup {
    FSpecifier Entries[Count];

    constexpr TSpecifierGroup<Count + 1> operator,(const FSpecifier& Next) const {
        TSpecifierGroup<Count + 1> Result;
        for (std::size_t I = 0; I < Count; ++I) Result.Entries[I] = Entries[I];
        Result.Entries[Count] = Next;
        return Result;
    }
};

struct FMetaGroupKey {
    // NOLINTBEGIN(misc-unconventional-assign-operator)
    constexpr FSpecifier operator=(const FSpecifier& Only) const { return Only; }
    template <std::size_t Count>
    constexpr TSpecifierGroup<Count> operator=(const TSpecifierGroup<Count>& Group) const {
        return Group;
    }
    // NOLINTEND(misc-unconventional-assign-operator)
};

struct FMetaKey {
    constexpr FSpecifier operator()(const char* Key, const char* Text = "true") const {
        return {.Given = FSpecifier::EValue::Text, .Key = Key, .Text = Text};
    }
};

} // namespace detail

/// Joins the first two entries of a `meta = (...)`.
constexpr detail::TSpecifierGroup<2> operator,(const FSpecifier& First, const FSpecifier& Second) {
    return {{First, Second}};
}

#define UREFLECT_SPECIFIER_CONSTANT(Name, Places, Takes) UREFLECT_STORAGE FSpecifierKey Name{ESpecifier::Name};
#define UREFLECT_SPECIFIER_CONSTANTS                                    \
    UREFLECT_SPECIFIERS(UREFLECT_SPECIFIER_CONSTANT)                    \
    UREFLECT_STORAGE detail::FMetaKey Meta{};                           \
    UREFLECT_STORAGE detail::FMetaGroupKey meta{};                      \
    UREFLECT_STORAGE ECondition COND_None = ECondition::None;           \
    UREFLECT_STORAGE ECondition COND_OwnerOnly = ECondition::OwnerOnly; \
    UREFLECT_STORAGE ECondition COND_SkipOwner = ECondition::SkipOwner; \
    UREFLECT_STORAGE ECondition COND_InitialOnly = ECondition::InitialOnly;

/// The specifiers, for `Has(spec::SaveGame)` and the like. Inside a macro they need no prefix.
namespace spec {
#define UREFLECT_STORAGE inline constexpr
UREFLECT_SPECIFIER_CONSTANTS
#undef UREFLECT_STORAGE
} // namespace spec

namespace detail {

/// A macro reads its specifiers in a class derived from this one, so that no member of the user's can hide them.
struct FSpecifierScope {
#define UREFLECT_STORAGE static constexpr
    UREFLECT_SPECIFIER_CONSTANTS
#undef UREFLECT_STORAGE
};

} // namespace detail

#undef UREFLECT_SPECIFIER_CONSTANT
#undef UREFLECT_SPECIFIER_CONSTANTS
#undef UREFLECT_SPECIFIERS

} // namespace ureflect

// Checks on the text of a macro's arguments, for mistakes that would otherwise be syntax errors deep in its expansion.
#pragma once

#include <string_view>

#include <ureflect/describe/parameter_text.hpp>

// They run for every property, and GCC evaluates its built-ins several times faster than a loop.
#if defined(__GNUC__) && !defined(__clang__)
#define UREFLECT_HAS_NONE_OF(Text, Letters) ((Text)[__builtin_strcspn(Text, Letters)] == '\0')
#define UREFLECT_LACKS(Text, Part) (__builtin_strstr(Text, Part) == nullptr)
#else
#define UREFLECT_HAS_NONE_OF(Text, Letters) (std::string_view(Text).find_first_of(Letters) == std::string_view::npos)
#define UREFLECT_LACKS(Text, Part) (std::string_view(Text).find(Part) == std::string_view::npos)
#endif

namespace ureflect::detail {

/// The specifiers that no type or member would be named after.
constexpr bool IsPlainlySpecifier(const char* Text) {
    return IsAmong(Text,
                   "EditAnywhere EditDefaultsOnly EditInstanceOnly VisibleAnywhere VisibleDefaultsOnly "
                   "VisibleInstanceOnly BlueprintReadOnly BlueprintReadWrite BlueprintAssignable");
}

constexpr bool IsTypeText(const char* Text) {
    const std::string_view Word = LeadingName(Text);
    return Word != "static" && Text[Word.size() + (Text[Word.size()] == ' ' ? 1 : 0)] != '=' &&
           !IsPlainlySpecifier(Text);
}

} // namespace ureflect::detail

/// False for Unreal's `UPROPERTY(EditAnywhere, Category = "Stats")`, and for a name with more than a name in it.
constexpr bool Z_IsTypeAndName(const char* Type, const char* Name) {
    return UREFLECT_HAS_NONE_OF(Name, "=[(> ") &&
           ((*Type != 'E' && *Type != 'V' && *Type != 'B' && UREFLECT_HAS_NONE_OF(Type, "= ")) ||
            ureflect::detail::IsTypeText(Type)) &&
           ((UREFLECT_LACKS(Name, "Edit") && *Name != 'V' && *Name != 'B') ||
            !ureflect::detail::IsPlainlySpecifier(Name));
}

/// False for Unreal's `ReplicatedUsing = OnRep_Health`.
constexpr bool Z_QuotesNames(const char* Specifiers) {
    return UREFLECT_LACKS(Specifiers, "Using = OnRep") && UREFLECT_LACKS(Specifiers, "Using=OnRep");
}

#undef UREFLECT_HAS_NONE_OF
#undef UREFLECT_LACKS

// Compile errors whose first line names the member and the fix, from templates that only know it as a constant.
#pragma once

#include <cstddef>
#include <string_view>

namespace ureflect::detail {

/// A string literal as a template argument.
template <std::size_t Size>
struct TLiteral {
    char Text[Size]{};

    constexpr TLiteral() = default;
    constexpr TLiteral(const char (&Source)[Size]) {
        for (std::size_t I = 0; I < Size; ++I) Text[I] = Source[I];
    }
    // Spelt as static_assert wants them.
    [[nodiscard]] constexpr const char* data() const { return Text; }
    [[nodiscard]] constexpr std::size_t size() const { return Size - 1; }
};

/// What an error is about: "UPROPERTY", "Speed" and, where it helps, one more name.
struct FCulprit {
    std::string_view Macro;
    std::string_view Name;
    std::string_view Detail{};
};

/// "Macro Name: Detail Problem".
template <class Subject, TLiteral Problem>
constexpr auto ErrorText() {
    constexpr FCulprit Culprit = Subject::Culprit();
    constexpr std::string_view Pieces[] = {
        Culprit.Macro, " ", Culprit.Name, ": ", Culprit.Detail, Culprit.Detail.empty() ? "" : " ", Problem.Text};
    TLiteral<Culprit.Macro.size() + Culprit.Name.size() + Culprit.Detail.size() + Pieces[5].size() + Problem.size() + 4>
        Result;
    std::size_t Length = 0;
    for (const std::string_view Piece : Pieces) {
        for (const char Letter : Piece) Result.Text[Length++] = Letter;
    }
    return Result;
}

template <class... Names>
inline constexpr bool IsRight = false;

} // namespace ureflect::detail

/// Never defined: GCC prints the argument on the line that says so.
template <ureflect::detail::TLiteral Message>
struct UREFLECT_ERROR;

/// Stops the build when `Condition` holds. `Subject` gives `Culprit()` and, for compilers that can print nothing but
/// types and literals, a type `Label` that has the names in its spelling.
#if __cpp_static_assert >= 202306L && __cplusplus > 202302L
#define UREFLECT_ERROR_IF(Condition, Subject, Problem)                           \
    if constexpr (Condition) {                                                   \
        static_assert(false, ::ureflect::detail::ErrorText<Subject, Problem>()); \
    }
#elif defined(__GNUC__) && !defined(__clang__)
#define UREFLECT_ERROR_IF(Condition, Subject, Problem)                                     \
    if constexpr (Condition) {                                                             \
        (void)sizeof(::UREFLECT_ERROR<::ureflect::detail::ErrorText<Subject, Problem>()>); \
    }
#else
#define UREFLECT_NAMES_IN_TYPES
#define UREFLECT_ERROR_IF(Condition, Subject, Problem)                                \
    if constexpr (Condition) {                                                        \
        static_assert(::ureflect::detail::IsRight<typename Subject::Label>, Problem); \
    }
#endif

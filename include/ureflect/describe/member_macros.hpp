// UPROPERTY and UFUNCTION.
#pragma once

#include <ureflect/describe/description.hpp>
#include <ureflect/describe/preprocessor.hpp>
#include <ureflect/describe/specifier_checks.hpp>

// Keeps the warnings for __COUNTER__, and for offsetof on a polymorphic class, out of users' files.
#if defined(__GNUC__)
#pragma GCC system_header
#define UREFLECT_OFFSET_OF __builtin_offsetof
#else
#define UREFLECT_OFFSET_OF offsetof
#endif

// What the system header doesn't hide. GCC heeds a pragma in a macro only for a warning at one of the user's own
// words, which is why the value for a bit-field is given the member's name.
#if defined(__clang__)
#define UREFLECT_QUIET_OFFSET(...)                                                              \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Winvalid-offsetof\"") \
        __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define UREFLECT_QUIET_OFFSET(...) __VA_ARGS__
#endif
#if defined(__GNUC__) && !defined(__clang__)
#define UREFLECT_WRITE_BITS(Name)                                                     \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"") \
        _Pragma("GCC diagnostic ignored \"-Wshadow\"") const auto Name = Z_Ask.Value; \
    Z_Ask.Object->Name = Name;                                                        \
    _Pragma("GCC diagnostic pop")
#else
#define UREFLECT_WRITE_BITS(Name) Z_Ask.Object->Name = Z_Ask.Value;
#endif

/// `UPROPERTY(Type, Name, Specifiers...)` declares a reflected data member. An initializer or a bit width may follow.
#define UPROPERTY(Type, ...) UREFLECT_PROPERTY##__VA_OPT__(_NAMED)(Type, __VA_ARGS__)

/// `UFUNCTION(Result, Name, (Parameters) const, Specifiers...)` declares a reflected member function. `Result` may
/// start with `static` or `virtual`; `override`, `= 0` or a body may follow.
#define UFUNCTION(Result, ...) UREFLECT_FUNCTION##__VA_OPT__(_NAMED)(Result, __VA_ARGS__)

#define UREFLECT_PROPERTY(...) \
    static_assert(false, "UPROPERTY wraps the declaration; write UPROPERTY(Type, Name, Specifiers...);");
#define UREFLECT_PROPERTY_NAMED(Type, Name, ...)                                                   \
    static_assert(!::ureflect::detail::IsUnrealHabit(#Type),                                       \
                  "UPROPERTY wraps the declaration; write UPROPERTY(Type, Name, Specifiers...);"); \
    UREFLECT_DESCRIBE_PROPERTY(UREFLECT_NEXT_INDEX, Name, __VA_ARGS__)                             \
    ::ureflect::detail::TType<UREFLECT_PP_UNWRAP(Type)> Name

#define UREFLECT_FUNCTION(...) \
    static_assert(false,       \
                  "UFUNCTION wraps the declaration; write UFUNCTION(Result, Name, (Parameters), Specifiers...);");
#define UREFLECT_FUNCTION_NAMED(Result, Name, ...)                                                                    \
    UREFLECT_PP_IF_PARENS(UREFLECT_PP_FIRST(__VA_ARGS__, ), UREFLECT_FUNCTION_WHOLE, UREFLECT_FUNCTION)(Result, Name, \
                                                                                                        __VA_ARGS__)
#define UREFLECT_FUNCTION_WHOLE(Result, Name, Parameters, ...)                             \
    UREFLECT_DESCRIBE_FUNCTION(UREFLECT_NEXT_INDEX, Result, Name, Parameters, __VA_ARGS__) \
    UREFLECT_PP_UNWRAP(Result) Name Parameters

// Relative to the body macro, so that no symbol depends on what else the file included.
#define UREFLECT_NEXT_INDEX ::ureflect::detail::TIndex<__COUNTER__ - Z_Needs_GENERATED_BODY>

#ifdef UREFLECT_NAMES_IN_TYPES
#define UREFLECT_LABEL(Name) , struct Name
#else
#define UREFLECT_LABEL(Name)
#endif

#define UREFLECT_DIRECTORY_ENTRY(Index, Kind, Label)                \
    auto Z_Entry(Index)                                             \
        ->::ureflect::detail::TCheckedEntry<decltype(this), Z_Self, \
                                            ::ureflect::detail::EMember::Kind UREFLECT_LABEL(Label)>;

// clang-format off
#define UREFLECT_READ_SPECIFIERS(...)                                                                                \
    __VA_OPT__(struct Z_Scope : ::ureflect::detail::FSpecifierScope {                                                \
        static constexpr auto Z_Read() { return ::ureflect::detail::Collect((Z_Query*)nullptr, __VA_ARGS__); }       \
    };)
#define UREFLECT_SPECIFIERS_READ(...) UREFLECT_PP_FIRST(__VA_OPT__(Z_Scope::Z_Read(),) ::ureflect::detail::FNoSpecifiers{}, )

#define UREFLECT_DESCRIBE_PROPERTY(Index, Name, ...)                                                                 \
    UREFLECT_DIRECTORY_ENTRY(Index, Property, Z_UPROPERTY_##Name)                                                    \
    template <class Z_Query>                                                                                         \
    static constexpr auto Z_Property(Index, Z_Query Z_Ask) {                                                         \
        using Z_Owner = typename Z_Query::Owner;                                                                     \
        UREFLECT_READ_SPECIFIERS(__VA_ARGS__)                                                                        \
        if constexpr (Z_Query::Wanted == ::ureflect::detail::EQuery::ReadBits) return Z_Ask.Object->Name;            \
        else if constexpr (Z_Query::Wanted == ::ureflect::detail::EQuery::WriteBits) { UREFLECT_WRITE_BITS(Name) }   \
        else if constexpr (requires { &Z_Owner::Name; }) {                                                           \
            UREFLECT_QUIET_OFFSET(return Z_Ask.Field(#Name, &Z_Owner::Name, UREFLECT_OFFSET_OF(Z_Owner, Name),       \
                                                     UREFLECT_SPECIFIERS_READ(__VA_ARGS__));)                        \
        } else return Z_Ask.template Bits<decltype(Z_Owner::Name)>(#Name, UREFLECT_SPECIFIERS_READ(__VA_ARGS__));    \
    }

// Declaring the signature again, in a class of its own, reads `static`, `const` and the types out of the user's words.
#define UREFLECT_DESCRIBE_FUNCTION(Index, Result, Name, Parameters, ...)                                             \
    UREFLECT_DIRECTORY_ENTRY(Index, Function, Z_UFUNCTION_##Name)                                                    \
    UREFLECT_FUNCTION_QUERY(Index, Name,                                                                             \
        struct Z_Declared { UREFLECT_PP_UNWRAP(Result) Z_Signature Parameters; };                                    \
        UREFLECT_READ_SPECIFIERS(__VA_ARGS__)                                                                        \
        using Z_Pointer = decltype(::ureflect::detail::Retarget(&Z_Declared::Z_Signature, Z_Ask.Nobody));            \
        return Z_Ask.template Method<Z_Pointer>(#Name #Parameters, &Z_Query::Owner::Name,                            \
                                                UREFLECT_SPECIFIERS_READ(__VA_ARGS__));)

// Only a call by name brings in the default arguments.
#define UREFLECT_FUNCTION_QUERY(Index, Name, ...)                                                                    \
    template <class Z_Query, class... Z_Argument>                                                                    \
    static constexpr decltype(auto) Z_Function(Index, Z_Query Z_Ask, Z_Argument&&... Z_Arguments) {                  \
        if constexpr (Z_Query::Wanted == ::ureflect::detail::EQuery::Describe) { __VA_ARGS__ }                       \
        else if constexpr (requires { Z_Ask.Object->Name((Z_Argument&&)Z_Arguments...); })                           \
            return Z_Ask.Object->Name((Z_Argument&&)Z_Arguments...);                                                 \
        else return ::ureflect::detail::FAmbiguousCall{};                                                            \
    }
// clang-format on

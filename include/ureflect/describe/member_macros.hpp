// UPROPERTY and UFUNCTION.
#pragma once

#include <ureflect/describe/description.hpp>
#include <ureflect/describe/macro_text_checks.hpp>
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
#define UREFLECT_QUIET_BEGIN _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Winvalid-offsetof\"")
#define UREFLECT_QUIET_END _Pragma("clang diagnostic pop")
#else
#define UREFLECT_QUIET_BEGIN
#define UREFLECT_QUIET_END
#endif
#if defined(__GNUC__) && !defined(__clang__)
#define UREFLECT_WRITE_BITS(Name)                                                                              \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"") auto Name = Z_Ask.Value; \
    Z_Ask.Object->Name = Name;                                                                                 \
    _Pragma("GCC diagnostic pop")
#else
#define UREFLECT_WRITE_BITS(Name) Z_Ask.Object->Name = Z_Ask.Value;
#endif

/// `UPROPERTY(Type, Name, Specifiers...)` declares a reflected data member. An initializer or a bit width may follow.
#define UPROPERTY(Type, ...) UREFLECT_PROPERTY##__VA_OPT__(_NAMED)(Type, __VA_ARGS__)

/// `UFUNCTION(Result, Name, (Parameters) const, Specifiers...)` declares a reflected member function. `Result` may
/// start with `static` or `virtual`; `override`, `= 0` or a body may follow.
#define UFUNCTION(Result, ...) UREFLECT_FUNCTION##__VA_OPT__(_NAMED)(Result, __VA_ARGS__)

// Every word below is parsed once for each member of each class, in each file. Keep them few.
// clang-format off
#define UREFLECT_PROPERTY(...) static_assert(false, "UPROPERTY wraps the declaration; write UPROPERTY(Type, Name, Specifiers...);");
#define UREFLECT_PROPERTY_NAMED(Type, Name, ...)                                                                     \
    static_assert(Z_IsTypeAndName(#Type, #Name), "UPROPERTY " #Name ": write UPROPERTY(Type, Name, Specifiers...); a type with a comma goes in parentheses, an array is UPROPERTY(int[4], Name), an initializer goes after the closing parenthesis; remove any static"); \
    __VA_OPT__(static_assert(Z_QuotesNames(#__VA_ARGS__), "UPROPERTY " #Name ": ReplicatedUsing takes a quoted name");) \
    UREFLECT_DESCRIBE_PROPERTY(__COUNTER__, Name, __VA_ARGS__) Z_Type<UREFLECT_PP_UNWRAP(Type)> Name

#define UREFLECT_FUNCTION(...)                                                                                       \
    static_assert(false, "UFUNCTION wraps the declaration; write UFUNCTION(Result, Name, (Parameters), Specifiers...);");
#define UREFLECT_FUNCTION_WRONG(Result, Name, ...)                                                                   \
    static_assert(false, "UFUNCTION " #Name ": write UFUNCTION(Result, Name, (Parameters), Specifiers...); a result with a comma goes in parentheses");
#define UREFLECT_FUNCTION_NAMED(Result, Name, ...)                                                                   \
    UREFLECT_FUNCTION_FORM(__VA_ARGS__, )(Result, Name, __VA_ARGS__)
#define UREFLECT_FUNCTION_FORM(Parameters, ...) UREFLECT_PP_SECOND(UREFLECT_HAS_PARAMETERS Parameters, UREFLECT_FUNCTION_WRONG, )
#define UREFLECT_HAS_PARAMETERS(...) , UREFLECT_FUNCTION_WHOLE,
#define UREFLECT_FUNCTION_WHOLE(Result, Name, Parameters, ...)                                                       \
    UREFLECT_CHECK_QUALIFIERS(Name, UREFLECT_PP_NOTHING Parameters)                                                  \
    UREFLECT_DESCRIBE_FUNCTION(__COUNTER__, Result, Name, Parameters, __VA_ARGS__)               \
    UREFLECT_PP_UNWRAP(Result) Name Parameters

#define UREFLECT_CHECK_QUALIFIERS(Name, ...)                                                                         \
    __VA_OPT__(static_assert(!::ureflect::detail::IsAmong("override", UREFLECT_PP_TEXT(__VA_ARGS__)),                \
                             "UFUNCTION " #Name ": override goes after the closing parenthesis");)

#ifdef UREFLECT_NAMES_IN_TYPES
#define UREFLECT_ENTRY_OF(Kind, Label) template Labelled<::ureflect::detail::EMember::Kind, struct Label>
#else
#define UREFLECT_ENTRY_OF(Kind, Label) Kind
#endif

// The index is relative to the body macro, so that no symbol depends on what else the file included.
#define UREFLECT_DIRECTORY_ENTRY(Index, Kind, Label)                                                                 \
    auto Z_Entry(Z_At<Index - Z_Needs_GENERATED_BODY>) -> typename Z_In<decltype(this), Z_Self>::UREFLECT_ENTRY_OF(Kind, Label);

#define UREFLECT_READ_SPECIFIERS(...)                                                                                \
    __VA_OPT__(struct Z_Scope : Z_SpecifierScope { static constexpr auto Z_Read() { return Z_Query::Read(__VA_ARGS__); } };)

#define UREFLECT_LIST Z_Query::Nothing
#define UREFLECT_LIST_READ Z_Scope::Z_Read()

// A member with no address is a bit-field.
#define UREFLECT_DESCRIBE_PROPERTY(Index, Name, ...)                                                                 \
    UREFLECT_DIRECTORY_ENTRY(Index, Property, Z_UPROPERTY_##Name)                                                    \
    template <class Z_Query>                                                                                         \
    static constexpr decltype(auto) Z_Property(Z_At<Index - Z_Needs_GENERATED_BODY>, Z_Query Z_Ask) {                \
        UREFLECT_READ_SPECIFIERS(__VA_ARGS__)                                                                        \
        if constexpr (requires { &Z_Query::Owner::Name; }) {                                                         \
            UREFLECT_QUIET_BEGIN                                                                                     \
            return Z_Query::Field(#Name, &Z_Query::Owner::Name, UREFLECT_OFFSET_OF(typename Z_Query::Owner, Name), UREFLECT_LIST##__VA_OPT__(_READ)); \
            UREFLECT_QUIET_END                                                                                       \
        } else if constexpr (Z_Query::bDescribe) return Z_Query::template Bits<decltype(Z_Query::Owner::Name)>(#Name, UREFLECT_LIST##__VA_OPT__(_READ)); \
        else if constexpr (Z_Query::bRead) return Z_Ask.Object->Name;                                                \
        else { UREFLECT_WRITE_BITS(Name) }                                                                           \
    }

// Declaring the signature again, in a class of its own, reads `static`, `const` and the types out of the user's words.
#define UREFLECT_DESCRIBE_FUNCTION(Index, Result, Name, Parameters, ...)                                             \
    UREFLECT_DIRECTORY_ENTRY(Index, Function, Z_UFUNCTION_##Name)                                                    \
    UREFLECT_FUNCTION_QUERY(Index, Name,                                                                             \
        struct Z_Declared { UREFLECT_PP_UNWRAP(Result) Z_Signature Parameters; };                                    \
        UREFLECT_READ_SPECIFIERS(__VA_ARGS__)                                                                        \
        return decltype(Z_Ask.Signed(&Z_Declared::Z_Signature))::Method(#Name #Parameters, &Z_Query::Owner::Name     \
                                                                        __VA_OPT__(, Z_Scope::Z_Read()));)

// Only a call by name brings in the default arguments.
#define UREFLECT_FUNCTION_QUERY(Index, Name, ...)                                                                    \
    template <class Z_Query, class... Z_A>                                                                           \
    static constexpr decltype(auto) Z_Function(Z_At<Index - Z_Needs_GENERATED_BODY>, Z_Query Z_Ask, Z_A&&... Z_Given) { \
        if constexpr (Z_Query::bDescribe) { __VA_ARGS__ }                                                            \
        else if constexpr (requires { Z_Ask.Object->Name((Z_A&&)Z_Given...); }) return Z_Ask.Object->Name((Z_A&&)Z_Given...); \
        else return Z_Ask;                                                                                           \
    }
// clang-format on

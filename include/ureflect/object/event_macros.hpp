// UEVENT.
#pragma once

#include <boost/preprocessor/arithmetic/inc.hpp>
#include <boost/preprocessor/repetition/repeat.hpp>
#include <boost/preprocessor/variadic/size.hpp>

#include <ureflect/describe/member_macros.hpp>
#include <ureflect/object/events.hpp>

#if defined(__GNUC__)
#pragma GCC system_header
#endif

/// `UEVENT(Result, Name, (Parameters) const, Kind, Specifiers...)` declares `Name`, which dispatches, and the virtual
/// `Name_Implementation`, whose body may follow.
#define UEVENT(...) UREFLECT_EVENT_FORM(__VA_ARGS__, , , )(__VA_ARGS__)

// clang-format off
#define UREFLECT_EVENT_FORM(Result, Name, Parameters, ...) UREFLECT_PP_IF_PARENS(Parameters, UREFLECT_EVENT_WHOLE, UREFLECT_EVENT_WRONG)
#define UREFLECT_EVENT_WRONG(...)                                                                                    \
    static_assert(false, "UEVENT(" #__VA_ARGS__ "): write UEVENT(Result, Name, (Parameters), Kind, Specifiers...)");
#define UREFLECT_EVENT_WHOLE(Result, Name, Parameters, ...)                                                          \
    UREFLECT_EVENT_OF(UREFLECT_EVENT_TAIL_OF(__VA_ARGS__, ), Result, Name, Parameters,                               \
                      BOOST_PP_CAT(Z_UEVENT_##Name##_, __LINE__), __VA_ARGS__)

// A known kind expands to two items, which puts its tail second. Anything else leaves the error there.
#define UREFLECT_EVENT_TAIL_OF(Kind, ...) UREFLECT_PP_SECOND(UREFLECT_EVENT_KIND_##Kind, UREFLECT_EVENT_NO_KIND, )
#define UREFLECT_EVENT_KIND_BlueprintNativeEvent , UREFLECT_EVENT_NATIVE
#define UREFLECT_EVENT_KIND_BlueprintImplementableEvent , UREFLECT_EVENT_SCRIPTED
#define UREFLECT_EVENT_KIND_Server , UREFLECT_EVENT_REMOTE
#define UREFLECT_EVENT_KIND_Client , UREFLECT_EVENT_REMOTE
#define UREFLECT_EVENT_KIND_NetMulticast , UREFLECT_EVENT_REMOTE

#define UREFLECT_EVENT_NATIVE(Result, Name, Parameters) virtual UREFLECT_PP_UNWRAP(Result) Name##_Implementation Parameters
#define UREFLECT_EVENT_SCRIPTED(Result, Name, Parameters) static_assert(true)
#define UREFLECT_EVENT_REMOTE(Result, Name, Parameters)                                                              \
    static_assert(::std::is_void_v<UREFLECT_PP_UNWRAP(Result)>, "UEVENT " #Name ": a remote call has no result; return void"); \
    [[maybe_unused]] bool Name##_Validate Parameters;                                                                \
    UREFLECT_EVENT_NATIVE(Result, Name, Parameters)
#define UREFLECT_EVENT_NO_KIND(Result, Name, Parameters)                                                             \
    static_assert(false, "UEVENT " #Name ": the first specifier is its kind; write BlueprintNativeEvent, "           \
                         "BlueprintImplementableEvent, Server, Client or NetMulticast")

#define UREFLECT_EVENT_OF(Tail, Result, Name, Parameters, Event, ...)                                                \
    UREFLECT_DESCRIBE_EVENT(__COUNTER__, Result, Name, Parameters, Event, __VA_ARGS__)                       \
    BOOST_PP_REPEAT(BOOST_PP_INC(UREFLECT_EVENT_COUNT(UREFLECT_EVENT_SPLIT Parameters)), UREFLECT_EVENT_OVERLOAD, (Name, Event, Parameters)) \
    Tail(Result, Name, Parameters)

// Commas in types make this too high, which only adds overloads that never apply.
#define UREFLECT_EVENT_SPLIT(...) (__VA_ARGS__),
#define UREFLECT_EVENT_COUNT(...) UREFLECT_EVENT_COUNT_OF(__VA_ARGS__)
#define UREFLECT_EVENT_COUNT_OF(List, ...) BOOST_PP_VARIADIC_SIZE List

#define UREFLECT_DESCRIBE_EVENT(Index, Result, Name, Parameters, Event, ...)                                         \
    UREFLECT_DIRECTORY_ENTRY(Index, Function, Z_UEVENT_##Name)                                                       \
    static_assert(Z_Place != ::ureflect::detail::OnStruct, "UEVENT " #Name ": a struct has no events; use UFUNCTION"); \
    static_assert(!::ureflect::detail::IsAmong(::ureflect::detail::LeadingName(#Result), "virtual static"),          \
                  "UEVENT " #Name ": an event is never static, and is already virtual; remove that word");           \
    struct Event {                                                                                                   \
        static constexpr int Z_Index = Index - Z_Needs_GENERATED_BODY;                                              \
        static constexpr const char* Z_Text = #Name #Parameters;                                                     \
        virtual UREFLECT_PP_UNWRAP(Result) Z_Signature Parameters = 0;                                               \
        template <class Z_T, class... Z_A> static bool Z_Validate(Z_T* Z_Object, Z_A&... Z_Arguments) {              \
            return Z_Object->Name##_Validate(Z_Arguments...);                                                        \
        }                                                                                                            \
        template <class Z_T, class... Z_A> UREFLECT_INLINE static decltype(auto) Z_Implement(Z_T* Z_Object, Z_A&&... Z_Arguments) { \
            return Z_Object->Name##_Implementation((Z_A&&)Z_Arguments...);                                           \
        }                                                                                                            \
        template <class Z_D, class Z_Base, class... Z_A> struct Z_Fill final : Z_Base {                              \
            typename Z_D::Self* Z_Object;                                                                            \
            explicit Z_Fill(typename Z_D::Self* Z_In) : Z_Object(Z_In) {}                                            \
            UREFLECT_PP_UNWRAP(Result) Z_Signature(Z_A... Z_Arguments) UREFLECT_PP_NOTHING Parameters override {     \
                return Z_D::Whole(Z_Object, (Z_A&&)Z_Arguments...);                                                  \
            }                                                                                                        \
        };                                                                                                           \
    protected:                                                                                                       \
        ~Event() = default;                                                                                          \
    };                                                                                                               \
    UREFLECT_FUNCTION_QUERY(Index, Name,                                                                             \
        UREFLECT_READ_SPECIFIERS(__VA_ARGS__)                                                                        \
        return Z_Ask.template Dispatched<Event>(Z_Scope::Z_Read());)

// One overload for each number of arguments, whose types come from the declaration by position.
#define UREFLECT_EVENT_OVERLOAD(Z, Count, Data) UREFLECT_EVENT_OVERLOAD_OF(Z, Count, UREFLECT_PP_SAME Data)
#define UREFLECT_EVENT_OVERLOAD_OF(...) UREFLECT_EVENT_OVERLOADS(__VA_ARGS__)
#define UREFLECT_EVENT_OVERLOADS(Z, Count, Name, Event, Parameters)                                                  \
    template <class Z_E = Event> requires(::ureflect::detail::EventTakes<Z_E, Event, Count>)                         \
    ::ureflect::detail::TEventResult<Z_E> Name(UREFLECT_EVENT_REST(BOOST_PP_REPEAT_##Z(Count, UREFLECT_EVENT_PARAMETER, ))) \
        UREFLECT_PP_NOTHING Parameters {                                                                             \
        return ::ureflect::detail::TDispatcher<Z_E, Z_Self>::Dispatch(this BOOST_PP_REPEAT_##Z(Count, UREFLECT_EVENT_ARGUMENT, )); \
    }                                                                                                                \
    template <class Z_Object, class Z_E = Event> requires(::ureflect::detail::EventTakes<Z_E, Event, Count>)         \
    static auto Execute_##Name(const Z_Object& Z_Target BOOST_PP_REPEAT_##Z(Count, UREFLECT_EVENT_PARAMETER, )) {    \
        return ::ureflect::detail::TDispatcher<Z_E, Z_Self>::Execute(Z_Target BOOST_PP_REPEAT_##Z(Count, UREFLECT_EVENT_ARGUMENT, )); \
    }
#define UREFLECT_EVENT_PARAMETER(Z, Position, Data) , ::ureflect::detail::TEventParameter<Z_E, Position> Z_Argument##Position
#define UREFLECT_EVENT_ARGUMENT(Z, Position, Data) , (::ureflect::detail::TEventParameter<Z_E, Position>&&)Z_Argument##Position
#define UREFLECT_EVENT_REST(...) __VA_OPT__(UREFLECT_EVENT_REST_OF(__VA_ARGS__))
#define UREFLECT_EVENT_REST_OF(Nothing, ...) __VA_ARGS__
// clang-format on

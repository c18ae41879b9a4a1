// The compile-time handle for a UFUNCTION or UEVENT.
#pragma once

#include <ureflect/describe/members.hpp>
#include <ureflect/describe/parameter_text.hpp>
#include <ureflect/describe/signature.hpp>
#include <ureflect/describe/specifier_checks.hpp>

namespace ureflect {
namespace detail {

template <class T, int Index>
struct TFunctionSubject {
    using Label = typename decltype(FAccess::Entry<T, Index>)::Label;
    using Event = typename decltype(FAccess::Method<T, Index>)::Event;
    static constexpr auto List = FAccess::Method<T, Index>.List;
    static constexpr FCulprit Culprit() {
        return {std::is_void_v<Event> ? "UFUNCTION" : "UEVENT", LeadingName(FAccess::Method<T, Index>.Text)};
    }
};

template <class T, int Index>
constexpr bool CheckFunction() {
    using On = TFunctionSubject<T, Index>;
    using Pointer = decltype(FAccess::Method<T, Index>.Pointer);
    using Result = typename TSignature<Pointer>::Result;
    constexpr bool bEvent = !std::is_void_v<typename On::Event>;
    UREFLECT_ERROR_IF(
        (std::is_same_v<Pointer, FUnsupportedSignature>), On,
        "is volatile, takes ... or is qualified with &&, which reflection can't call; wrap it in a plain function")
    if constexpr (bEvent && !std::is_void_v<Result>) {
        UREFLECT_ERROR_IF(!std::is_default_constructible_v<Result> || !std::is_move_assignable_v<Result>, On,
                          "needs a result for when nothing gives one; return void, or a value that can be "
                          "default-constructed and assigned")
    }
    return CheckSpecifiers<On, bEvent ? OnEvent : OnFunction>();
}

template <class T, int Index>
concept KeepsFunctionRules = (std::is_same_v<decltype(FAccess::Method<T, Index>.List), FNoSpecifiers> &&
                              !__is_class(decltype(FAccess::Method<T, Index>.Pointer))) ||
                             CheckFunction<T, Index>();

} // namespace detail

/// A reflected function of `T`, as `ForEachFunction` passes it. Everything in it is static.
template <class T, int Index>
struct TFunction
    : detail::TAnnotatedAs<detail::TFunctionSubject<T, Index>, decltype(detail::FAccess::Method<T, Index>)> {
private:
    static_assert(detail::KeepsFunctionRules<T, Index>);
    static constexpr const char* Text = detail::FAccess::Method<T, Index>.Text;
    using Parts = detail::TSignature<decltype(detail::FAccess::Method<T, Index>.Pointer)>;

public:
    /// The type that declares it.
    using Owner = T;
    using ReturnType = typename Parts::Result;
    /// `Result(Parameters...)`.
    using Signature = typename Parts::Function;
    template <std::size_t Position>
    using ParameterType = typename Parts::template Parameter<Position>;

    static constexpr std::string_view Name = detail::NameOfFunction(Text);
    static constexpr std::size_t ParameterCount = Parts::Count;
    /// How many parameters have no default.
    static constexpr std::size_t RequiredCount = detail::RequiredParameters(Text, ParameterCount);
    static constexpr bool bStatic = Parts::bStatic;
    static constexpr bool bConst = Parts::bConst;
    static constexpr bool bEvent = !std::is_void_v<typename detail::TFunctionSubject<T, Index>::Event>;

    /// Empty for a parameter that has no name, or is not there.
    static constexpr std::string_view ParameterName(std::size_t Position) {
        return Position < ParameterCount ? detail::ParameterAt(Text, Position).Name : std::string_view();
    }

    /// Calls it, private or not, on `Object`, which a static function ignores. Defaulted arguments may be left out.
    template <class Self, class... Argument>
        requires std::is_base_of_v<T, std::remove_cvref_t<Self>> &&
                 (sizeof...(Argument) >= RequiredCount && sizeof...(Argument) <= ParameterCount)
    static constexpr decltype(auto) Invoke([[maybe_unused]] Self&& Object, Argument&&... Arguments) {
        constexpr auto Pointer = detail::FAccess::Method<T, Index>.Pointer;
        if constexpr (bEvent || sizeof...(Argument) != ParameterCount) {
            std::conditional_t<bConst || bStatic, const T, T>& Target = Object;
            return detail::FAccess::CallByName<Index>(std::addressof(Target), UREFLECT_FORWARD(Arguments)...);
        } else if constexpr (bStatic) {
            return Pointer(UREFLECT_FORWARD(Arguments)...);
        } else {
            return (Object.*Pointer)(UREFLECT_FORWARD(Arguments)...);
        }
    }
};

} // namespace ureflect

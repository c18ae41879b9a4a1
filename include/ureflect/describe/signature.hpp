// Takes a function pointer's type apart.
#pragma once

#include <cstddef>
#include <utility>

#include <ureflect/describe/description.hpp>

namespace ureflect::detail {

template <std::size_t Index, class T>
struct TIndexed {};

template <class Indices, class... T>
struct TIndexedList;

template <std::size_t... Index, class... T>
struct TIndexedList<std::index_sequence<Index...>, T...> : TIndexed<Index, T>... {};

template <std::size_t Index, class T>
std::type_identity<T> PickIndexed(const TIndexed<Index, T>*);

template <std::size_t Index, class... T>
using TAt = typename decltype(PickIndexed<Index>(
    static_cast<TIndexedList<std::index_sequence_for<T...>, T...>*>(nullptr)))::type;

template <bool bInStatic, bool bInConst, class R, class... P>
struct TSignatureParts {
    static constexpr bool bStatic = bInStatic;
    static constexpr bool bConst = bInConst;
    static constexpr std::size_t Count = sizeof...(P);
    using Result = R;
    using Function = R(P...);
    using Parameters = TList<P...>;
    template <std::size_t Index>
    using Parameter = TAt<Index, P...>;
};

template <class R, class... P>
auto PartsOf(R (*)(P...)) -> TSignatureParts<true, false, R, P...>;
template <class C, class R, class... P>
auto PartsOf(R (C::*)(P...)) -> TSignatureParts<false, false, R, P...>;
template <class C, class R, class... P>
auto PartsOf(R (C::*)(P...) const) -> TSignatureParts<false, true, R, P...>;
template <class C, class R, class... P>
auto PartsOf(R (C::*)(P...) &) -> TSignatureParts<false, false, R, P...>;
template <class C, class R, class... P>
auto PartsOf(R (C::*)(P...) const&) -> TSignatureParts<false, true, R, P...>;
auto PartsOf(FUnsupportedSignature) -> TSignatureParts<true, false, void>;

template <class Pointer>
using TSignature = decltype(PartsOf(std::declval<Pointer>()));

} // namespace ureflect::detail

// What the macros hand to the templates: the small types that appear in their expansions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <ureflect/describe/compile_error.hpp>
#include <ureflect/describe/specifier_list.hpp>
#include <ureflect/describe/spelling.hpp>

// A member macro finds these only when its class has no body macro, and so can say that this is what is missing.
using Z_Self = void;
inline constexpr int Z_Needs_GENERATED_BODY = 0;
inline constexpr int Z_Place = 0;

namespace ureflect::detail {

template <class... T>
struct TList {};

/// Lets a name follow any type, `int[4]` included.
template <class T>
using TType = T;

/// A member's position in its class. Nested types and other uses of `__COUNTER__` leave gaps.
template <int Index>
struct TIndex {};

template <class Self, class... Base>
struct TBody {
    using This = Self;
    using Super = void;
    using Bases = TList<>;
};

template <class Self, class First, class... Rest>
struct TBody<Self, First, Rest...> {
    using This = Self;
    using Super = First;
    using Bases = TList<First, Rest...>;
};

enum class EMember : std::uint8_t { None, Property, Function };

/// The entry for a member in its class's directory, which can be read without instantiating any description.
template <EMember InKind, class InLabel = void>
struct TEntry {
    static constexpr EMember Kind = InKind;
    using Label = InLabel;
};

template <class T>
struct TTypeSubject {
    using Label = T;
    static constexpr FCulprit Culprit() { return {"type", CompilerName<T>}; }
};

template <class Actual, bool bBodyMacro>
constexpr bool ReportWrongSelf() {
    UREFLECT_ERROR_IF(bBodyMacro, TTypeSubject<Actual>,
                      "its body macro names another type; the first argument is the type that the macro stands in")
    UREFLECT_ERROR_IF(!bBodyMacro, TTypeSubject<Actual>,
                      "has reflected members but no body macro; start it with GENERATED_BODY(Name, Super) or "
                      "GENERATED_USTRUCT_BODY(Name, Bases...)")
    return true;
}

/// Compares `this` with the type that the nearest body macro named.
template <class This, class Self, bool bBodyMacro>
struct TSelfCheck {
    static_assert(ReportWrongSelf<std::remove_pointer_t<This>, bBodyMacro>());
    template <class Entry>
    using Then = Entry;
};

template <class Self, bool bBodyMacro>
struct TSelfCheck<Self*, Self, bBodyMacro> {
    template <class Entry>
    using Then = Entry;
};

template <class This, class Self, EMember Kind, class Label = void>
using TCheckedEntry = typename TSelfCheck<This, Self, Kind == EMember::None>::template Then<TEntry<Kind, Label>>;

/// One function template describes a member and does whatever needs its name. Its argument says what is wanted.
enum class EQuery : std::uint8_t { Describe, ReadBits, WriteBits, Call };

template <EQuery InWanted, class T, class V = int>
struct TUse {
    static constexpr EQuery Wanted = InWanted;
    using Owner = T;
    T* Object;
    V Value{};
};

template <class Owner, class V, class Specifiers>
struct TField {
    using Type = V;
    static constexpr bool bBitField = false;
    const char* Name;
    V Owner::* Pointer;
    std::size_t Offset;
    Specifiers List;
};

/// A member that has no address: a bit-field, or a reference, which is refused later with its name.
template <class V, class Specifiers>
struct TBitField {
    using Type = V;
    static constexpr bool bBitField = true;
    const char* Name;
    Specifiers List;
};

template <class PointerType, class Specifiers, class EventType = void>
struct TMethod {
    using Event = EventType;
    /// The name, then the parameter list as written.
    const char* Text;
    PointerType Pointer;
    Specifiers List;
};

/// Stands for the pointer to a function whose signature reflection can't call.
struct FUnsupportedSignature {
    template <class Address>
    constexpr FUnsupportedSignature(Address /*Unused*/) {}
};

template <class T>
struct TDescribe {
    static constexpr EQuery Wanted = EQuery::Describe;
    static constexpr T* Nobody = nullptr;
    using Owner = T;

    template <class V, class Declarer, class Specifiers>
    static constexpr TField<T, V, Specifiers> Field(const char* Name, V Declarer::* Pointer, std::size_t Offset,
                                                    const Specifiers& List) {
        return {Name, Pointer, Offset, List};
    }
    template <class V, class Specifiers>
    static constexpr TBitField<V, Specifiers> Bits(const char* Name, const Specifiers& List) {
        return {Name, List};
    }
    template <class Pointer, class Event = void, class Specifiers>
    static constexpr TMethod<Pointer, Specifiers, Event> Method(const char* Text, std::type_identity_t<Pointer> Address,
                                                                const Specifiers& List) {
        return {Text, Address, List};
    }
};

/// The result of leaving out arguments where C++ can't tell the overloads apart.
struct FAmbiguousCall {};

/// Moves a signature from the class that it was declared in to `Owner`.
template <class Owner, class R, class... P>
auto Retarget(R (*)(P...), Owner*) -> R (*)(P...);
template <class Owner, class C, class R, class... P>
auto Retarget(R (C::*)(P...), Owner*) -> R (Owner::*)(P...);
template <class Owner, class C, class R, class... P>
auto Retarget(R (C::*)(P...) const, Owner*) -> R (Owner::*)(P...) const;
template <class Owner, class C, class R, class... P>
auto Retarget(R (C::*)(P...) &, Owner*) -> R (Owner::*)(P...) &;
template <class Owner, class C, class R, class... P>
auto Retarget(R (C::*)(P...) const&, Owner*) -> R (Owner::*)(P...) const&;
auto Retarget(...) -> FUnsupportedSignature;

/// Holds the members of someone else's type.
template <class T>
struct TForeign {};

/// Gets the type back without spelling it, which inside this namespace could find one of our names.
template <class T>
std::type_identity<T> ForeignTypeOf(TForeign<T>*);
template <class Host>
using TForeignType = typename decltype(ForeignTypeOf(static_cast<Host*>(nullptr)))::type;

} // namespace ureflect::detail

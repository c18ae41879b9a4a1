// What the macros hand to the templates: the small types that appear in their expansions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <ureflect/describe/compile_error.hpp>
#include <ureflect/describe/specifier_list.hpp>
#include <ureflect/describe/spelling.hpp>

namespace ureflect::detail {

template <class... T>
struct TList {};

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

struct FEntries {
    using NoMember = TEntry<EMember::None>;
    using Property = TEntry<EMember::Property>;
    using Function = TEntry<EMember::Function>;
    template <EMember Kind, class Label>
    using Labelled = TEntry<Kind, Label>;
};

/// Compares `this` with the type that the nearest body macro named.
template <class This, class Self, bool bBodyMacro>
struct TSelfCheck : FEntries {
    static_assert(ReportWrongSelf<std::remove_pointer_t<This>, bBodyMacro>());
};

template <class Self, bool bBodyMacro>
struct TSelfCheck<Self*, Self, bBodyMacro> : FEntries {};

/// The part that doesn't depend on the owner, so that whatever works on it is instantiated once for all classes.
template <class V, class Specifiers>
struct TPlacedField {
    using Type = V;
    static constexpr bool bBitField = false;
    const char* Name;
    std::size_t Offset;
    Specifiers List;
};

template <class Owner, class V, class Specifiers>
struct TField : TPlacedField<V, Specifiers> {
    V Owner::* Pointer;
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

/// Picks the overload whose pointer has this type.
template <class Pointer>
struct TSigned {
    template <class Specifiers = FNoSpecifiers>
    static constexpr TMethod<Pointer, Specifiers> Method(const char* Text, Pointer Address,
                                                         const Specifiers& List = {}) {
        return {Text, Address, List};
    }
};

// One function template describes a member, and does whatever else needs its name. Its argument says what is wanted.
struct FQuery {
    static constexpr bool bDescribe = true;
    static constexpr FNoSpecifiers Nothing{};

    template <class V, class Specifiers>
    static constexpr TBitField<V, Specifiers> Bits(const char* Name, Specifiers List) {
        return {Name, List};
    }

    template <class... Item>
    static constexpr auto Read(const Item&... Items) {
        return Collect(Items...);
    }
};

template <class T>
struct TDescribe : FQuery {
    using Owner = T;

    template <class V, class Declarer, class Specifiers>
    static constexpr TField<T, V, Specifiers> Field(const char* Name, V Declarer::* Pointer, std::size_t Offset,
                                                    Specifiers List) {
        return {{Name, Offset, List}, Pointer};
    }
    template <class Declared>
    static auto Signed(Declared Signature) -> TSigned<decltype(Retarget(Signature, static_cast<T*>(nullptr)))>;

    template <class Event, class Specifiers>
    static constexpr auto Dispatched(const Specifiers& List) {
        return TMethod<decltype(Retarget(&Event::Z_Signature, static_cast<T*>(nullptr))), Specifiers, Event>{
            Event::Z_Text, nullptr, List};
    }
};

/// Reads a bit-field or, given a value, writes it; or calls a function by name, and comes back if that is ambiguous.
template <class T, class V = FQuery>
struct TUse : FQuery {
    static constexpr bool bDescribe = false;
    static constexpr bool bRead = std::is_same_v<V, FQuery>;
    using Owner = T;
    T* Object;
    V Value{};
};

/// Holds the members of someone else's type.
template <class T>
struct TForeign {};

/// Gets the type back without spelling it, which inside this namespace could find one of our names.
template <class T>
std::type_identity<T> ForeignTypeOf(TForeign<T>*);
template <class Host>
using TForeignType = typename decltype(ForeignTypeOf(static_cast<Host*>(nullptr)))::type;

} // namespace ureflect::detail

// Short names for the macros: a qualified one costs three look-ups for each member of each class.
template <int Index>
using Z_At = ureflect::detail::TIndex<Index>;
template <class This, class Self>
using Z_In = ureflect::detail::TSelfCheck<This, Self, false>;
using Z_SpecifierScope = ureflect::detail::FSpecifierScope;
/// Lets a name follow any type, `int[4]` included.
template <class T>
using Z_Type = T;

// A member macro finds these only when its class has no body macro, and so can say that this is what is missing.
using Z_Self = void;
inline constexpr int Z_Needs_GENERATED_BODY = 0;
inline constexpr int Z_Place = 0;

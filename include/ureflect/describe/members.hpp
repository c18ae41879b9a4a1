// Finds the members that a type's macros described.
#pragma once

#include <concepts>
#include <cstddef>
#include <new>
#include <utility>

#include <ureflect/describe/compiler.hpp>
#include <ureflect/describe/description.hpp>

namespace ureflect {
namespace detail {

template <class T>
concept HasOwnBody = std::is_same_v<typename T::Z_Self, T>;

template <class T>
concept IsForeign = !HasOwnBody<T> && TForeign<T>::bForeign;

/// The class that holds a type's descriptions.
template <class T>
using THost = std::conditional_t<IsForeign<T>, TForeign<T>, T>;

/// Converts to every index from `First` on, so the body macro's fallback wins only when no such member is left.
template <int First>
struct TFrom {
    template <int Index>
        requires(Index >= First)
    operator TIndex<Index>() const;
};

template <int... Index>
using TIndices = std::integer_sequence<int, Index...>;

/// The one friend of every reflected type.
struct FAccess {
    template <class Host, int Index>
    static constexpr auto Entry = decltype(static_cast<Host*>(nullptr)->Z_Entry(TIndex<Index>{})){};

    template <class Host, int First>
    static constexpr bool bNoneFrom = requires(Host* Object) {
        { Object->Z_Entry(TFrom<First>{}) } -> std::same_as<TEntry<EMember::None>>;
    };

    template <class Host, int... Index>
    static constexpr EMember Kinds[] = {decltype(static_cast<Host*>(nullptr)->Z_Entry(TIndex<Index>{}))::Kind...};

    template <class T, int Index>
    static constexpr auto Field = THost<T>::Z_Property(TIndex<Index>{}, TDescribe<T>{});

    template <class T, int Index>
    static constexpr auto Method = T::Z_Function(TIndex<Index>{}, TDescribe<T>{});

    template <class T>
    static constexpr auto TypeSpecifiers = THost<T>::Z_Specifiers(TIndex<0>{}, TDescribe<T>{});

    template <class T, int Index, class Query>
    UREFLECT_INLINE static constexpr auto UseBits(Query Ask) {
        return THost<T>::Z_Property(TIndex<Index>{}, Ask);
    }

    template <int Index, class T, class... Argument>
    UREFLECT_INLINE static constexpr decltype(auto) CallByName(T* Object, Argument&&... Arguments) {
        return T::Z_Function(TIndex<Index>{}, TUse<T>{{}, Object}, UREFLECT_FORWARD(Arguments)...);
    }

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#endif
    template <class T>
    static constexpr std::size_t StampOffset = offsetof(T, Z_Stamp);
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

    // Constructors may be private, as they often are in Unreal.
    template <class T, class... Argument>
    static constexpr bool bCanCreate = requires { ::new (static_cast<void*>(nullptr)) T(std::declval<Argument>()...); };

    // False only when it is certain that `T` has the version of `Base`.
    template <class T, class Base>
    static constexpr bool bAddsReferences = !requires {
        requires std::is_same_v<decltype(&T::AddReferencedObjects), decltype(&Base::AddReferencedObjects)>;
    };
    template <class T, class Base>
    static constexpr bool bBeginsDestroy =
        !requires { requires std::is_same_v<decltype(&T::BeginDestroy), decltype(&Base::BeginDestroy)>; };
    template <class T, class Base>
    static constexpr bool bPostInits =
        !requires { requires std::is_same_v<decltype(&T::PostInitProperties), decltype(&Base::PostInitProperties)>; };

    template <class T>
    static constexpr bool bPostLoads = requires(T& Value) { Value.PostLoad(); };
    template <class Migration, class Result, class Declarer>
    static TList<Declarer> DeclarerOf(Result (Declarer::*)(Migration&));
    /// Whether `T` itself, and not a base, declares the hook.
    template <class T, class Migration>
    static constexpr bool bMigrates = requires { DeclarerOf<Migration>(&T::Migrate) = TList<T>{}; };

    template <class T>
    static void PostLoad(void* Value) {
        static_cast<T*>(Value)->PostLoad();
    }
    template <class T, class Migration>
    static auto Migrate(T& Value, Migration& Old) {
        return Value.T::Migrate(Old);
    }

    template <class T, class... Argument>
    UREFLECT_INLINE static T* Create(void* Memory, Argument&&... Arguments) {
        return ::new (Memory) T(UREFLECT_FORWARD(Arguments)...);
    }
};

template <class Host, int Bound = 32>
constexpr int IndexBound() {
    if constexpr (FAccess::bNoneFrom<Host, Bound>) {
        return Bound;
    } else {
        return IndexBound<Host, Bound * 2>();
    }
}

template <int Bound>
struct TDirectory {
    int Properties[static_cast<std::size_t>(Bound)]{};
    int Functions[static_cast<std::size_t>(Bound)]{};
    int PropertyCount = 0;
    int FunctionCount = 0;

    explicit constexpr TDirectory(const EMember* Kinds) {
        for (int I = 0; I < Bound; ++I) {
            if (Kinds[I] == EMember::Property) Properties[PropertyCount++] = I;
            if (Kinds[I] == EMember::Function) Functions[FunctionCount++] = I;
        }
    }
};

template <class Host, int... Index>
constexpr TDirectory<sizeof...(Index)> ReadDirectory(TIndices<Index...> /*All*/) {
    return TDirectory<sizeof...(Index)>(FAccess::Kinds<Host, Index...>);
}

/// A type's own members, without those of its bases.
template <class T>
struct TMembers {
    using Host = THost<T>;
    using Bases = typename Host::Z_Body::Bases;
    static constexpr auto Directory = ReadDirectory<Host>(std::make_integer_sequence<int, IndexBound<Host>()>{});

    template <int... Position>
    static auto PropertiesAt(TIndices<Position...>) -> TIndices<Directory.Properties[Position]...>;
    template <int... Position>
    static auto FunctionsAt(TIndices<Position...>) -> TIndices<Directory.Functions[Position]...>;

    using Properties = decltype(PropertiesAt(std::make_integer_sequence<int, Directory.PropertyCount>{}));
    using Functions = decltype(FunctionsAt(std::make_integer_sequence<int, Directory.FunctionCount>{}));
};

/// Calls `Visitor(Base*)`, with a null pointer, for each reflected base of `T` from the top down, and then for `T`.
template <class T, class F>
UREFLECT_INLINE constexpr void ForEachLevel(F&& Visitor) {
    if constexpr (!std::is_same_v<typename TMembers<T>::Bases, TList<>>) {
        [&]<class... Base>(TList<Base...>) { (ForEachLevel<Base>(Visitor), ...); }(typename TMembers<T>::Bases{});
    }
    Visitor(static_cast<T*>(nullptr));
}

} // namespace detail

/// A struct, class or interface with a body macro of its own, or a type named in `UREFLECT_STRUCT`.
template <class T>
concept Reflected = detail::HasOwnBody<std::remove_cvref_t<T>> || detail::IsForeign<std::remove_cvref_t<T>>;

} // namespace ureflect

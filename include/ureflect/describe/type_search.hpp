// Questions about everything that a type holds, at any depth, which stay finite for a type that holds itself.
#pragma once

#include <type_traits>

#include <ureflect/describe/containers.hpp>

namespace ureflect::detail {

template <class T>
concept Complete = requires { sizeof(T); };

// What a type claims. Asked of every reflected struct, where the standard's traits would each instantiate several
// classes to say the same.
template <class T>
concept ClaimsCopy = __is_constructible(T, const T&);
template <class T>
concept ClaimsCopyAssignment = __is_assignable(T&, const T&);
template <class T>
concept ClaimsMove = __is_constructible(T, T&&);
template <class T>
concept ClaimsMoveAssignment = __is_assignable(T&, T&&);
template <class T>
concept MovesSurely = __is_nothrow_constructible(T, T&&);
template <class T>
concept MoveAssignsSurely = __is_nothrow_assignable(T&, T&&);

/// Holds nothing that a search could find.
template <class T>
concept Plain =
    std::is_same_v<const T, const std::string> || (!__is_class(T) && (std::is_arithmetic_v<T> || std::is_enum_v<T>));

enum class EVerdict : std::uint8_t { No, Yes, LookInside };

template <class Question, class T, class... Seen>
constexpr bool Search();

template <class Question, class T, class... Seen>
concept Finds = !Plain<T> && Search<Question, std::remove_cv_t<T>, Seen...>();

template <class Question, class... Seen, class... T>
constexpr bool SearchEach(TList<T...> /*Types*/) {
    const bool Found[] = {false, Finds<Question, T, Seen...>...};
    for (const bool bFound : Found) {
        if (bFound) return true;
    }
    return false;
}

template <class T, int... Index>
auto PropertyTypes(TIndices<Index...>) -> TList<typename decltype(FAccess::Field<T, Index>)::Type...>;

template <class T>
inline constexpr bool bPlain = Plain<T>;

template <class... T>
auto AreAllPlain(TList<T...>)
    -> std::is_same<std::integer_sequence<bool, true, bPlain<T>...>, std::integer_sequence<bool, bPlain<T>..., true>>;

/// Worked out once, however many questions are asked of the type.
template <class T>
struct TContents {
    using Types = decltype(PropertyTypes<T>(typename TMembers<T>::Properties{}));
    static constexpr bool bNothingToFind =
        decltype(AreAllPlain(Types{}))::value && std::is_same_v<typename TMembers<T>::Bases, TList<>>;
};

template <class T>
concept HasNothingToFind = HasProperties(KindOf<T>) && TContents<T>::bNothingToFind;

/// What to ask of the types inside.
template <class Question>
struct TNext {
    using OfMembers = Question;
    using OfElements = Question;
};

/// Whether `Question::Judge` says yes to `T` or to a type in it: an element, property, base or template argument.
template <class Question, class T, class... Seen>
constexpr bool Search() {
    if constexpr ((std::is_same_v<T, Seen> || ...)) {
        return false;
    } else if constexpr (constexpr EVerdict Verdict = Question::template Judge<T>(); Verdict != EVerdict::LookInside) {
        return Verdict == EVerdict::Yes;
    } else if constexpr (!Complete<T>) {
        return false;
    } else if constexpr (HasNothingToFind<T>) {
        return false;
    } else if constexpr (HasProperties(KindOf<T>)) {
        using OfMembers = typename TNext<Question>::OfMembers;
        return SearchEach<OfMembers, T, Seen...>(typename TMembers<T>::Bases{}) ||
               SearchEach<OfMembers, T, Seen...>(typename TContents<T>::Types{});
    } else if constexpr (KindOf<T> == ETypeKind::Opaque) {
        return SearchEach<typename TNext<Question>::OfElements, T, Seen...>(typename TTypeArguments<T>::List{});
    } else {
        return SearchEach<typename TNext<Question>::OfElements, T, Seen...>(typename TContainer<T>::Elements{});
    }
}

/// `std::queue` and its like, which pass on to their elements whatever they are asked.
template <class T>
concept LooksLikeAdapter = requires { typename T::value_type; } && !requires { typename T::element_type; } &&
                           (requires { typename T::container_type; } || requires { typename T::allocator_type; });

/// A container claims to copy whatever it holds, and fails only when the copy is compiled. So does a struct around it.
template <bool bAssign, bool bMember = false>
struct TFailsToCopy {
    template <class T>
    static constexpr EVerdict Judge() {
        using Item = std::remove_all_extents_t<T>;
        if constexpr (!Complete<T>) {
            return EVerdict::No;
        } else if constexpr (requires { TTypeTraits<T>::bCopyable; }) {
            return TTypeTraits<T>::bCopyable ? EVerdict::No : EVerdict::Yes;
        } else if constexpr (!ClaimsCopy<Item> || (bAssign && !ClaimsCopyAssignment<Item>)) {
            // A struct that claims to copy in spite of such a member has a copy of its own.
            return bMember ? EVerdict::No : EVerdict::Yes;
        } else {
            constexpr ETypeKind Kind = KindOf<T>;
            constexpr bool bHolds = Kind == ETypeKind::Struct || (HasElements(Kind) && !IsSmartPointer(Kind));
            return !__is_trivially_copyable(T) && (bHolds || LooksLikeAdapter<T>) ? EVerdict::LookInside : EVerdict::No;
        }
    }
};

template <bool bAssign, bool bMember>
struct TNext<TFailsToCopy<bAssign, bMember>> {
    using OfMembers = TFailsToCopy<bAssign, true>;
    using OfElements = TFailsToCopy<bAssign, false>;
};

template <class T>
concept Copyable = !Finds<TFailsToCopy<false>, T>;

template <class T>
concept CopyAssignable = !Finds<TFailsToCopy<true>, T>;

/// Containers claim `==` and `<` in the same way.
template <bool bOrder>
struct TFailsToCompare {
    template <class T>
    static constexpr EVerdict Judge() {
        if constexpr (!Complete<T>) {
            return EVerdict::No;
        } else if constexpr (requires { requires !TTypeTraits<T>::bComparable; } ||
                             (bOrder && std::is_function_v<std::remove_pointer_t<T>>)) {
            return EVerdict::Yes;
        } else if constexpr (bOrder ? !requires(const T& A) { static_cast<bool>(A < A); }
                                    : !requires(const T& A) { static_cast<bool>(A == A); }) {
            return EVerdict::Yes;
        } else {
            return (HasElements(KindOf<T>) && !IsSmartPointer(KindOf<T>)) || LooksLikeAdapter<T> ? EVerdict::LookInside
                                                                                                 : EVerdict::No;
        }
    }
};

struct FIsObjectPointer {
    template <class T>
    static constexpr EVerdict Judge() {
        if constexpr (std::is_pointer_v<T>) {
            // A class that is only declared here may be an object elsewhere.
            using Target = std::remove_cv_t<std::remove_pointer_t<T>>;
            if constexpr (Complete<Target>) {
                return requires(Target* Object) { Object->Z_AsObject(); } ? EVerdict::Yes : EVerdict::No;
            } else {
                return KindOf<T> == ETypeKind::ObjectPtr ? EVerdict::Yes : EVerdict::No;
            }
        } else if constexpr (Complete<T>) {
            return IsBetween(KindOf<T>, ETypeKind::ObjectPtr, ETypeKind::InterfacePtr) ? EVerdict::Yes
                   : HasProperties(KindOf<T>) && KindOf<T> != ETypeKind::Struct        ? EVerdict::No
                                                                                       : EVerdict::LookInside;
        } else {
            return EVerdict::No;
        }
    }
};

} // namespace ureflect::detail

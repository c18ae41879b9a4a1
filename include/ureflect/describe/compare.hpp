// Identical and Compare: deep, over the properties.
#pragma once

#include <compare>

#include <ureflect/describe/buffer.hpp>
#include <ureflect/describe/enum_description.hpp>
#include <ureflect/describe/iterate.hpp>
#include <ureflect/describe/leaf_values.hpp>

namespace ureflect {
namespace detail {

/// Zero for the same value. The sign gives the order only with `bOrder`. `Subject` is what an error names.
template <bool bOrder, class Subject, class T>
constexpr int Difference(const T& A, const T& B, const FTrail* Trail);

template <class T>
struct TEntryOf {
    const typename TContainer<T>::Key* Key;
    const typename TContainer<T>::Element* Element;
};

template <bool bOrder, class Subject, class T>
constexpr int EntryDifference(const TEntryOf<T>& A, const TEntryOf<T>& B, const FTrail* Trail) {
    const int Result = Difference<bOrder, Subject>(*A.Key, *B.Key, Trail);
    if (Result != 0 || KindOf<T> == ETypeKind::Set) return Result;
    return Difference<bOrder, Subject>(*A.Element, *B.Element, Trail);
}

/// The entries of a set or map in an order that equal containers share.
template <class Subject, class T>
constexpr void ListEntries(const T& Items, TBuffer<TEntryOf<T>>& Entries, const FTrail* Trail) {
    using Container = TContainer<T>;
    Container::ForEach(Items, [&](const auto& Key, const auto& Element) {
        Entries.Add({std::addressof(Key), std::addressof(Element)});
    });
    if constexpr (!Container::bOrdered) {
        Sort(Entries, [&](const TEntryOf<T>& A, const TEntryOf<T>& B) {
            if constexpr (Container::bRepeatsKeys) {
                return EntryDifference<true, Subject>(A, B, Trail) < 0;
            } else {
                return Difference<true, Subject>(*A.Key, *B.Key, Trail) < 0;
            }
        });
    }
}

template <bool bOrder, class Subject, class T>
constexpr int KeyedDifference(const T& A, const T& B, const FTrail* Trail) {
    using Container = TContainer<T>;
    int Result = 0;
    if constexpr (!bOrder && !Container::bOrdered && !Container::bRepeatsKeys && Plain<typename Container::Key> &&
                  !std::is_floating_point_v<typename Container::Key> && LooksKeyed<T>) {
        Container::ForEach(A, [&](const auto& Key, const auto& Element) {
            if (Result != 0) return;
            const auto* Other = Container::Find(B, Key);
            Result = Other == nullptr ? 1 : Difference<false, Subject>(Element, *Other, Trail);
        });
    } else {
        TBuffer<TEntryOf<T>> Left;
        TBuffer<TEntryOf<T>> Right;
        ListEntries<Subject>(A, Left, Trail);
        ListEntries<Subject>(B, Right, Trail);
        for (std::size_t I = 0; Result == 0 && I < Left.Num() && I < Right.Num(); ++I) {
            Result = EntryDifference<bOrder, Subject>(Left[I], Right[I], Trail);
        }
    }
    return Result;
}

template <bool bOrder, class Subject, class T>
constexpr int RangeDifference(const T& A, const T& B, const FTrail* Trail) {
    using Container = TContainer<T>;
    using Element = std::remove_cv_t<typename Container::Element>;
    const std::size_t Sizes[] = {Container::Num(A), Container::Num(B)};
    if (!bOrder && Sizes[0] != Sizes[1]) return 1;
    int Result = 0;
    if constexpr (IsKeyed(KindOf<T>)) {
        Result = KeyedDifference<bOrder, Subject>(A, B, Trail);
    } else if constexpr (std::is_base_of_v<TStandardSequence<T>, Container>) {
        for (auto I = A.begin(), J = B.begin(); Result == 0 && I != A.end() && J != B.end(); ++I, ++J) {
            Result = Difference<bOrder, Subject, Element>(*I, *J, Trail);
        }
    } else {
        for (std::size_t I = 0; Result == 0 && I < Sizes[0] && I < Sizes[1]; ++I) {
            Result = Difference<bOrder, Subject, Element>(Container::At(A, I), Container::At(B, I), Trail);
        }
    }
    return Result != 0 ? Result : Order(Sizes[0], Sizes[1]);
}

template <bool bOrder, class Subject, class T>
constexpr int PartsDifference(const T& A, const T& B, const FTrail* Trail) {
    using Container = TContainer<T>;
    int Result = 0;
    if constexpr (KindOf<T> == ETypeKind::Variant) Result = Order(A.index() + 1, B.index() + 1);
    Container::ForEachIndex([&](auto Index) {
        if constexpr (KindOf<T> == ETypeKind::Variant) {
            if (A.index() != Index) return;
        }
        if (Result != 0) return;
        Result =
            Difference<bOrder, Subject>(Container::template Get<Index>(A), Container::template Get<Index>(B), Trail);
    });
    return Result;
}

template <bool bOrder, class Subject, class T>
constexpr int NullableDifference(const T& A, const T& B, const FTrail* Trail) {
    if (!A || !B) return Order(!!A, !!B);
    using Element = std::remove_cv_t<typename TContainer<T>::Element>;
    const FTrail Step{std::addressof(*A), std::addressof(*B), Trail};
    if constexpr (KindOf<T> == ETypeKind::SharedPtr) {
        if (Step.A == Step.B || FTrail::Holds(Trail, Step.A, Step.B)) return 0;
        Trail = &Step;
    }
    if constexpr (IsObjectOrInterface(KindOf<Element>)) {
        return TRunTime<Element>::Difference(*A, *B, bOrder, Trail);
    } else {
        return Difference<bOrder, Subject>(*A, *B, Trail);
    }
}

template <bool bOrder, class Subject, class T>
constexpr int OpaqueDifference(const T& A, const T& B) {
    UREFLECT_ERROR_IF((!bOrder && Finds<TFailsToCompare<false>, T>), Subject,
                      "holds an opaque type that Identical can't compare; give that type an operator==, or reflect it")
    UREFLECT_ERROR_IF((bOrder && Finds<TFailsToCompare<true>, T>), Subject,
                      "holds an opaque type that can't be ordered; give that type an operator<, or reflect it")
    if constexpr (bOrder) {
        return Order(A, B);
    } else {
        return A == B ? 0 : 1;
    }
}

template <bool bOrder, class Subject, class T>
constexpr int Difference(const T& A, const T& B, const FTrail* Trail) { // NOLINT(*-cognitive-complexity)
    using enum ETypeKind;
    constexpr ETypeKind Kind = KindOf<T>;
    if constexpr (Kind == Float || Kind == Double) {
        return Order(RealRank(static_cast<double>(A)), RealRank(static_cast<double>(B)));
    } else if constexpr (Kind == String) {
        return bOrder ? A.compare(B) : (A == B ? 0 : 1);
    } else if constexpr (IsBetween(Kind, Bool, Enum) ||
                         (std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>)) {
        return A == B ? 0 : (!bOrder || B < A ? 1 : -1);
    } else if constexpr (HasProperties(Kind)) {
        int Result = 0;
        ForEachProperty<T>([&]<class Owner, int Index>(TProperty<Owner, Index> Property) {
            if (Result == 0)
                Result = Difference<bOrder, TPropertySubject<Owner, Index>>(Property.Get(A), Property.Get(B), Trail);
        });
        return Result;
    } else if constexpr (IsBetween(Kind, Array, Map)) {
        return RangeDifference<bOrder, Subject>(A, B, Trail);
    } else if constexpr (Kind == Tuple || Kind == Variant) {
        return PartsDifference<bOrder, Subject>(A, B, Trail);
    } else if constexpr (IsNullable(Kind)) {
        return NullableDifference<bOrder, Subject>(A, B, Trail);
    } else if constexpr (Kind == Stored) {
        using As = typename TTypeTraits<T>::StoredAs;
        return Difference<bOrder, Subject, As>(TTypeTraits<T>::ToStored(A), TTypeTraits<T>::ToStored(B), Trail);
    } else if constexpr (Kind == Opaque || Kind == Name) {
        if constexpr (ForgotBody<T>) static_assert(RequireReflected<T>());
        return OpaqueDifference<bOrder, Subject>(A, B);
    } else {
        return TRunTime<T>::Difference(A, B, bOrder, Trail);
    }
}

} // namespace detail

/// Whether two values are the same in every property, at any depth. NaN is identical to NaN, and -0 is not to 0.
/// Object pointers are the same when they point at one object; smart pointers, when their values are.
template <class T>
[[nodiscard]] constexpr bool Identical(const T& A, const T& B) {
    return detail::Difference<false, detail::TTypeSubject<T>>(A, B, nullptr) == 0;
}

/// A total order that agrees with `Identical`: property by property, and element by element.
template <class T>
[[nodiscard]] constexpr std::strong_ordering Compare(const T& A, const T& B) {
    return detail::Difference<true, detail::TTypeSubject<T>>(A, B, nullptr) <=> 0;
}

} // namespace ureflect

// Cast, without RTTI.
#pragma once

#include <ureflect/object/identity.hpp>

namespace ureflect {
namespace detail {

template <class To, class From>
using TCastResult = std::conditional_t<std::is_const_v<From>, const To, To>*;

} // namespace detail

/// `Object` as a `To`, or null when it is null or isn't one. Either may be a class or an interface.
template <detail::ClassOrInterface To, class From>
UREFLECT_INLINE detail::TCastResult<To, From> Cast(From* Object) {
    using Result = detail::TCastResult<To, From>;
    if constexpr (std::is_convertible_v<From*, Result>) {
        return Object;
    } else if constexpr (!detail::Complete<From>) {
        static_assert(detail::RequireReflected<std::remove_cv_t<From>>());
    } else if constexpr (std::is_base_of_v<UObject, From>) {
        auto* const Base = const_cast<UObject*>(static_cast<const UObject*>(Object));
        if constexpr (std::is_base_of_v<UObject, To>) {
            return Base != nullptr && Base->IsA<To>() ? static_cast<Result>(Base) : nullptr;
        } else {
            const std::ptrdiff_t Offset = Base != nullptr ? Base->Z_Class->OffsetOf(*StaticClass<To>()) : -1;
            return Offset < 0 ? nullptr
                              : reinterpret_cast<Result>(reinterpret_cast<char*>(Base) -
                                                         Base->Z_Class->Z_AnchorOffset() + Offset);
        }
    } else {
        static_assert(detail::RequireClass<std::remove_cv_t<From>>());
        return Object != nullptr
                   ? Cast<To>(static_cast<UObject*>(const_cast<std::remove_cv_t<From>*>(Object)->Z_AsObject()))
                   : nullptr;
    }
}

/// The same from any of the object pointers.
template <detail::ClassOrInterface To, class Pointer>
    requires(detail::PointsToObject(Pointer::Z_Kind))
UREFLECT_INLINE auto Cast(const Pointer& Object) {
    return Cast<To>(Object.Get());
}

/// `Cast`, which aborts with a message in place of returning null.
template <detail::ClassOrInterface To, class From>
auto CastChecked(const From& Object) {
    auto* const Result = Cast<To>(Object);
    if (Result == nullptr)
        *TResult<void>(
            Fail(EError::WrongType, {"CastChecked: the object is null, or is not a ", StaticClass<To>()->GetName()}));
    return Result;
}

namespace detail {

template <class T>
UObject* ToObject(T* Pointer) {
    return const_cast<UObject*>(Cast<UObject>(static_cast<const T*>(Pointer)));
}

template <class T>
UREFLECT_INLINE T* FromObject(UObject* Object) {
    if constexpr (std::is_base_of_v<UObject, T>) {
        return static_cast<T*>(Object);
    } else {
        return Cast<std::remove_cv_t<T>>(Object);
    }
}

} // namespace detail

template <detail::ClassOrInterface T>
T* UObject::GetTypedOuter() const {
    UObject* Outer = GetOuter();
    while (Outer != nullptr && !Outer->IsA<T>()) Outer = Outer->GetOuter();
    return Cast<T>(Outer);
}

} // namespace ureflect

// Sorts every C++ type into an ETypeKind. Standard containers are recognized by their shape, without their headers.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <ureflect/describe/members.hpp>

namespace ureflect {

class UClass;

/// What a value is, as far as reflection looks into it.
enum class ETypeKind : std::uint8_t {
    Void,
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float,
    Double,
    Enum,
    String,
    Name,
    Value, ///< An `FValue`.
    Struct,
    Object,       ///< The object itself, not a pointer to it.
    Interface,    ///< Likewise.
    ObjectPtr,    ///< `T*` and `TObjectPtr`.
    InterfacePtr, ///< `I*` and `TScriptInterface`.
    WeakObjectPtr,
    StrongObjectPtr,
    SoftObjectPtr,
    ClassPtr, ///< `TSubclassOf` and `const UClass*`.
    Delegate,
    MulticastDelegate,
    Array,    ///< Of a fixed length: a C array or `std::array`.
    Sequence, ///< `std::vector`, `std::deque`, `std::list` and the like.
    Set,
    Map,
    Optional,
    Tuple, ///< `std::pair` too.
    Variant,
    UniquePtr,
    SharedPtr,
    Stored, ///< Stands for a value of another type; see `TTypeTraits`.
    Opaque
};

/// Specialize this to add a container, or to say that a type is stored as another. See docs/values.md.
template <class T>
struct TTypeTraits {};

namespace detail {

template <class T>
concept LooksIterable = !std::is_same_v<typename T::value_type, T> && requires(T& Range) {
    Range.begin() != Range.end();
    Range.size();
    Range.clear();
    Range.erase(Range.begin());
};

template <class T>
concept LooksKeyed = LooksIterable<T> && requires(T& Range, const typename T::key_type& Key) { Range.find(Key); };

template <class T>
concept LooksSequence = LooksIterable<T> && requires(T& Range, typename T::value_type&& Item) {
    Range.insert(Range.begin(), UREFLECT_MOVE(Item));
};

template <class T>
concept LooksOptional = requires(T& Holder) {
    typename T::value_type;
    Holder.has_value();
    Holder.reset();
    *Holder;
};

template <class T>
concept LooksSmart = !std::is_void_v<typename T::element_type> && requires(T& Pointer) {
    Pointer.get();
    Pointer.reset();
    *Pointer;
};

template <class T>
inline constexpr bool bHasReferenceArgument = false;
template <template <class...> class Template, class... Argument>
inline constexpr bool bHasReferenceArgument<Template<Argument...>> =
    (std::is_reference_v<Argument> || ...); // NOLINT(misc-redundant-expression)

template <class T>
constexpr bool IsStandard(std::string_view Name) {
    return CompilerName<T>.find("std::") != std::string_view::npos &&
           CompilerName<T>.find(Name) != std::string_view::npos;
}

template <class T>
constexpr ETypeKind KindOfShape() {
    using enum ETypeKind;
    if constexpr (LooksKeyed<T>) {
        return requires { typename T::mapped_type; } ? Map : Set;
    } else if constexpr (LooksSequence<T>) {
        return Sequence;
    } else if constexpr (LooksOptional<T>) {
        return Optional;
    } else if constexpr (requires(T& Holder) { Holder.valueless_by_exception(); }) {
        return Variant;
    } else if constexpr (requires(T& Items) { std::tuple_size<T>::value, Items.data(); }) {
        return Array;
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        return bHasReferenceArgument<T> || !IsStandard<T>("") ? Opaque : Tuple;
    } else if constexpr (LooksSmart<T> && requires { typename T::weak_type; }) {
        return SharedPtr;
    } else if constexpr (LooksSmart<T> && requires { typename T::deleter_type; }) {
        // With any other deleter, there is no knowing how to make a value for it.
        return IsStandard<typename T::deleter_type>("::default_delete<") ? UniquePtr : Opaque;
    } else if constexpr (std::is_empty_v<T>) {
        return CompilerName<T>.ends_with("::monostate") ? Tuple : Opaque;
    } else {
        return Opaque;
    }
}

template <class T>
constexpr ETypeKind KindOfClass() {
    using enum ETypeKind;
    using Traits = TTypeTraits<T>;
    if constexpr (std::is_same_v<T, std::string>) {
        return String;
    } else if constexpr (requires { typename Traits::StoredAs; }) {
        return Stored;
    } else if constexpr (requires { typename Traits::Key; }) {
        return requires { typename Traits::Element; } ? Map : Set;
    } else if constexpr (requires { typename Traits::Element; }) {
        return Sequence;
    } else if constexpr (Reflected<T>) {
        return THost<T>::Z_Place == OnStruct ? Struct : (THost<T>::Z_Place == OnClass ? Object : Interface);
    } else if constexpr (requires { T::Z_Kind; }) {
        return T::Z_Kind;
    } else if constexpr (!requires { sizeof(T); }) {
        return Opaque;
    } else {
        return KindOfShape<T>();
    }
}

template <class T>
constexpr ETypeKind ComputeKind() {
    using enum ETypeKind;
    if constexpr (__is_class(T) || __is_union(T)) {
        return KindOfClass<T>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Bool;
    } else if constexpr (std::is_integral_v<T>) {
        constexpr int Step = sizeof(T) == 8 ? 3 : static_cast<int>(sizeof(T) / 2);
        return sizeof(T) > 8 ? Opaque
                             : static_cast<ETypeKind>(static_cast<int>(std::is_signed_v<T> ? Int8 : UInt8) + Step);
    } else if constexpr (std::is_pointer_v<T>) {
        // Whether the target is an object is settled at run time, because one file may see only its declaration.
        using Target = std::remove_cv_t<std::remove_pointer_t<T>>;
        return std::is_same_v<Target, UClass> ? ClassPtr : (std::is_class_v<Target> ? ObjectPtr : Opaque);
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::is_same_v<T, float> ? Float : (std::is_same_v<T, double> ? Double : Opaque);
    } else if constexpr (std::is_void_v<T>) {
        return Void;
    } else {
        return std::is_enum_v<T> ? Enum : (std::is_bounded_array_v<T> ? Array : Opaque);
    }
}

template <class T>
inline constexpr ETypeKind KindOf = ComputeKind<std::remove_cv_t<T>>();

constexpr bool IsBetween(ETypeKind Kind, ETypeKind First, ETypeKind Last) { return Kind >= First && Kind <= Last; }
constexpr bool IsNumber(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Int8, ETypeKind::Double); }
constexpr bool IsInteger(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Int8, ETypeKind::UInt64); }
constexpr bool IsSigned(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Int8, ETypeKind::Int64); }
constexpr bool IsObjectOrInterface(ETypeKind Kind) { return Kind == ETypeKind::Object || Kind == ETypeKind::Interface; }
constexpr bool HasProperties(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Struct, ETypeKind::Interface); }
constexpr bool PointsToObject(ETypeKind Kind) {
    return IsBetween(Kind, ETypeKind::ObjectPtr, ETypeKind::SoftObjectPtr);
}
constexpr bool IsDelegate(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Delegate, ETypeKind::MulticastDelegate); }
constexpr bool IsKeyed(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Set, ETypeKind::Map); }
constexpr bool IsSmartPointer(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::UniquePtr, ETypeKind::SharedPtr); }
constexpr bool HasElements(ETypeKind Kind) { return IsBetween(Kind, ETypeKind::Array, ETypeKind::SharedPtr); }
/// Holds one value or none.
constexpr bool IsNullable(ETypeKind Kind) { return Kind == ETypeKind::Optional || IsSmartPointer(Kind); }

} // namespace detail
} // namespace ureflect

// FValueRef: a look into a value of any type.
#pragma once

#include <ureflect/types/number.hpp>
#include <ureflect/types/struct_type.hpp>

namespace ureflect {

class FValue;
class FValueRef;

namespace detail {

/// The type of a string literal as an argument, whatever its length.
struct FChars {};

template <class T>
FValueRef AsArgument(T&& Value);

} // namespace detail

/// Refers to a value and owns nothing: it is valid while a pointer to the value would be. Every operation checks the
/// type, and one that fails changes nothing. It reaches members themselves, not their `Getter` or `Setter`.
class FValueRef {
public:
    /// Refers to nothing.
    FValueRef() = default;

    /// Refers to `Value`, read-only if it is const. For an object, the type is its real class.
    template <class T>
        requires(!std::is_same_v<std::remove_cv_t<T>, FValueRef>)
    explicit FValueRef(T& Value) : bReadOnly(std::is_const_v<T>) {
        if constexpr (detail::IsObjectOrInterface(detail::KindOf<T>)) {
            const detail::FInstance Instance = detail::InstanceOf(Value);
            Type = Instance.Type;
            Address = Instance.Anchor - Instance.Type->Z_AnchorOffset();
        } else {
            Type = &StaticType<T>();
            Address = const_cast<std::remove_cv_t<T>*>(std::addressof(Value));
        }
    }

    /// Unchecked: `InAddress` must hold a value of exactly this type.
    FValueRef(const FType& InType, void* InAddress) : Address(InAddress), Type(&InType) {}
    FValueRef(const FType& InType, const void* InAddress)
        : Address(const_cast<void*>(InAddress)), Type(&InType), bReadOnly(true) {}

    [[nodiscard]] bool IsValid() const { return Type != nullptr; }
    [[nodiscard]] bool IsReadOnly() const { return bReadOnly; }
    /// Null when it refers to nothing.
    [[nodiscard]] const FType* GetType() const { return Type; }
    /// `Void` when it refers to nothing.
    [[nodiscard]] ETypeKind GetKind() const { return Type != nullptr ? Type->GetKind() : ETypeKind::Void; }
    [[nodiscard]] std::string_view GetTypeName() const { return Type != nullptr ? Type->GetName() : "nothing"; }
    /// Null for a bit-field and for an element of a `std::vector<bool>`.
    [[nodiscard]] void* GetAddress() const { return Bits == nullptr ? Address : nullptr; }

    /// The same value, read-only.
    [[nodiscard]] FValueRef AsReadOnly() const { return With(&FValueRef::bReadOnly, true); }
    /// The same value, which whatever is given it may move from.
    [[nodiscard]] FValueRef AsTemporary() const { return With(&FValueRef::bTemporary, true); }

    /// The value itself if it is a `T` or derives from one, and otherwise null. A read-only value needs a const `T`.
    template <class T>
    [[nodiscard]] T* As() const {
        return bReadOnly && !std::is_const_v<T> ? nullptr : static_cast<T*>(AddressAs(StaticType<T>()));
    }
    /// The same by run-time type, read-only or not.
    [[nodiscard]] void* AddressAs(const FType& Wanted) const;

    /// A copy as a `T`, by the conversions in docs/runtime.md.
    template <class T>
    TResult<T> Get() const;
    /// Assigns, by the same conversions. An `FValueRef` stands for its value.
    template <class T>
    TResult<void> Set(T&& Value) const {
        return Assign(detail::AsArgument(UREFLECT_FORWARD(Value)));
    }

    /// A property of a struct or object, which may be behind what `Dereference` sees through.
    TResult<FValueRef> Field(std::string_view Name) const;
    TResult<FValueRef> Field(const FProperty& Property) const;

    /// What a pointer, optional, variant or `FValue` holds.
    TResult<FValueRef> Dereference() const;

    /// How many elements there are: 0 or 1 for what `Dereference` sees through, and 0 for a kind that has none.
    [[nodiscard]] std::size_t Num() const;
    /// An element of an array, sequence or tuple, or a variant's alternative if it holds that one.
    TResult<FValueRef> Element(std::size_t Index) const;
    /// Which alternative a variant holds, or -1.
    [[nodiscard]] std::ptrdiff_t GetAlternative() const;
    /// The value of a map's key, or a set's element.
    template <class K>
    TResult<FValueRef> Find(const K& Key) const {
        return FindKey(detail::AsArgument(Key));
    }

    /// Calls `Visitor(Key, Element)` for each element, in the container's order. Only sets and maps have a valid key.
    template <class F>
        requires std::is_invocable_v<F&, FValueRef, FValueRef>
    void ForEach(F Visitor) const {
        Visit(
            [](void* Context, const FValueRef& Key, const FValueRef& Item) { (*static_cast<F*>(Context))(Key, Item); },
            &Visitor);
    }

    /// Inserts into a sequence before `Index`. For a variant, `Index` is the alternative; for an optional or a smart
    /// pointer it is 0. With no value, the new element is default-constructed.
    template <class T = FValueRef>
    TResult<void> Insert(std::size_t Index, T&& Value = {}) const {
        return InsertAt(Index, detail::AsArgument(UREFLECT_FORWARD(Value)));
    }
    /// Appends to a sequence, or adds to a set. A key that is there already is an error, unless keys may repeat.
    template <class T = FValueRef>
    TResult<void> Add(T&& Value = {}) const {
        if (GetKind() == ETypeKind::Sequence) return Insert(Num(), UREFLECT_FORWARD(Value));
        return AddEntry(detail::AsArgument(UREFLECT_FORWARD(Value)), {});
    }
    /// Adds to a map.
    template <class K, class T>
    TResult<void> Add(K&& Key, T&& Value) const {
        return AddEntry(detail::AsArgument(UREFLECT_FORWARD(Key)), detail::AsArgument(UREFLECT_FORWARD(Value)));
    }
    /// Removes an element of a sequence.
    TResult<void> RemoveAt(std::size_t Index) const;
    /// Removes every entry of a set or map that has this key.
    template <class K>
    TResult<void> Remove(const K& Key) const {
        return RemoveKey(detail::AsArgument(Key));
    }
    /// Empties a sequence, set, map, optional or smart pointer.
    TResult<void> Clear() const;

    /// What a `Stored` value stands for. `Set` takes the same type.
    TResult<FValue> ToStored() const;

    /// The number in a `bool`, integer, real or enum.
    [[nodiscard]] detail::FNumber Z_Number() const;
    /// Stores one there if it fits, const or not.
    [[nodiscard]] bool Z_SetNumber(detail::FNumber Number) const;
    /// The object that a pointer points at.
    [[nodiscard]] UObjectBase* Z_Object() const;
    [[nodiscard]] bool Z_IsMovable() const { return bTemporary && !bReadOnly; }
    [[nodiscard]] FValueRef Z_Unwrapped() const;
    /// The struct or object behind any pointers and holders.
    TResult<FValueRef> Z_Owner() const;

private:
    friend class FProperty;
    using FVisitor = void (*)(void* Context, const FValueRef& Key, const FValueRef& Item);

    [[nodiscard]] FValueRef With(bool FValueRef::* Flag, bool bValue) const {
        FValueRef Copy = *this;
        Copy.*Flag = bValue;
        return Copy;
    }
    [[nodiscard]] FValueRef Part(std::size_t Which, const void* At) const;
    [[nodiscard]] FValueRef ElementAt(std::size_t Index) const;
    TResult<void> RequireChange(bool bPossible, const char* Action) const;
    TResult<void> Assign(const FValueRef& Given) const;
    TResult<FValueRef> FindKey(const FValueRef& Key) const;
    TResult<void> InsertAt(std::size_t Index, const FValueRef& Given) const;
    TResult<void> AddEntry(const FValueRef& Key, const FValueRef& Given) const;
    TResult<void> RemoveKey(const FValueRef& Key) const;
    void Visit(FVisitor Visitor, void* Context) const;

    void* Address = nullptr;
    const FType* Type = nullptr;
    const detail::FBitAccess* Bits = nullptr;
    std::size_t BitIndex = 0;
    bool bReadOnly = false;
    bool bTemporary = false;
};

namespace detail {

template <class T>
FValueRef AsArgument(T&& Value) {
    using V = std::remove_reference_t<T>;
    if constexpr (std::is_same_v<std::remove_cv_t<V>, FValueRef>) {
        return Value;
    } else if constexpr (std::is_array_v<V> && std::is_same_v<std::remove_extent_t<V>, const char>) {
        if (Value[sizeof(V) - 1] != '\0') return FValueRef(Value);
        return {StaticType<FChars>(), static_cast<const void*>(Value)};
    } else if constexpr (std::is_lvalue_reference_v<T>) {
        return FValueRef(Value);
    } else {
        return FValueRef(Value).AsTemporary();
    }
}

} // namespace detail
} // namespace ureflect

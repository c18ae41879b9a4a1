// FProperty: a data member at run time.
#pragma once

#include <ureflect/types/call.hpp>

namespace ureflect {

namespace detail {

/// Its assignment can't throw, and is right even from a part of the target.
template <class T>
concept AssignsAsBytes = std::is_trivially_copyable_v<T> && ClaimsCopyAssignment<T> && !std::is_same_v<T, FValueRef>;

} // namespace detail

/// A `UPROPERTY`.
class FProperty : public FAnnotated {
public:
    FProperty() = default;
    FProperty(const FProperty&) = delete;
    FProperty& operator=(const FProperty&) = delete;

    [[nodiscard]] std::string_view GetName() const { return Name; }
    /// The type that declares it.
    [[nodiscard]] const UStruct& GetOwner() const { return *Owner; }
    /// Without `const`.
    [[nodiscard]] UREFLECT_INLINE const FType& GetType() const { return *Type; }
    /// From the start of `GetOwner()`. A bit-field has none, and gives 0.
    [[nodiscard]] std::size_t GetOffset() const { return Offset; }
    [[nodiscard]] std::size_t GetSize() const { return Type->GetSize(); }
    /// The length of a fixed array, and 1 for anything else.
    [[nodiscard]] std::size_t GetArrayDim() const {
        return Type->GetKind() == ETypeKind::Array ? Type->GetExtent() : 1;
    }
    [[nodiscard]] bool IsBitField() const { return Bits != nullptr; }
    [[nodiscard]] bool IsConst() const { return bConst; }

    /// The functions that `Getter`, `Setter` and `ReplicatedUsing` name, or null.
    [[nodiscard]] const UFunction* GetGetter() const { return Getter; }
    [[nodiscard]] const UFunction* GetSetter() const { return Setter; }
    [[nodiscard]] const UFunction* GetRepNotify() const { return RepNotify; }
    /// The value of `Condition`.
    [[nodiscard]] ECondition GetCondition() const {
        for (const FSpecifier& Entry : GetSpecifiers()) {
            if (Entry.Id == ESpecifier::Condition) return static_cast<ECondition>(static_cast<int>(Entry.Number));
        }
        return ECondition::None;
    }

    /// A copy of the value in `Object` as a `T`, through the `Getter` if there is one. `FValue` takes any type.
    template <class T, detail::Target O>
        requires(detail::RequireOwned<T>())
    UREFLECT_INLINE TResult<T> Get(const O& Object) const {
        if constexpr (Reflected<O> && detail::Copyable<T>) {
            if (char* Address = nullptr; Locate(Object, Address)) [[likely]] {
                if (Holds<T>(ReadKind)) [[likely]] {
                    if constexpr (std::is_arithmetic_v<T>) {
                        return detail::LoadAs<T>(Address);
                    } else {
                        return *reinterpret_cast<const T*>(Address);
                    }
                }
                if constexpr (detail::Numeric<T>) {
                    if (T Out{}; detail::ConvertNumber(ReadKind, Address, Out)) return Out;
                }
            }
        } else if constexpr (std::is_pointer_v<O>) {
            if (Object != nullptr) return Get<T>(*Object);
        }
        return detail::Detach(GetConverting<T>(Object));
    }

    /// Assigns to the value in `Object`, through the `Setter` if there is one. It doesn't clamp.
    template <detail::Target O, class T>
    UREFLECT_INLINE TResult<void> Set(O&& Object, T&& Value) const {
        using V = std::remove_cvref_t<T>;
        if constexpr (Reflected<O> && !std::is_const_v<std::remove_reference_t<O>> &&
                      (detail::Plain<V> || detail::AssignsAsBytes<V>)) {
            if (char* Address = nullptr; Locate(Object, Address)) [[likely]] {
                if constexpr (std::is_arithmetic_v<V>) {
                    if (Holds<V>(WriteKind)) [[likely]]
                        return detail::StoreAs(Address, Value), TResult<void>();
                } else {
                    if (Holds<V>(WriteKind)) [[likely]]
                        return *reinterpret_cast<V*>(Address) = UREFLECT_FORWARD(Value), TResult<void>();
                }
            }
        } else if constexpr (std::is_pointer_v<std::remove_reference_t<O>>) {
            if (Object != nullptr) return Set(*Object, UREFLECT_FORWARD(Value));
        }
        // A number goes by value, so that the caller's can stay in a register.
        return detail::Detach(
            SetConverting<std::conditional_t<std::is_arithmetic_v<V>, V, T&&>>(Object, UREFLECT_FORWARD(Value)));
    }

    /// The member itself in `Object`, past any `Getter` or `Setter`.
    template <detail::Target O>
    TResult<FValueRef> GetValueRef(O&& Object) const {
        return detail::AsTarget(Object).Field(*this);
    }

    /// The member in `Object`, whose real type is `GetOwner()` or derives from it.
    [[nodiscard]] FValueRef Z_In(const FValueRef& Object) const {
        FValueRef Member(*Type, static_cast<char*>(Object.AddressAs(*Owner)) + Offset);
        Member.Bits = Bits;
        Member.bReadOnly = bConst || Object.bReadOnly;
        return Member;
    }
    [[nodiscard]] const detail::FBitAccess* Z_Bits() const { return Bits; }
    TResult<FValue> Z_Read(const FValueRef& Object, const FType* Wanted) const;
    TResult<void> Z_Write(const FValueRef& Object, const FValueRef& Value) const;

private:
    friend detail::FLinker;

    /// False where the quick test can't tell that `Object` has this property.
    template <class O>
    UREFLECT_INLINE bool Locate(const O& Object, char*& Address) const {
        if constexpr (detail::KindOf<O> == ETypeKind::Struct) {
            Address = reinterpret_cast<char*>(const_cast<O*>(std::addressof(Object))) + FromAnchor;
            if (Owner == detail::LoadRelaxed(detail::SlotOf<O>.Type)) [[likely]]
                return true;
            if constexpr (std::is_same_v<typename detail::TMembers<O>::Bases, detail::TList<>>) return false;
        }
        const detail::FInstance Instance = detail::InstanceOf(Object);
        Address = Instance.Anchor + FromAnchor;
        return Instance.Type->Z_Extends(DirectOwner, Depth);
    }

    template <class T>
    [[nodiscard]] UREFLECT_INLINE bool Holds(ETypeKind DirectKind) const {
        if constexpr (detail::IsBetween(detail::KindOf<T>, ETypeKind::Bool, ETypeKind::Name) && !std::is_enum_v<T>) {
            return DirectKind == detail::KindOf<T>;
        } else {
            return DirectKind != ETypeKind::Void && Type == detail::LoadAcquire(detail::SlotOf<T>.Type);
        }
    }

    template <class T, class O>
    UREFLECT_NOINLINE TResult<T> GetConverting(const O& Object) const {
        return detail::TakeValue<T>(Z_Read(detail::AsTarget(Object), detail::WantedType<T>()));
    }

    template <class Passed, class O>
    UREFLECT_NOINLINE TResult<void> SetConverting(O& Object, Passed Value) const {
        return Z_Write(detail::AsTarget(Object), detail::AsArgument(static_cast<Passed&&>(Value)));
    }

    /// The owner, where `Z_Extends` can test for it.
    const UStruct* DirectOwner = nullptr;
    std::ptrdiff_t FromAnchor = 0;
    const FType* Type = nullptr;
    std::uint8_t Depth = 0;
    /// The type's kind where a plain load or store will do, and otherwise `Void`.
    ETypeKind ReadKind = ETypeKind::Void;
    ETypeKind WriteKind = ETypeKind::Void;
    bool bConst = false;
    std::size_t Offset = 0;
    const UStruct* Owner = nullptr;
    const detail::FBitAccess* Bits = nullptr;
    const UFunction* Getter = nullptr;
    const UFunction* Setter = nullptr;
    const UFunction* RepNotify = nullptr;
    std::string_view Name;
};

UREFLECT_NOINLINE inline TResult<FValueRef> FValueRef::Field(const FProperty& Property) const {
    const TResult<FValueRef> Object = Z_Owner();
    if (Object && Object->AddressAs(Property.GetOwner()) != nullptr) return Property.Z_In(*Object);
    return Fail(EError::WrongObject, {Property.GetOwner().GetName(), "::", Property.GetName(),
                                      ": is not a property of ", Object ? Object->GetTypeName() : "nothing"});
}

namespace detail {

/// `Object` is already past any pointers.
UREFLECT_NOINLINE inline TResult<const FProperty*> PropertyOf(const FValueRef& Object, std::string_view Name) {
    const UStruct* const Struct = Object.IsValid() ? Object.GetType()->AsStruct() : nullptr;
    if (const FProperty* Property = Struct != nullptr ? Struct->FindProperty(Name) : nullptr) return Property;
    return Fail(Struct != nullptr ? EError::NotFound : EError::WrongType,
                {Object.GetTypeName(), " has no property \"", Name, "\""});
}

} // namespace detail

inline TResult<FValueRef> FValueRef::Field(std::string_view Name) const {
    const TResult<FValueRef> Object = Z_Owner();
    if (!Object) return Object.PassOn();
    const TResult<const FProperty*> Property = detail::PropertyOf(*Object, Name);
    if (!Property) return Property.PassOn();
    return (*Property)->Z_In(*Object);
}

UREFLECT_NOINLINE inline TResult<FValue> FProperty::Z_Read(const FValueRef& Object, const FType* Wanted) const {
    const TResult<FValueRef> Member = Object.Field(*this);
    if (!Member) return Member.PassOn();
    if (Getter != nullptr) return Getter->Z_Invoke(Getter->Z_Row().Thunk, Object, {}, Wanted);
    TResult<FValue> Copy = Wanted != nullptr ? FValue::Make(*Wanted, *Member) : FValue::Make(*Member);
    if (!Copy) return Copy.PassOn().In({Owner->GetName(), "::", Name});
    return Copy;
}

UREFLECT_NOINLINE inline TResult<void> FProperty::Z_Write(const FValueRef& Object, const FValueRef& Value) const {
    const TResult<FValueRef> Member = Object.Field(*this);
    if (!Member) return Member.PassOn();
    const TResult<void> Done =
        Setter != nullptr ? detail::TakeValue<void>(Setter->Invoke(Object, {Value})) : Member->Set(Value);
    if (!Done) return Done.PassOn().In({Owner->GetName(), "::", Name});
    return {};
}

} // namespace ureflect

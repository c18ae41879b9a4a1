// Reaches the parts of a value by its shape, and makes temporary values.
#pragma once

#include <ureflect/archive/shape.hpp>

namespace ureflect::saving {

/// Calls `Visit(Key, Element)` for each entry of a set, map or list, in its own order, until that gives false.
template <class F>
bool ForEachListed(const FShape& Shape, const void* At, F Visit) {
    struct FState {
        F& Visit;
        bool bGoing;
    } State{Visit, true};
    const auto Forward = [](void* Context, const void* Key, const void* Element) {
        FState& Self = *static_cast<FState*>(Context);
        Self.bGoing = Self.bGoing && Self.Visit(static_cast<char*>(const_cast<void*>(Key)),
                                                static_cast<char*>(const_cast<void*>(Element)));
    };
    Shape.Container->ForEach(At, Forward, &State);
    return State.bGoing;
}

/// Calls `Visit(Element, Index)` for each element of an array, tuple or sequence, until that gives false. An element of
/// a `std::vector<bool>` is a copy.
template <class F>
bool ForEachElement(const FShape& Shape, const void* At, F Visit) {
    const FContainerTable& Table = *Shape.Container;
    std::size_t Index = 0;
    if (Table.ForEach != nullptr)
        return ForEachListed(Shape, At, [&](char* /*Key*/, char* Item) { return Visit(Item, Index++); });
    const std::size_t Count = Shape.Num(At);
    char* const First = Table.bContiguous && Count != 0 ? Shape.ElementAt(At, 0) : nullptr;
    const std::size_t Stride = First != nullptr ? Shape.Element().Size : 0;
    for (char Bit = 0; Index < Count; ++Index) {
        char* Item = &Bit;
        if (First != nullptr) {
            Item = First + Index * Stride;
        } else if (Table.At != nullptr) {
            Item = Shape.ElementAt(At, Index);
        } else {
            Bit = static_cast<char>(Table.Bits.Read(At, Index));
        }
        if (!Visit(Item, Index)) return false;
    }
    return true;
}

/// What an optional, smart pointer, variant or `FValue` holds. Both are null when it is empty.
struct FHeld {
    const FShape* Shape = nullptr;
    char* At = nullptr;
};

/// Not for a smart pointer to an object.
inline FHeld HeldBy(const FShape& Shape, const void* At) {
    if (Shape.Kind == ETypeKind::Value) {
        const FValueRef Held = static_cast<const FValue*>(At)->Ref();
        if (!Held.IsValid()) return {};
        return {&ShapeOf(*Held.GetType(), Shape.Scope), static_cast<char*>(Held.GetAddress())};
    }
    const std::size_t Index = Shape.Kind == ETypeKind::Variant ? Shape.Num(At) : Shape.Num(At) - 1;
    if (Index >= Shape.Elements.size()) return {};
    return {Shape.Elements[Index], Shape.ElementAt(At, Index)};
}

/// Calls `Visit(Shape, Address)` for each direct part that may hold the `Wanted` content. Keys, what is behind an
/// object pointer, and what a `Stored` value stands for are not parts.
template <class F>
void ForEachPart(const FShape& Shape, char* At, unsigned Wanted, F Visit) {
    const auto Offer = [&](const FShape* Part, char* Address) {
        if (Part != nullptr && Part->Holds(Wanted)) Visit(*Part, Address);
        return true;
    };
    if (Shape.Kind == ETypeKind::Map) {
        ForEachListed(Shape, At, [&](char* /*Key*/, char* Item) { return Offer(Shape.Elements[1], Item); });
    } else if (IsBetween(Shape.Kind, ETypeKind::Array, ETypeKind::Sequence) || Shape.Kind == ETypeKind::Tuple) {
        ForEachElement(Shape, At, [&](char* Item, std::size_t Index) { return Offer(&Shape.Element(Index), Item); });
    } else if (HoldsOne(Shape.Kind) && !PointsToObject(Shape.Kind) && !Shape.bOwnsObject) {
        const FHeld Held = HeldBy(Shape, At);
        Offer(Held.Shape, Held.At);
    }
    for (const FField& Field : Shape.Fields) Offer(Field.Shape, At + Field.Offset);
}

/// A default-constructed value that stays where it is. Unlike an `FValue` it is no root, and seldom allocates.
class FTemporary {
public:
    FTemporary() = default; // NOLINT(*-member-init): the room is filled by `Make`.
    FTemporary(const FTemporary&) = delete;
    FTemporary& operator=(const FTemporary&) = delete;
    ~FTemporary() { Reset(); }

    void Reset() {
        if (Type != nullptr) Type->Destroy(Address);
        if (Address != nullptr && Address != Room) ::operator delete(Address, Alignment);
        Type = nullptr;
        Address = nullptr;
    }

    /// Only while it is empty.
    TResult<void> Make(const FType& Wanted) {
        Alignment = std::align_val_t{Wanted.GetAlignment()};
        const bool bFits = Wanted.GetSize() <= sizeof(Room) && Wanted.GetAlignment() <= 16;
        Address = bFits ? Room : static_cast<char*>(::operator new(Wanted.GetSize(), Alignment));
        UREFLECT_TRY(Wanted.Construct(Address));
        Type = &Wanted;
        return {};
    }

    /// Null until it has been made.
    [[nodiscard]] char* Get() const { return Type != nullptr ? Address : nullptr; }

private:
    alignas(16) char Room[104];
    const FType* Type = nullptr;
    char* Address = nullptr;
    std::align_val_t Alignment{};
};

/// What an object's properties are measured against: for a default subobject, its twin in its outer's default, which
/// has what the outer's constructor did to it; otherwise the class default object. Null if there is none.
inline const UObject* DefaultOf(const UObject& Object) {
    if (Object.HasAnyFlags(RF_DefaultSubObject) && Object.GetOuter() != nullptr) {
        const UObject* const Twin = FindSubobject(DefaultOf(*Object.GetOuter()), Object.GetFName());
        if (Twin != nullptr && Twin->GetClass() == Object.GetClass()) return Twin;
    }
    return Object.GetClass()->GetDefaultObject();
}

/// The letters of a string, name, soft pointer or class pointer.
inline std::string_view TextAt(ETypeKind Kind, const void* At) {
    if (Kind == ETypeKind::String) return *static_cast<const std::string*>(At);
    if (Kind == ETypeKind::Name) return static_cast<const FName*>(At)->View();
    if (Kind == ETypeKind::SoftObjectPtr) return SoftPathAt(At);
    const auto* const Class = LoadAs<const UClass*>(At);
    return Class != nullptr ? Class->GetName() : "";
}

/// Stores as many of the low bytes as an integer or enum of this size has.
UREFLECT_INLINE void StoreLowBytes(char* At, std::uint64_t Bits, std::size_t Size) {
    if (Size >= 4) return Size == 4 ? StoreAs(At, static_cast<std::uint32_t>(Bits)) : StoreAs(At, Bits);
    Size == 2 ? StoreAs(At, static_cast<std::uint16_t>(Bits)) : StoreAs(At, static_cast<std::uint8_t>(Bits));
}

/// The kinds run from 1 to 8 bytes, signed and then unsigned.
constexpr std::size_t SizeOfInteger(ETypeKind Kind) {
    return std::size_t{1} << (static_cast<unsigned>(Kind) - static_cast<unsigned>(ETypeKind::Int8)) % 4;
}

constexpr bool IsText(ETypeKind Kind) {
    return IsBetween(Kind, ETypeKind::String, ETypeKind::Name) ||
           IsBetween(Kind, ETypeKind::SoftObjectPtr, ETypeKind::ClassPtr);
}

/// What a pointer or a smart pointer to an object points at, if that is still there.
inline UObject* TargetOf(FObjectLocator& Locator, const FShape& Shape, const char* At) {
    if (!Shape.bOwnsObject) return Locator.TargetOf(Shape.Ref(At));
    return Shape.Num(At) != 0 ? ObjectAt(*Shape.Ref(At).Dereference()) : nullptr;
}

/// The bindings by name of a delegate.
inline TSnapshot<FDynamicBinding> BindingsAt(const FShape& Shape, const char* At) {
    return FDelegateRef::From(Shape.Ref(At))->DynamicBindings();
}

/// Whether a value is saved as a reference to an object.
inline bool IsReference(const FShape& Shape) {
    return IsBetween(Shape.Kind, ETypeKind::ObjectPtr, ETypeKind::StrongObjectPtr) || Shape.bOwnsObject;
}

template <class Word>
UREFLECT_INLINE bool HaveSameEnds(const char* A, const char* B, std::size_t Count) {
    const std::size_t Last = Count - sizeof(Word);
    return ((LoadAs<Word>(A) ^ LoadAs<Word>(B)) | (LoadAs<Word>(A + Last) ^ LoadAs<Word>(B + Last))) == 0;
}

/// As `==`, without a call for the lengths that names have.
UREFLECT_INLINE bool IsSameText(std::string_view A, std::string_view B) {
    const std::size_t Count = A.size();
    if (Count != B.size() || Count - 1 >= 16) return A == B;
    if (Count < 4) return A[0] == B[0] && A[Count / 2] == B[Count / 2] && A[Count - 1] == B[Count - 1];
    return Count < 8 ? HaveSameEnds<std::uint32_t>(A.data(), B.data(), Count)
                     : HaveSameEnds<std::uint64_t>(A.data(), B.data(), Count);
}

template <std::size_t Size>
UREFLECT_INLINE void CopyEnds(char* To, const char* From, std::size_t Count) {
    std::memcpy(To, From, Size);
    std::memcpy(To + Count - Size, From + Count - Size, Size);
}

/// Copies what is mostly a few bytes, for which a call would cost more than the copy.
#ifdef __OPTIMIZE__
// Not otherwise, since GCC then warns of the branches that it hasn't pruned.
[[gnu::always_inline]]
#endif
inline void CopyBytes(char* To, const char* From, std::size_t Count) {
    if (Count <= 16) {
        if (Count >= 8) return CopyEnds<8>(To, From, Count);
        if (Count >= 4) return CopyEnds<4>(To, From, Count);
        if (Count != 0) To[0] = From[0], To[Count / 2] = From[Count / 2], To[Count - 1] = From[Count - 1];
    } else if (Count <= 64) {
        Count <= 32 ? CopyEnds<16>(To, From, Count) : CopyEnds<32>(To, From, Count);
    } else {
        std::memcpy(To, From, Count);
    }
}

} // namespace ureflect::saving

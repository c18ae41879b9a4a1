// Compares and hashes values whose types are known only at run time, by the rules of Identical and Compare.
#pragma once

#include <ureflect/describe/buffer.hpp>
#include <ureflect/types/property.hpp>

namespace ureflect {
namespace detail {

struct FEntry {
    FValueRef Key;
    FValueRef Element;
};

UREFLECT_LAZY
class TComparer {
public:
    explicit TComparer(bool bInOrder, const FTrail* InTrail = nullptr) : bOrder(bInOrder), Trail(InTrail) {}

    /// If set, it decides for delegates, and for object pointers but soft ones, and for the order of class pointers.
    int (*OfReferences)(void* Context, const FValueRef& A, const FValueRef& B) = nullptr;
    void* Context = nullptr;

    /// Zero for the same value. The sign gives the order only with `bOrder`.
    UREFLECT_NOINLINE int Difference(const FValueRef& A, const FValueRef& B) {
        using enum ETypeKind;
        if (!A.IsValid() || !B.IsValid()) return Order(A.IsValid(), B.IsValid());
        if (*A.GetType() != *B.GetType())
            return A.GetTypeName() != B.GetTypeName() ? Order(A.GetTypeName(), B.GetTypeName())
                                                      : Order(A.GetType(), B.GetType());
        const ETypeKind Kind = A.GetKind();
        if (IsBetween(Kind, Bool, Enum)) return OfNumbers(A.Z_Number(), B.Z_Number());
        if (std::string_view Left, Right; Kind <= Name && ReadText(A, Left) && ReadText(B, Right))
            return Left.compare(Right);
        if (OfReferences != nullptr &&
            (IsBetween(Kind, ObjectPtr, StrongObjectPtr) || IsDelegate(Kind) || (bOrder && Kind == ClassPtr)))
            return OfReferences(Context, A, B);
        if (Kind == SoftObjectPtr)
            return static_cast<std::string*>(A.GetAddress())->compare(*static_cast<std::string*>(B.GetAddress()));
        if (IsBetween(Kind, WeakObjectPtr, StrongObjectPtr)) return Order(A.Z_Object(), B.Z_Object());
        if (IsBetween(Kind, ObjectPtr, ClassPtr))
            return Order(LoadAs<std::uintptr_t>(A.GetAddress()), LoadAs<std::uintptr_t>(B.GetAddress()));
        if (Kind == Value) return Difference(A.Z_Unwrapped(), B.Z_Unwrapped());
        if (Kind == Stored) return Difference(A.ToStored()->Ref(), B.ToStored()->Ref());
        if (HasProperties(Kind)) return OfProperties(A, B);
        return HasElements(Kind) ? OfElements(A, B) : OfOpaque(A, B);
    }

    /// The elements in an order that equal containers share.
    UREFLECT_NOINLINE void List(const FValueRef& Items, TBuffer<FEntry>& Entries) {
        Items.ForEach([&](const FValueRef& Key, const FValueRef& Element) { Entries.Add({Key, Element}); });
        if (Items.GetType()->Z_Container().bOrdered) return;
        TComparer Sorter(true, Trail);
        if (bOrder) Sorter.OfReferences = OfReferences, Sorter.Context = Context;
        Sort(Entries, [&](const FEntry& A, const FEntry& B) { return Sorter.OfEntries(A, B) < 0; });
        if (Refused == nullptr) Refused = Sorter.Refused;
    }

    TResult<int> Run(const FValueRef& A, const FValueRef& B) {
        const int Result = Difference(A, B);
        if (Refused == nullptr) return Order(Result, 0);
        return Fail(EError::Unsupported, {A.GetTypeName(), " can't be compared: ", Refused->GetName(),
                                          " is opaque, and has no operator", bOrder ? "<" : "=="});
    }

private:
    static int OfNumbers(FNumber A, FNumber B) {
        if (A.Form == FNumber::EForm::Real) return Order(RealRank(A.Real), RealRank(B.Real));
        return A.IsNegative() != B.IsNegative() ? Order(B.IsNegative(), A.IsNegative()) : Order(A.Bits, B.Bits);
    }

    int OfProperties(const FValueRef& A, const FValueRef& B) {
        for (const FProperty& Property : A.GetType()->AsStruct()->Properties()) {
            if (const int Result = Difference(Property.Z_In(A), Property.Z_In(B))) return Result;
        }
        return 0;
    }

    int OfEntries(const FEntry& A, const FEntry& B) {
        const int Result = Difference(A.Key, B.Key);
        return Result != 0 || (A.Key.IsValid() && A.Key.GetAddress() == A.Element.GetAddress())
                   ? Result
                   : Difference(A.Element, B.Element);
    }

    int OfElements(const FValueRef& A, const FValueRef& B) {
        const std::size_t Sizes[] = {A.Num(), B.Num()};
        int Result = bOrder || Sizes[0] == Sizes[1] ? Order(A.GetAlternative(), B.GetAlternative()) : 1;
        const std::size_t Count = Result != 0 ? 0 : (Sizes[0] < Sizes[1] ? Sizes[0] : Sizes[1]);
        if (Count != 0 && HoldsOne(A.GetKind()))
            return OfHeld(*A.Dereference(), *B.Dereference(), A.GetKind() == ETypeKind::SharedPtr);
        if (Count != 0 && A.GetType()->Z_Container().ForEach != nullptr) {
            TBuffer<FEntry> Left;
            TBuffer<FEntry> Right;
            List(A, Left);
            List(B, Right);
            for (std::size_t I = 0; Result == 0 && I < Count; ++I) Result = OfEntries(Left[I], Right[I]);
        } else {
            for (std::size_t I = 0; Result == 0 && I < Count; ++I) Result = Difference(*A.Element(I), *B.Element(I));
        }
        return Result != 0 ? Result : Order(Sizes[0], Sizes[1]);
    }

    int OfHeld(const FValueRef& A, const FValueRef& B, bool bShared) {
        if (!bShared) return Difference(A, B);
        const FTrail Step{A.GetAddress(), B.GetAddress(), Trail};
        if (Step.A == Step.B || FTrail::Holds(Trail, Step.A, Step.B)) return 0;
        Trail = &Step;
        const int Result = Difference(A, B);
        Trail = Step.Previous;
        return Result;
    }

    int OfOpaque(const FValueRef& A, const FValueRef& B) {
        const FType& Type = *A.GetType();
        const auto Operate = Type.Z_Table().Operate;
        if (!Type.Z_Can(bOrder ? EOperation::Less : EOperation::Equal)) return Refused = &Type, 1;
        if (!bOrder) return Operate(EOperation::Equal, A.GetAddress(), B.GetAddress()) != 0 ? 0 : 1;
        return Order(Operate(EOperation::Less, B.GetAddress(), A.GetAddress()),
                     Operate(EOperation::Less, A.GetAddress(), B.GetAddress()));
    }

    bool bOrder;
    const FTrail* Trail;
    const FType* Refused = nullptr;
};

using FComparer = TComparer<>;

/// `bShared` says that a shared pointer led here. The next one is not followed, which keeps cycles finite.
UREFLECT_LAZY
UREFLECT_NOINLINE std::uint64_t HashValue(const FValueRef& Item, bool bShared) {
    using enum ETypeKind;
    const ETypeKind Kind = Item.GetKind();
    std::uint64_t Hash = 1;
    if (IsBetween(Kind, Bool, Enum))
        return Item.Z_Number().Bits + static_cast<std::uint64_t>(RealRank(Item.Z_Number().Real));
    if (std::string_view Text; IsBetween(Kind, String, Name) && ReadText(Item, Text)) return HashText(Text);
    if (Kind == SoftObjectPtr) return HashText(*static_cast<std::string*>(Item.GetAddress()));
    if (PointsToObject(Kind)) return reinterpret_cast<std::uintptr_t>(Item.Z_Object());
    if (Kind == ClassPtr) return LoadAs<std::uintptr_t>(Item.GetAddress());
    if (Kind == Stored) return HashValue(Item.ToStored()->Ref(), bShared);
    if (Kind == Opaque)
        return Item.GetType()->Z_Table().Operate != nullptr
                   ? Item.GetType()->Z_Table().Operate(EOperation::Hash, Item.GetAddress(), nullptr)
                   : 0;
    if (HasProperties(Kind)) {
        for (const FProperty& Property : Item.GetType()->AsStruct()->Properties())
            Hash = MixHash(Hash + 1, HashValue(Property.Z_In(Item), bShared));
    } else if (Kind != SharedPtr || !bShared) {
        Item.ForEach([&](const FValueRef& Key, const FValueRef& Element) {
            const std::uint64_t Own = HashValue(Element, bShared || Kind == SharedPtr);
            Hash = Key.IsValid() ? Hash + MixHash(MixHash(1, HashValue(Key, bShared)), Own) : MixHash(Hash + 1, Own);
        });
    }
    return Hash;
}

} // namespace detail

template <int Lazy>
TResult<int> FType::Compare(const void* A, const void* B) const {
    return detail::FComparer(true).Run({*this, A}, {*this, B});
}

/// `Identical` for values whose types are known only at run time. Values of different types are not identical.
UREFLECT_LAZY
TResult<bool> Identical(const FValueRef& A, const FValueRef& B) {
    const TResult<int> Result = detail::FComparer(false).Run(A, B);
    if (!Result) return Result.PassOn();
    return *Result == 0;
}

template <int Lazy>
TResult<bool> FType::Identical(const void* A, const void* B) const {
    return ureflect::Identical(FValueRef(*this, A), FValueRef(*this, B));
}

/// Likewise `Compare`: -1, 0 or 1.
UREFLECT_LAZY
TResult<int> Compare(const FValueRef& A, const FValueRef& B) { return detail::FComparer(true).Run(A, B); }

/// Likewise `GetTypeHash`.
UREFLECT_LAZY
std::size_t GetTypeHash(const FValueRef& Value) {
    return static_cast<std::size_t>(detail::MixHash(0, detail::HashValue(Value, false)));
}

/// Whether both hold an identical value, or nothing. Opaque values that can't be compared are never equal.
UREFLECT_LAZY
bool operator==(const FValue& A, const FValue& B) { return Identical(A.Ref(), B.Ref()).ValueOr(false); }

} // namespace ureflect

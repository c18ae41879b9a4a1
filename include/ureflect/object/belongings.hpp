// Which objects go along when an object's properties are copied.
#pragma once

#include <ureflect/object/references.hpp>

namespace ureflect::detail {

inline bool IsLeftOutOfCopies(const FProperty& Property) {
    return Property.Has(spec::Transient) || Property.Has(spec::DuplicateTransient) || Property.IsConst();
}

/// The object that a value is, or null.
inline UObject* ObjectAt(const FValueRef& Value) {
    if (Value.GetKind() != ETypeKind::Object) return nullptr;
    return reinterpret_cast<UObject*>(static_cast<char*>(Value.GetAddress()) +
                                      Value.GetType()->AsStruct()->Z_AnchorOffset());
}

/// An object belongs to the source if a property leads to it and it is inside one that belongs, or if an `Instanced`
/// property or a `std::unique_ptr` of one that belongs points at it.
UREFLECT_LAZY
class TBelongings : public FWalkVisitor {
public:
    struct FEntry {
        UObject* Object = nullptr;
        /// The position of the one that it belongs to, which is always earlier.
        std::size_t Parent = 0;
        bool bUserOwned = false;
    };
    /// The source comes first.
    TBuffer<FEntry> Entries;

    /// Of the source's own properties, only those that `IsWanted` count.
    template <class F>
    void Find(UObject& Source, F IsWanted) {
        Add(Source, 0);
        TValueWalk<TBelongings> Walker(*this, HoldsStrong | HoldsOwned);
        for (; Holder < Entries.Num(); ++Holder) {
            const FValueRef Object = RefToObject(*Entries[Holder].Object, true);
            for (const FProperty& Property : Object.GetType()->AsStruct()->Properties()) {
                const bool bCounts = Holder == 0 ? IsWanted(Property) : !IsLeftOutOfCopies(Property);
                if (bCounts && !IsObjectOrInterface(Property.GetType().GetKind()))
                    Walker.Walk(Property.Z_In(Object), Property.Has(spec::Instanced) ? Instanced : Plain);
            }
            if (Holder + 1 == Entries.Num() && Exchange(bOutsiderJoined, false)) ReconsiderOutsiders();
        }
    }

    /// The position of an object that belongs, or null.
    const std::size_t* PositionOf(const UObject* Object) const { return Positions.Find(Object); }

    static std::size_t TagOf(std::size_t Parent, const FProperty* Property, const FValueRef& /*Key*/,
                             std::size_t /*Index*/) {
        if (Property != nullptr && IsLeftOutOfCopies(*Property)) return LeftOut;
        return Property != nullptr && Property->Has(spec::Instanced) ? Instanced : Parent;
    }

    bool Enter(const FValueRef& Part, std::size_t Tag) {
        if (Tag == LeftOut) return false;
        if (IsBetween(Part.GetKind(), ETypeKind::ObjectPtr, ETypeKind::InterfacePtr)) {
            if (UObject* const Object = Locator.TargetOf(Part); IsValid(Object)) Consider(*Object, Tag == Instanced);
        } else if (UObject* const Owned = Part.GetKind() == ETypeKind::UniquePtr && Part.Num() != 0
                                              ? ObjectAt(*Part.Dereference())
                                              : nullptr) {
            Consider(*Owned, true);
            Entries[*Positions.Find(Owned)].bUserOwned = true;
        }
        return Part.GetKind() != ETypeKind::SharedPtr;
    }

private:
    static constexpr std::size_t Plain = 0;
    static constexpr std::size_t Instanced = 1;
    static constexpr std::size_t LeftOut = 2;

    void Add(UObject& Object, std::size_t Parent) {
        Positions.Add(&Object, Entries.Num());
        Entries.Add({&Object, Parent});
    }

    void Consider(UObject& Object, bool bClaimed) {
        TBuffer<UObject*> Chain;
        UObject* Top = &Object;
        for (; Top != nullptr && Positions.Find(Top) == nullptr && Outsiders.Find(Top) == nullptr;
             Top = Top->GetOuter())
            Chain.Add(Top);
        if (Top != nullptr && Positions.Find(Top) != nullptr) {
            while (Chain.Num() != 0) {
                UObject& Next = *Chain.Pop();
                Add(Next, *Positions.Find(Next.GetOuter()));
            }
        } else if (bClaimed) {
            bOutsiderJoined = bOutsiderJoined || Outsiders.Find(&Object) != nullptr;
            Add(Object, Holder);
        } else {
            for (UObject* Outsider : Chain) Outsiders.Add(Outsider);
            PassedOver.Add(&Object);
        }
    }

    /// What was passed over may be inside an object that has joined since.
    void ReconsiderOutsiders() {
        const TBuffer<UObject*> Again = UREFLECT_MOVE(PassedOver);
        Outsiders.Clear();
        for (UObject* Object : Again) Consider(*Object, false);
    }

    std::size_t Holder = 0;
    TPointerMap<std::size_t> Positions;
    /// Those whose outers are known to lead to none that belongs.
    TPointerMap<bool> Outsiders;
    TBuffer<UObject*> PassedOver;
    bool bOutsiderJoined = false;
    FObjectLocator Locator;
};

} // namespace ureflect::detail

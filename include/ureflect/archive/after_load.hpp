// What happens to values once a load is known to have succeeded, or to have failed.
#pragma once

#include <functional>

#include <ureflect/archive/parts.hpp>

namespace ureflect::saving {

/// A container is replaced whole. This moves the properties that the load leaves out from its old elements to the new
/// ones with the same index or key.
inline void CarryLeftOut(const FShape& Shape, char* New, char* Old) {
    using enum ETypeKind;
    if (!Shape.Holds(LeftOutProperties) || Shape.Kind == SharedPtr) return;
    for (const FField& Field : Shape.LeftOut) {
        if (Field.Property->IsConst()) continue;
        if (Field.Bits != nullptr) Field.Bits->Write(New + Field.Offset, 0, Field.Bits->Read(Old + Field.Offset, 0));
        if (Field.Bits == nullptr)
            static_cast<void>(Field.Property->GetType().Move(New + Field.Offset, Old + Field.Offset));
    }
    for (const FField& Field : Shape.Fields) CarryLeftOut(*Field.Shape, New + Field.Offset, Old + Field.Offset);
    if (Shape.Kind == Map && !Shape.Container->bRepeatsKeys) {
        ForEachListed(Shape, New, [&](const char* Key, char* Item) {
            if (const void* Former = Shape.Container->Find(Old, Key))
                CarryLeftOut(Shape.Element(1), Item, static_cast<char*>(const_cast<void*>(Former)));
            return true;
        });
    } else if (IsBetween(Shape.Kind, Array, Sequence) || Shape.Kind == Tuple) {
        // Only a list needs this, so that nothing else can fail for want of memory.
        std::vector<char*> Listed;
        if (Shape.Container->ForEach != nullptr)
            ForEachElement(Shape, Old, [&](char* Item, std::size_t /*Index*/) { return Listed.push_back(Item), true; });
        const std::size_t Count = Shape.Num(Old);
        ForEachElement(Shape, New, [&](char* Item, std::size_t Index) {
            return Index < Count && (CarryLeftOut(Shape.Element(Index), Item,
                                                  Listed.empty() ? Shape.ElementAt(Old, Index) : Listed[Index]),
                                     true);
        });
    } else if (HoldsOne(Shape.Kind)) {
        const FHeld Held = HeldBy(Shape, New);
        if (const FHeld Former = HeldBy(Shape, Old); Held.Shape != nullptr && Held.Shape == Former.Shape)
            CarryLeftOut(*Held.Shape, Held.At, Former.At);
    }
}

/// Calls `PostLoad` on the structs in a value, innermost first, and once on one that is shared.
class FPostLoader {
public:
    /// For what the load left as it was.
    void PassOver(const FShape& Shape, const char* At) { Done.Add(At, true, &Shape); }

    /// For a shared value that is run on its own.
    void PassOverShared(const FShape& Shape, const char* At) { Done.Add(At, true, Shape.Type); }

    void Run(const FShape& Shape, char* At) {
        if (Done.Find(At, &Shape) != nullptr) return;
        if (Shape.Kind == ETypeKind::SharedPtr && !Shape.bOwnsObject) {
            if (const FHeld Held = HeldBy(Shape, At);
                Held.Shape == nullptr || !Done.Add(Held.At, true, Held.Shape->Type))
                return;
        }
        RunInside(Shape, At);
        if (Shape.PostLoad != nullptr) Shape.PostLoad(At);
        if (Shape.Kind == ETypeKind::Object) ObjectAt(Shape.Ref(At))->PostLoad();
    }

private:
    void RunInside(const FShape& Shape, char* At) {
        ForEachPart(Shape, At, PostLoads, [&](const FShape& Part, char* Inner) { Run(Part, Inner); });
    }

    TPointerMap<bool> Done;
};

/// Finds the objects that old values led to, as a save of them would have.
class FOldGraph {
public:
    /// `IsBeyond(Object)` picks those that it doesn't go into.
    explicit FOldGraph(std::function<bool(const UObject&)> InIsBeyond) : IsBeyond(UREFLECT_MOVE(InIsBeyond)) {}

    void Add(const FShape& Shape, char* At) {
        for (Waiting.emplace_back(&Shape, At); !Waiting.empty();) {
            const auto [Next, Address] = Waiting.back();
            Waiting.pop_back();
            Visit(*Next, Address);
        }
    }

    [[nodiscard]] bool Has(const UObject* Object) const { return Seen.Find(Object) != nullptr; }

private:
    void Visit(const FShape& Shape, char* At) {
        if (IsReference(Shape)) {
            const UObject* const Object =
                Shape.Kind != ETypeKind::WeakObjectPtr ? TargetOf(Locator, Shape, At) : nullptr;
            if (Object == nullptr || Has(Object) || Object->HasAnyFlags(RF_Transient) || Object->IsTemplate() ||
                IsBeyond(*Object))
                return;
            const FShape& Class = ShapeOf(*Object->GetClass(), Shape.Scope);
            if (!Class.bAsset) Seen.Add(Object), Waiting.emplace_back(&Class, StartOf(*Object));
            return;
        }
        if (IsKeyed(Shape.Kind))
            ForEachListed(Shape, At,
                          [&](char* Key, char* /*Item*/) { return Waiting.emplace_back(&Shape.Element(), Key), true; });
        ForEachPart(Shape, At, References, [&](const FShape& Part, char* Inner) {
            if (Shape.Kind != ETypeKind::SharedPtr || Seen.Add(Inner, true, &Part)) Waiting.emplace_back(&Part, Inner);
        });
    }

    std::function<bool(const UObject&)> IsBeyond;
    std::vector<std::pair<const FShape*, char*>> Waiting;
    TPointerMap<bool> Seen;
    FObjectLocator Locator;
};

/// Empties the shared pointers in a value that is being given up, since a cycle of them would never be freed.
inline void ReleaseShared(const FShape& Shape, char* At) {
    if (Shape.Kind == ETypeKind::SharedPtr || IsKeyed(Shape.Kind) || Shape.bOwnsObject)
        return Shape.Container->Clear(At);
    ForEachPart(Shape, At, References, &ReleaseShared);
}

} // namespace ureflect::saving

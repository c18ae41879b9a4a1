// Copies properties from one object to another, with the objects that belong to it.
#pragma once

#include <ureflect/object/create.hpp>
#include <ureflect/object/delegate_ref.hpp>
#include <ureflect/object/references.hpp>

namespace ureflect::detail {

inline bool IsLeftOutOfCopies(const FProperty& Property) {
    return Property.Has(spec::Transient) || Property.Has(spec::DuplicateTransient) || Property.IsConst();
}

/// An object belongs to the source if it is inside it, or an `Instanced` property points at it. Each gets a twin under
/// the target: the default subobject of its name if there is one, and otherwise a new object.
UREFLECT_LAZY
class TCopier {
public:
    TCopier(const UObject& InSource, UObject& InTarget) : Source(const_cast<UObject&>(InSource)), Target(InTarget) {
        Twins.Add(&Source, &Target);
    }

    /// Copies the properties of the source that `IsWanted`.
    template <class F>
    TResult<void> Copy(F IsWanted) {
        // Twins come first, so that every pointer finds its own whatever the order.
        UREFLECT_TRY(FindTwins(Source, IsWanted));
        const auto IsKept = [](const FProperty& Property) { return !IsLeftOutOfCopies(Property); };
        for (std::size_t I = 0; I < Belonging.Num(); ++I) UREFLECT_TRY(FindTwins(*Belonging[I], IsKept));
        for (UObject* Object : Belonging) UREFLECT_TRY(CopyObject(*Object, IsKept));
        return CopyObject(Source, IsWanted);
    }

    /// Calls `Visitor(Twin)` for each, innermost first.
    template <class F>
    void ForEachTwin(F Visitor) const {
        for (std::size_t I = Belonging.Num(); I-- > 0;) Visitor(**Twins.Find(Belonging[I]));
    }

    /// Marks as garbage the objects that a failed copy made.
    void Abandon() const {
        for (UObject* Object : Made) Object->MarkAsGarbage();
    }

private:
    template <class F>
    TResult<void> FindTwins(UObject& Holder, F IsWanted) {
        struct FFinder : FWalkVisitor {
            TCopier& Copier;
            UObject& Holder;
            TResult<void> Done{};

            // The tag says whether an Instanced property led here, or one that isn't copied.
            static std::size_t TagOf(std::size_t Parent, const FProperty* Property, const FValueRef& /*Key*/,
                                     std::size_t /*Index*/) {
                return Property == nullptr
                           ? Parent
                           : (IsLeftOutOfCopies(*Property) ? 2 : Parent | (Property->Has(spec::Instanced) ? 1U : 0U));
            }
            bool Enter(const FValueRef& Part, std::size_t Tag) {
                const bool bPointer =
                    Tag != 2 && IsBetween(Part.GetKind(), ETypeKind::ObjectPtr, ETypeKind::InterfacePtr);
                UObject* const Object = bPointer ? Copier.Locator.TargetOf(Part) : nullptr;
                if (Done && IsValid(Object)) Done = Copier.AddTwin(*Object, Tag == 1 ? &Holder : nullptr);
                return Tag != 2 && Part.GetKind() != ETypeKind::SharedPtr;
            }
        } Finder{{}, *this, Holder};
        TValueWalk<FFinder> Walker(Finder, HoldsStrong);
        const FValueRef Object = RefToObject(Holder, true);
        for (const FProperty& Property : Holder.GetClass()->Properties()) {
            if (IsWanted(Property) && !IsObjectOrInterface(Property.GetType().GetKind()))
                Walker.Walk(Property.Z_In(Object), Property.Has(spec::Instanced) ? 1 : 0);
        }
        return UREFLECT_MOVE(Finder.Done);
    }

    /// `Owner` is the object whose `Instanced` property points at it, if one does.
    TResult<void> AddTwin(UObject& Object, UObject* Owner) {
        TBuffer<UObject*> Chain;
        UObject* Top = &Object;
        for (; Top != nullptr && Twins.Find(Top) == nullptr && Outsiders.Find(Top) == nullptr; Top = Top->GetOuter())
            Chain.Add(Top);
        if (Top == nullptr || Twins.Find(Top) == nullptr) {
            for (UObject* Outsider : Chain) Outsiders.Add(Outsider);
            return Owner != nullptr ? MakeTwin(Object, **Twins.Find(Owner)) : TResult<void>();
        }
        while (Chain.Num() != 0) {
            UObject& Next = *Chain.Pop();
            UREFLECT_TRY(MakeTwin(Next, **Twins.Find(Next.GetOuter())));
        }
        return {};
    }

    TResult<void> MakeTwin(UObject& Object, UObject& Outer) {
        UObject* Twin = nullptr;
        const bool bSubobject = Object.HasAnyFlags(EObjectFlags::DefaultSubobject);
        ForEachNamed(&Outer, bSubobject ? Object.GetFName() : FName(), [&](UObject& Found) {
            const bool bSame =
                Found.GetClass() == Object.GetClass() && Found.HasAnyFlags(EObjectFlags::DefaultSubobject);
            // Of several with one name, the oldest comes last; so does the oldest that is still free.
            if (bSame && Taken.Find(&Found) == nullptr) Twin = &Found;
        });
        if (Twin == nullptr) {
            const EObjectFlags Kept =
                Object.HasAnyFlags(EObjectFlags::Transient) ? EObjectFlags::Transient : EObjectFlags::None;
            const TResult<UObject*> New = ConstructByClass(Object.GetClass(), *Object.GetClass(), &Outer,
                                                           Object.GetFName(), Kept | EObjectFlags::WasLoaded);
            if (!New) return New.PassOn();
            Twin = Made.Add(*New);
        }
        if (bSubobject) Taken.Add(Twin);
        Twins.Add(&Object, Twin);
        Belonging.Add(&Object);
        return {};
    }

    UObject* TwinOf(UObject* Object) const {
        UObject* const* Twin = Twins.Find(Object);
        return Twin != nullptr ? *Twin : Object;
    }

    template <class F>
    TResult<void> CopyObject(UObject& Object, F IsWanted) {
        const FValueRef From = RefToObject(Object, true);
        const FValueRef To = RefToObject(*TwinOf(&Object), false);
        for (const FProperty& Property : Object.GetClass()->Properties()) {
            if (!IsWanted(Property)) continue;
            const TResult<void> Done = CopyValue(Property.Z_In(To), Property.Z_In(From));
            if (!Done) return Done.PassOn().In({Property.GetOwner().GetName(), "::", Property.GetName()});
        }
        return {};
    }

    /// As C++ would, unless there is something in it that needs more care, or that C++ can't copy.
    TResult<void> CopyValue(const FValueRef& To, const FValueRef& From) {
        const FType& Type = *To.GetType();
        const ETypeKind Kind = Type.GetKind();
        if (IsDelegate(Kind)) return CopyBindings(To, From);
        const bool bWhole = Type.Z_Can(EOperation::Copy) && (!Type.Z_Holds(HoldsTransients | HoldsDelegates) ||
                                                             Kind == ETypeKind::SharedPtr || Kind == ETypeKind::Stored);
        if (bWhole || To.GetAddress() == nullptr) {
            UREFLECT_TRY(To.GetAddress() != nullptr ? Type.Copy(To.GetAddress(), From.GetAddress()) : To.Set(From));
            if (Type.MayReferToObjects()) Repointer.Repoint(To);
            return {};
        }
        if (HasProperties(Kind)) {
            for (const FProperty& Property : Type.AsStruct()->Properties()) {
                if (!IsLeftOutOfCopies(Property)) UREFLECT_TRY(CopyValue(Property.Z_In(To), Property.Z_In(From)));
            }
            return {};
        }
        if (Kind == ETypeKind::Array || Kind == ETypeKind::Tuple) {
            for (std::size_t I = 0; I < From.Num(); ++I)
                UREFLECT_TRY(CopyValue(Writable(*To.Element(I)), *From.Element(I)));
            return {};
        }
        if (HasElements(Kind) || Kind == ETypeKind::Value) return CopyElements(To, From);
        return Fail(EError::Unsupported, {Type.GetName(), " can't be copied; mark the property DuplicateTransient"});
    }

    TResult<FValue> CopyOf(const FValueRef& From) {
        TResult<FValue> Copy =
            From.GetType()->CanConstruct() ? FValue::Make(From.GetType()) : FValue::Make(From.AsReadOnly());
        if (Copy) UREFLECT_TRY(CopyValue(Copy->Ref(), From));
        return Copy;
    }

    TResult<void> CopyElements(const FValueRef& To, const FValueRef& From) {
        const ETypeKind Kind = To.GetKind();
        if (Kind != ETypeKind::Variant) UREFLECT_TRY(Kind == ETypeKind::Value ? To.Set(FValue()) : To.Clear());
        TResult<void> Done;
        From.ForEach([&](const FValueRef& Key, const FValueRef& Element) {
            if (Done)
                Done = CopyElement(To, Key, Element,
                                   Kind == ETypeKind::Variant ? static_cast<std::size_t>(From.GetAlternative()) : 0);
        });
        return Done;
    }

    TResult<void> CopyElement(const FValueRef& To, const FValueRef& Key, const FValueRef& Element,
                              std::size_t Alternative) {
        const ETypeKind Kind = To.GetKind();
        if (Element.GetKind() == ETypeKind::Object && Kind == ETypeKind::UniquePtr) {
            const auto* const Class = static_cast<const UClass*>(Element.GetType());
            const TResult<UObject*> Owned =
                ConstructByClass(Class, *Class, nullptr, {}, EObjectFlags::UserOwned | EObjectFlags::WasLoaded);
            if (!Owned) return Owned.PassOn();
            To.GetType()->Z_Container().Insert(To.GetAddress(), 0, nullptr,
                                               RefToObject(**Owned, false).AddressAs(*To.GetType()->GetElementType()));
            return CopyValue(RefToObject(**Owned, false), Element);
        }
        TResult<FValue> Copy = CopyOf(Element);
        if (!Copy) return Copy.PassOn();
        if (Kind == ETypeKind::Value) return To.Set(UREFLECT_MOVE(*Copy));
        if (HoldsOne(Kind)) return To.Insert(Alternative, Copy->Ref().AsTemporary());
        if (Kind != ETypeKind::Map) return To.Add(Copy->Ref().AsTemporary());
        TResult<FValue> KeyCopy = CopyOf(Key);
        if (!KeyCopy) return KeyCopy.PassOn();
        return To.Add(KeyCopy->Ref().AsTemporary(), Copy->Ref().AsTemporary());
    }

    /// Only bindings by name go along. A lambda may have captured the source, and a constructor makes its own.
    TResult<void> CopyBindings(const FValueRef& To, const FValueRef& From) const {
        const FDelegateRef Own = *FDelegateRef::From(Writable(To));
        for (const FDynamicBinding& Binding : Own.DynamicBindings())
            Own.Get().RemoveDynamic(Binding.Object, Binding.Function->GetName());
        for (const FDynamicBinding& Binding : FDelegateRef::From(Writable(From))->DynamicBindings()) {
            UREFLECT_TRY(Own.AddDynamic(TwinOf(Binding.Object), Binding.Function->GetName()));
        }
        return {};
    }

    struct FToTwin {
        const TCopier* Copier;
        UObject* operator()(UObject* Object) const { return Copier->TwinOf(Object); }
    };
    struct FRepointer : TRepointer<FToTwin> {
        explicit FRepointer(const TCopier* Copier) : TRepointer<FToTwin>({Copier}, HoldsReferences) {
            this->bSkipsShared = true;
        }
    };

    UObject& Source;
    UObject& Target;
    TPointerMap<UObject*> Twins;
    TPointerMap<bool> Outsiders;
    TPointerMap<bool> Taken;
    TBuffer<UObject*> Belonging;
    TBuffer<UObject*> Made;
    FObjectLocator Locator;
    FRepointer Repointer{this};
    /// The twins have no root yet, and their hooks run user code.
    FNoCollection NoCollection;
};

using FCopier = TCopier<>;

} // namespace ureflect::detail

// One load, from its root to its PostLoad calls: references, shared values, and all or nothing.
#pragma once

#include <ureflect/archive/load_objects.hpp>
#include <ureflect/archive/migration.hpp>

namespace ureflect::saving {

class FLoader : public FObjectMaker {
public:
    ~FLoader() override {
        if (!bCommitted) Abandon();
    }

protected:
    FLoader(const FArchiveOptions& InOptions, std::size_t DataSize) : FObjectMaker(InOptions, DataSize) {}

    /// Reads the properties of an object, or a shared value.
    virtual bool ReadBody(std::size_t Index, const FShape& Shape, char* At, FPlace* Place) = 0;

    const FShape* Root = nullptr;
    char* RootAt = nullptr;
    /// The object whose properties are being read.
    std::size_t Holder = NoObject;

    bool Begin(const FValueRef& Target, bool bOnlySaveGame) {
        if (Target.GetAddress() == nullptr || Target.IsReadOnly())
            return Refuse(EError::ReadOnly, {"can't load into a const value, a bit-field, or an FValueRef to nothing"});
        Root = &ShapeOf(*Target.GetType(), bOnlySaveGame ? EScope::SaveGame : EScope::All);
        RootAt = static_cast<char*>(Target.GetAddress());
        return true;
    }

    /// Loads the root, which is no object, with `Read(Shape, Address, Place)`, and then all that it leads to.
    template <class F>
    bool ReadRoot(F Read) {
        FPlace Place(*Root, RootAt, true);
        return (Read(*Root, RootAt, &Place) || InRoot(Root->Type->GetName())) && ReadWaiting();
    }

    /// The same for a root that is an object.
    bool ReadRootObject(std::size_t Index) {
        return ((Bind(Index, *ObjectAt(Root->Ref(RootAt)), Root->Scope) && ReadObject(Index)) ||
                InRoot(Root->Type->GetName())) &&
               ReadWaiting();
    }

    /// Makes the load final, and calls `PostLoad`: on later objects first, so mostly on what is pointed at before what
    /// points at it, and on the root last.
    void Commit(std::size_t RootObject) {
        bCommitted = true;
        Undo.Drain([](const FUndoLog::FEntry& Entry) {
            if (Entry.Shape != nullptr && Entry.Shape->Holds(LeftOutProperties))
                CarryLeftOut(*Entry.Shape, Entry.Target, Entry.Saved);
        });
        Shared.clear();
        for (std::size_t I = Entries.size(); I-- > 0;) {
            if (I != RootObject) PostLoadObject(Entries[I]);
        }
        if (RootObject != NoObject) PostLoadObject(Entries[RootObject]);
        if (Root->Kind != ETypeKind::Object && Root->Holds(PostLoads)) PostLoader.Run(*Root, RootAt);
    }

    /// Points a pointer of any kind, or a smart pointer to an object, at an entry, or with `NoObject` at nothing.
    bool SetReference(const FShape& Shape, char* At, std::size_t Index) {
        const UStruct* const Wanted =
            Shape.bOwnsObject ? Shape.Type->GetElementType()->AsStruct() : Shape.Type->GetTargetClass();
        if (Index != NoObject && !Settle(Index, Wanted, Shape.Scope, Shape.bOwnsObject)) return false;
        UObject* const Object = Index != NoObject ? Entries[Index].Object : nullptr;
        if (Object != nullptr && !Object->GetClass()->IsChildOf(Wanted)) return WrongClass(*Object->GetClass(), Wanted);
        if (Object == nullptr && Index != NoObject) {
            if (Entries[Index].Is(External) && Shape.Kind != ETypeKind::WeakObjectPtr)
                return SetUnfound(Shape, At, Index);
            Dropped = At;
        }
        if (Shape.bOwnsObject) return Object != nullptr ? Adopt(Shape, At, Index) : SetEmpty(Shape, At, nullptr);
        if (Object != nullptr && Shape.Kind != ETypeKind::WeakObjectPtr) Entries[Index].Set(PointedAt);
        return StoreObject(Shape.Ref(At), Object), true;
    }

    /// Fills a shared pointer to what is no object. The first to ask for the entry reads it.
    bool SetShared(const FShape& Shape, char* At, std::size_t Index) {
        if (Shape.Kind == ETypeKind::SharedPtr && Shared.contains(Index)) {
            const FShared& First = Shared.at(Index);
            if (First.Shape->Type != Shape.Element().Type)
                return Mismatch(Shape, "a value that is shared as " + Quoted(First.Shape->Type->GetName()));
            return Share(Shape, At, First, First.At);
        }
        if (Shape.Kind != ETypeKind::SharedPtr) return Mismatch(Shape, "a shared value");
        FTemporary Item;
        if (!Make(Item, Shape.Element()) || !Insert(Shape, At, 0, Item) ||
            !Remember(Index, Shape, At, Shape.Element(), Shape.ElementAt(At, 0)))
            return false;
        const std::size_t Known = Shared.size();
        if (ReadBody(Index, Shape.Element(), Shape.ElementAt(At, 0), nullptr))
            return Entries[Index].Set(BodyRead), true;
        // A Migrate may yet read it as another type, unless other shared values have been given this one.
        if (Shared.size() != Known) return Cause->bFinal = true, false;
        ReleaseShared(Shape.Element(), Shape.ElementAt(At, 0));
        return Shared.erase(Index), false;
    }

    struct FSavedBinding {
        std::size_t Object;
        std::string Function;
    };

    /// Replaces the bindings by name that the data speaks for: those to the delegate's own object and its default
    /// subobjects, and those that a saved one stands in for. An outsider goes on listening.
    bool SetBindings(const FShape& Shape, char* At, const std::vector<FSavedBinding>& Saved) {
        std::vector<FDynamicBinding> Wanted;
        TPointerMap<bool> Replaced;
        for (const FSavedBinding& Binding : Saved) {
            if (!Settle(Binding.Object, nullptr, Shape.Scope, false)) return false;
            UObject* const Object = Entries[Binding.Object].Object;
            if (Object == nullptr) continue;
            const UClass& Class = *Object->GetClass();
            const TRefRange<UFunction> Exact = Class.FindFunctions(Binding.Function);
            const UFunction* const Function =
                FindLoosely(Class.Functions(), Exact.empty() ? nullptr : &Exact[0], Binding.Function);
            if (Function == nullptr && !Options.SkipUnknown && !IsRetired(Class, Binding.Function, true)) {
                return Refuse(
                    EError::NotFound,
                    {Class.GetName(), " has no function ", Quoted(Binding.Function),
                     NearestName(Class.Functions(), Binding.Function),
                     "; put FormerName on what replaced it, or Retired on the class, or load with SkipUnknown"});
            }
            if (Function == nullptr) continue;
            Wanted.push_back({Object, Function});
            Replaced.Add(Function->GetName().data(), true, Object->GetName().data());
        }
        const FDelegateRef Delegate = *FDelegateRef::From(Shape.Ref(At));
        const UObject* const Family = Holder != NoObject ? FamilyOf(Entries[Holder].Object) : nullptr;
        for (const FDynamicBinding& Old : Delegate.DynamicBindings()) {
            const std::string_view Name = Old.Object->GetClass()->FindFunctions(Old.Function->GetName())[0].GetName();
            if (FamilyOf(Old.Object) == Family || Replaced.Find(Name.data(), Old.Object->GetName().data()) != nullptr)
                Delegate.Get().RemoveDynamic(Old.Object, Name);
        }
        return std::all_of(Wanted.begin(), Wanted.end(), [&](const FDynamicBinding& Each) {
            return Check(Delegate.AddDynamic(Each.Object, Each.Function->GetName()));
        });
    }

    /// Reads an object's properties now, unless that has been done.
    bool ReadObject(std::size_t Index) {
        FEntry& Entry = Entries[Index];
        if (Entry.Object == nullptr || Entry.Is(BodyRead | External) ||
            (Entry.Is(UserOwned) && (!Entry.Is(Adopted) || !IsThere(Entry))))
            return true;
        Entry.Set(BodyRead);
        FPlace Place(ShapeOf(*Entry.Object->GetClass(), static_cast<EScope>(Entry.Scope)), StartOf(*Entry.Object),
                     Entry.Is(Existing));
        const std::size_t Enclosing = std::exchange(Holder, Index);
        const bool bDone = ReadBody(Index, Place.Shape, Place.Base, &Place);
        Holder = Enclosing;
        Dropped = nullptr;
        // The object is half read, and others may point at it.
        if (!bDone) Cause->bFinal = true;
        return bDone;
    }

private:
    /// A value or object that shared pointers hold, with a share of it for as long as the load lasts.
    struct FShared {
        const FShape* Shape;
        char* At;
        const FShape* PointerShape;
        FValue Pointer;
    };

    void Expect(std::size_t Index) final {
        if (Index < Cursor) Behind.push_back(Index);
    }

    /// Objects are mostly reached in the order of their entries, so one cursor stands in for a queue.
    bool ReadWaiting() {
        while (!Behind.empty() || Cursor < Entries.size()) {
            const std::size_t Index = Behind.empty() ? Cursor++ : Behind.back();
            if (!Behind.empty()) Behind.pop_back();
            if (!ReadObject(Index)) return InObject(*Entries[Index].Object);
        }
        for (const FEntry& Entry : Entries) {
            if (!Entry.Is(UserOwned) || (Entry.Is(Adopted) && (!Entry.Is(PointedAt) || IsThere(Entry)))) continue;
            Refuse(EError::WrongObject, {"an object that is pointed at was saved in a smart pointer, and none holds it "
                                         "now; keep that property"});
            return InRoot(Root->Type->GetName());
        }
        return true;
    }

    UREFLECT_COLD bool SetUnfound(const FShape& Shape, char* At, std::size_t Index) {
        FSavedObject Saved;
        if (!Describe(Index, Saved)) return false;
        if (Shape.Kind == ETypeKind::SoftObjectPtr) return SetText(Shape, At, Saved.Name);
        return Refuse(EError::NotFound,
                      {"no single object has the path ", Quoted(Saved.Name), "; load it first, or give Resolve"});
    }

    /// An owned object is read where it is owned, so ownership has no cycles and stays within the depth.
    bool Adopt(const FShape& Shape, char* At, std::size_t Index) {
        FEntry& Entry = Entries[Index];
        const FValueRef Object = RefToObject(*Entry.Object, false);
        void* const Element = Object.AddressAs(*Shape.Type->GetElementType());
        if (Shape.Kind == ETypeKind::SharedPtr && Shared.contains(Index) && Shared.at(Index).At == Object.GetAddress())
            return Share(Shape, At, Shared.at(Index), Element);
        if (!Entry.Is(New) || !Entry.Is(UserOwned) || Entry.Is(Adopted))
            return Refuse(EError::WrongObject,
                          {Shape.Type->GetName(), " can't own the saved object, which others hold too"});
        Entry.Set(Adopted);
        Shape.Container->Insert(At, 0, nullptr, Element);
        if (Shape.Kind == ETypeKind::SharedPtr && !Remember(Index, Shape, At, ShapeOf(*Object.GetType(), Shape.Scope),
                                                            static_cast<char*>(Object.GetAddress())))
            return false;
        return ReadObject(Index);
    }

    bool Remember(std::size_t Index, const FShape& Pointer, const char* At, const FShape& Shape, char* Value) {
        if (Shared.contains(Index)) return Refuse(EError::BadData, {"one entry is both an object and a shared value"});
        TResult<FValue> Copy = FValue::Make(Pointer.Ref(At));
        return Check(Copy) && (Shared.emplace(Index, FShared{&Shape, Value, &Pointer, UREFLECT_MOVE(*Copy)}), true);
    }

    bool Share(const FShape& Shape, char* At, const FShared& First, void* Element) {
        void* const Pointer = First.Pointer.Ref().GetAddress();
        if (Shape.Type == First.PointerShape->Type) return Check(Shape.Type->Copy(At, Pointer));
        if (Shape.Container->Share == nullptr || First.PointerShape->Container->Share == nullptr)
            return Refuse(EError::Unsupported,
                          {Shape.Type->GetName(), " can't share with ", First.PointerShape->Type->GetName()});
        std::shared_ptr<const void> Owner;
        First.PointerShape->Container->Share(Pointer, &Owner, nullptr);
        return Shape.Container->Share(At, &Owner, Element), true;
    }

    static const UObject* FamilyOf(const UObject* Object) {
        while (Object->HasAnyFlags(RF_DefaultSubObject) && Object->GetOuter() != nullptr) Object = Object->GetOuter();
        return Object;
    }

    void PostLoadObject(const FEntry& Entry) {
        if (Entry.Object != nullptr && Entry.Is(BodyRead) && IsThere(Entry))
            PostLoader.Run(ShapeOf(*Entry.Object->GetClass(), static_cast<EScope>(Entry.Scope)),
                           StartOf(*Entry.Object));
    }

    UREFLECT_COLD void Abandon() {
        if (!Entries.empty()) Disown();
        Undo.Rewind();
        for (const auto& [Index, Value] : Shared) ReleaseShared(*Value.Shape, Value.At);
    }

    std::size_t Cursor = 0;
    std::vector<std::size_t> Behind;
    std::unordered_map<std::size_t, FShared> Shared;
    bool bCommitted = false;
};

} // namespace ureflect::saving

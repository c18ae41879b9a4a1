// Makes the objects of a load when they are first referred to, and disowns them if it fails.
#pragma once

#include <ureflect/archive/value_loader.hpp>

namespace ureflect::saving {

inline constexpr std::size_t NoObject = SIZE_MAX;

/// What a format knows of an object before its properties. The texts need last only until its next `Describe`.
struct FSavedObject {
    /// Empty for the class that the pointer names.
    std::string_view Class;
    /// Its name or, if it is external, its path.
    std::string_view Name;
    std::size_t Outer = NoObject;
    bool bExternal = false;
    bool bOwned = false;
};

/// An object that only retired members lead to is never made, so its class may be gone too.
class FObjectMaker : public FValueLoader {
public:
    FObjectMaker(const FObjectMaker&) = delete;
    FObjectMaker& operator=(const FObjectMaker&) = delete;

protected:
    using FValueLoader::FValueLoader;
    virtual ~FObjectMaker() = default;

    enum EState : std::uint16_t {
        Settled = 1,
        /// The load constructed it.
        New = 2,
        /// It is the target of the load, or one of that one's default subobjects.
        Existing = 4,
        External = 8,
        UserOwned = 16,
        Adopted = 32,
        PointedAt = 64,
        BodyRead = 128,
        Climbing = 256
    };

    /// Small, since there may be millions.
    struct FEntry {
        UObject* Object = nullptr;
        /// For the format.
        std::uint64_t Position : 48 = 0;
        std::uint64_t State : 14 = 0;
        std::uint64_t Scope : 2 = 0;

        [[nodiscard]] bool Is(unsigned Any) const { return (State & Any) != 0; }
        void Set(unsigned Bits) { State = (State | Bits) & 0x3FFFU; }
    };

    virtual bool Describe(std::size_t Index, FSavedObject& Out) = 0;

    /// Makes or finds the object, after its outers. It stays null if it is an external that can't be found, or if
    /// `SkipUnknown` passes over its class.
    bool Settle(std::size_t Index, const UStruct* Wanted, EScope Scope, bool bOwner) {
        if (Entries[Index].Is(Settled)) return IsThere(Entries[Index]) || Remake(Index, Wanted, Scope, bOwner);
        FSavedObject Saved;
        if (!Describe(Index, Saved)) return false;
        if (Saved.Outer != NoObject && !Entries[Saved.Outer].Is(Settled) &&
            !(SettleOuters(Index, Saved.Outer, Scope) && Describe(Index, Saved)))
            return false;
        return Create(Index, Saved, Wanted, Scope, bOwner);
    }

    /// Makes an entry stand for the object that is loaded in place.
    bool Bind(std::size_t Index, UObject& Target, EScope Scope) {
        FSavedObject Saved;
        const UClass* Class = Target.GetClass();
        if (!Describe(Index, Saved) ||
            (!Saved.bExternal && !Saved.Class.empty() && !FindSavedClass(Saved.Class, Class)))
            return false;
        if (Class != Target.GetClass() || Saved.bExternal)
            return Refuse(EError::WrongType, {"the data is of ", Saved.bExternal ? "a path" : Quoted(Saved.Class),
                                              "; load it through a pointer, or into an object of that class"});
        return Record(Index, Target, Existing, Scope), true;
    }

    /// A user-owned object goes with its smart pointer, which a `Migrate` or a `PostLoad` may have dropped.
    bool IsThere(const FEntry& Entry) {
        return !Entry.Is(UserOwned) || Locator.TargetOf(FValueRef(Entry.Object)) != nullptr;
    }

    /// Called for each object whose properties are now to be read.
    virtual void Expect(std::size_t Index) = 0;

    /// Makes garbage of all that the load made, and of what their constructors put in them.
    void Disown() {
        TPointerMap<bool> Made;
        for (const FEntry& Entry : Entries) {
            if (Entry.Is(New) && IsThere(Entry)) Made.Add(Entry.Object);
        }
        std::vector<UObject*> Inners;
        Log.ForEachInner([&](UObject& Inner) {
            const UObject* Outer = Inner.GetOuter();
            while (Outer != nullptr && Made.Find(Outer) == nullptr) Outer = Outer->GetOuter();
            if (Outer != nullptr) Inners.push_back(&Inner);
        });
        for (UObject* Inner : Inners) Inner->MarkAsGarbage();
        for (const FEntry& Entry : Entries) {
            if (!Entry.Is(New) || !IsThere(Entry)) continue;
            Entry.Is(UserOwned) && !Entry.Is(Adopted) ? delete Entry.Object : Entry.Object->MarkAsGarbage();
        }
    }

    UObject* FindExternal(std::string_view Path) {
        if (UObject* const Found = Options.Resolve ? Options.Resolve(Path) : nullptr) return Found;
        constexpr std::string_view Prefix = "Default__";
        const std::string_view Head = Path.substr(0, Path.find('.'));
        // A default object may not have been built yet.
        const FType* const Type = Head.starts_with(Prefix) ? Types.Find(Head.substr(Prefix.size())) : nullptr;
        if (Type == nullptr || Type->GetKind() != ETypeKind::Object) return FindObject(Path);
        UObject* const Default = static_cast<const UClass*>(Type)->GetDefaultObject();
        return Head == Path || Default == nullptr ? Default : FindObject(Default, Path.substr(Head.size() + 1));
    }

    UREFLECT_COLD bool WrongClass(const UClass& Class, const UStruct* Wanted) {
        return Refuse(EError::WrongType, {"the saved object is a ", Class.GetName(), ", which is not a ",
                                          Wanted != nullptr ? Wanted->GetName() : "class of this program"});
    }

    std::vector<FEntry> Entries;

private:
    UREFLECT_COLD bool Remake(std::size_t Index, const UStruct* Wanted, EScope Scope, bool bOwner) {
        if (Entries[Index].Is(PointedAt) || !bOwner)
            return Refuse(EError::WrongObject, {"it points at an object whose owner was dropped"});
        Entries[Index] = {.Position = Entries[Index].Position};
        return Settle(Index, Wanted, Scope, bOwner);
    }

    bool SettleOuters(std::size_t Inner, std::size_t Outer, EScope Scope) {
        std::vector<std::size_t> Chain{Inner};
        Entries[Inner].Set(Climbing);
        FSavedObject Saved;
        bool bDone = true;
        for (; bDone && Outer != NoObject && !Entries[Outer].Is(Settled); Outer = Saved.Outer) {
            bDone = Entries[Outer].Is(Climbing) ? Refuse(EError::BadData, {"an object is its own outer"})
                                                : Describe(Outer, Saved);
            Entries[Chain.emplace_back(Outer)].Set(Climbing);
        }
        for (; !Chain.empty(); Chain.pop_back()) {
            Entries[Chain.back()].State &= 0x3FFF ^ Climbing;
            if (bDone && Chain.size() > 1)
                bDone = Describe(Chain.back(), Saved) &&
                        Create(Chain.back(), Saved, nullptr, Scope == EScope::All ? Scope : EScope::InSaveGame, false);
        }
        return bDone;
    }

    /// `Class` is left null if `SkipUnknown` passes over it.
    bool FindSavedClass(std::string_view Name, const UClass*& Class) {
        const FType* const Type = Types.Find(Name);
        Class = Type != nullptr && Type->GetKind() == ETypeKind::Object ? static_cast<const UClass*>(Type) : nullptr;
        return Class != nullptr || Options.SkipUnknown || Check(FTypeMatcher::Unknown(Name, true));
    }

    bool Create(std::size_t Index, const FSavedObject& Saved, const UStruct* Wanted, EScope Scope, bool bOwner) {
        if (Saved.bExternal)
            return Entries[Index].Object = FindExternal(Saved.Name), Entries[Index].Set(Settled | External), true;
        const auto* Class = static_cast<const UClass*>(Wanted);
        if (Saved.Class.empty() && Class == nullptr) return Refuse(EError::BadData, {"an object names no class"});
        if (!Saved.Class.empty() && !FindSavedClass(Saved.Class, Class)) return false;
        if (Class == nullptr) return Entries[Index].Set(Settled), true;
        if (Wanted != nullptr && !Class->IsChildOf(Wanted)) return WrongClass(*Class, Wanted);
        const FEntry Outer = Saved.Outer != NoObject && IsThere(Entries[Saved.Outer]) ? Entries[Saved.Outer] : FEntry();
        const FName Name = Saved.Name.empty() ? FName() : FName(Saved.Name);
        const bool bUserOwned = bOwner || Saved.bOwned;
        // The outer's constructor may have made it already.
        UObject* const Subobject = bUserOwned || Outer.Is(External) ? nullptr : FindInner(Outer.Object, Name, Class);
        if (Subobject != nullptr && Subobject->HasAnyFlags(RF_DefaultSubObject) && Subobjects.Add(Subobject)) {
            Record(Index, *Subobject, Outer.Is(Existing) ? Existing : 0, Scope);
            if (Subobject->HasAnyFlags(EObjectFlags::UserOwned)) Entries[Index].Set(UserOwned | Adopted);
            return Expect(Index), true;
        }
        if (!Spend(1, Class->GetSize())) return false;
        const TResult<UObject*> Made =
            NewLoadedObject(*Class, Outer.Object != nullptr ? Outer.Object : Options.Outer, Name, bUserOwned);
        if (!Check(Made)) return false;
        Record(Index, **Made, bUserOwned ? New | UserOwned : New, Scope);
        if (!bUserOwned) Expect(Index);
        return true;
    }

    void Record(std::size_t Index, UObject& Object, unsigned State, EScope Scope) {
        Entries[Index].Object = &Object;
        Entries[Index].Scope = static_cast<unsigned>(Scope) & 3;
        Entries[Index].Set(Settled | State);
    }

    FCreationLog Log;
    FObjectLocator Locator;
    TPointerMap<bool> Subobjects;
};

} // namespace ureflect::saving

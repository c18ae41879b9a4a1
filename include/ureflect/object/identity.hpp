// An object's record, name and outer, from its constructor to its destructor.
#pragma once

#include <ureflect/object/object.hpp>

namespace ureflect {
namespace detail {

/// How many objects were marked as garbage, and are still there.
UREFLECT_VISIBLE inline constinit std::size_t GarbageCount = 0;

struct FObjects {
    static void SetFlags(UObject& Object, EObjectFlags Flags) { Object.Z_Flags |= static_cast<std::uint32_t>(Flags); }
    static void ClearFlags(UObject& Object, EObjectFlags Flags) {
        Object.Z_Flags &= ~static_cast<std::uint32_t>(Flags);
    }
    static std::uint64_t OuterBits(const UObject& Object) { return Object.Z_Outer; }
    static bool HasRecord(const UObject& Object) { return LoadAcquire(Object.Z_Record) != 0; }

    UREFLECT_NOINLINE static FRecord& RecordOf(const UObject& Object) {
        if (!HasRecord(Object)) {
            const FLock Lock(Records.Mutex);
            auto& Mutable = const_cast<UObject&>(Object);
            if (Object.Z_Record == 0) StoreRelease(Mutable.Z_Record, Records.Add(Mutable));
        }
        return Records[Object.Z_Record];
    }

    static FWeakHandle HandleOf(const UObject* Object) {
        if (!IsValid(Object)) return {};
        const FRecord& Record = RecordOf(*Object);
        return {&Record, Record.Serial};
    }

    /// What an object inside `Outer` keeps. An outer that is garbage is none.
    static std::uint64_t BitsOfOuter(const UObject* Outer) {
        if (!IsValid(Outer)) return 0;
        if (!Outer->HasAnyFlags(EObjectFlags::UserOwned)) return reinterpret_cast<std::uintptr_t>(Outer);
        return std::uint64_t{Records[Outer->Z_Record].Serial} << 32 | std::uint64_t{Outer->Z_Record} << 1 | 1;
    }

    static std::uint64_t NameHash(std::uint64_t Outer, FName Name) {
        return MixHash(MixHash(0, Outer), std::hash<FName>{}(Name));
    }

    UREFLECT_NOINLINE static void Name(UObject& Object, FName NewName, std::uint64_t NewOuter) {
        if (!NewName.IsNone()) RecordOf(Object);
        const FLock Lock(Records.Mutex);
        Unname(Object);
        Object.Z_Name = NewName;
        Object.Z_Outer = NewOuter;
        if (NewName.IsNone() || Object.HasAnyFlags(EObjectFlags::Garbage)) return;
        if (Records.NamedCount == Records.BucketCount) GrowNameTable();
        Records.LinkName(Records[Object.Z_Record], NameHash(NewOuter, NewName));
        ++Records.NamedCount;
        SetFlags(Object, InNameTable);
        const bool bOwned =
            Object.HasAnyFlags(EObjectFlags::DefaultSubobject) && Object.HasAnyFlags(EObjectFlags::UserOwned);
        if (NewOuter % 2 != 0 && !bOwned) Records[static_cast<std::uint32_t>(NewOuter) >> 1].bHasNamedInners = true;
    }

    /// Takes it out of sight of weak pointers and of `FindObject`, for good.
    UREFLECT_NOINLINE static void Hide(UObject& Object) {
        const FLock Lock(Records.Mutex);
        FRecord& Record = Records[Object.Z_Record];
        StoreRelease(Record.Serial, Record.Serial + 1);
        Records.bHasOrphans = Records.bHasOrphans || Record.bHasNamedInners;
        Record.bHasNamedInners = false;
        Unname(Object);
    }

    UREFLECT_INLINE static void Begin(UObject& Object) {
        const FPendingObject* const Pending = PendingObject;
        if (Pending == nullptr || Pending->Anchor != &Object) return BeginUserOwned(Object);
        Object.Z_Flags = static_cast<std::uint32_t>(Pending->Flags);
        Object.Z_Class = static_cast<const UStruct*>(LoadAcquire(SlotOf<UObject>.Type));
        constexpr EObjectFlags Recorded = EObjectFlags::UserOwned | EObjectFlags::RootSet | Oversized;
        if (Pending->Outer != nullptr || !Pending->Name.IsNone() || Object.HasAnyFlags(Recorded))
            Place(Object, *Pending);
    }

    UREFLECT_NOINLINE static void End(UObject& Object) {
        if (Object.HasAnyFlags(EObjectFlags::Garbage) && !Object.HasAnyFlags(Dying)) CountGarbage(-1);
        FRecord& Record = Records[Object.Z_Record];
        // Its subobjects' destructors must not find what is left of it.
        Hide(Object);
        while (Record.FirstOwned != 0) {
            const FRecord& Owned = Records[Record.FirstOwned];
            Record.FirstOwned = Owned.NextOwned;
            delete Owned.Object;
        }
        const FLock Lock(Records.Mutex);
        Records.Remove(Record);
    }

    /// A user-owned object destroys its default subobjects, so that it never needs a collection.
    static void Adopt(UObject& Owner, UObject& Subobject) {
        if (!Subobject.HasAnyFlags(EObjectFlags::UserOwned)) return;
        Records[Subobject.Z_Record].NextOwned = Records[Owner.Z_Record].FirstOwned;
        Records[Owner.Z_Record].FirstOwned = Subobject.Z_Record;
    }

    static void CountGarbage(int Change) {
        const FLock Lock(Records.Mutex);
        GarbageCount += static_cast<std::size_t>(Change);
    }

private:
    UREFLECT_NOINLINE static void BeginUserOwned(UObject& Object) {
        SetFlags(Object, EObjectFlags::UserOwned);
        RecordOf(Object);
        // Through the table, so that a file which only makes objects doesn't compile the linker.
        const FTypeTable* const Table = SlotOf<UObject>.Declared;
        const FType* const Linked = LoadAcquire(SlotOf<UObject>.Type);
        if (Linked == nullptr && Table == nullptr)
            Abort("a UObject was made in a program that registers no class; use NewObject<UObject>()");
        Object.Z_Class =
            static_cast<const UStruct*>(Linked != nullptr ? Linked : static_cast<const FClassTable*>(Table)->Resolve());
    }

    UREFLECT_NOINLINE static void Place(UObject& Object, const FPendingObject& Pending) {
        if (Object.HasAnyFlags(EObjectFlags::UserOwned | EObjectFlags::RootSet | Oversized)) RecordOf(Object);
        Object.Z_Outer = BitsOfOuter(Pending.Outer);
        if (!Pending.Name.IsNone()) Name(Object, Pending.Name, Object.Z_Outer);
    }

    static void Unname(UObject& Object) {
        if (!Object.HasAnyFlags(InNameTable)) return;
        Records.UnlinkName(Records[Object.Z_Record], NameHash(Object.Z_Outer, Object.Z_Name));
        --Records.NamedCount;
        ClearFlags(Object, InNameTable);
    }

    UREFLECT_COLD static void GrowNameTable() {
        const std::uint32_t* const Old = Records.Buckets;
        const std::size_t OldCount = Records.BucketCount;
        Records.Buckets = new std::uint32_t[OldCount == 0 ? 64 : OldCount * 2]{};
        Records.BucketCount = OldCount == 0 ? 64 : OldCount * 2;
        for (std::size_t I = 0; I < OldCount; ++I) {
            for (std::uint32_t Next = Old[I]; Next != 0;) {
                FRecord& Record = Records[Next];
                Next = Record.Next;
                Records.LinkName(Record, NameHash(Record.Object->Z_Outer, Record.Object->Z_Name));
            }
        }
        delete[] Old;
    }
};

/// Not inlined: there is one call in every constructor, and each copy of this would be compiled on its own.
UREFLECT_NOINLINE inline void Stamp(UObjectBase& Object, const FTypeSlot& Slot, const FType* (*Resolve)()) noexcept {
    const FType* const Linked = LoadAcquire(Slot.Type);
    Object.Z_Class = static_cast<const UStruct*>(Linked != nullptr ? Linked : Resolve());
}

/// `Object` itself. Where that isn't one object, the type's own error comes before the compiler's.
template <class T>
UREFLECT_INLINE UObjectBase* BaseOf(T* Object) {
    if constexpr (!requires(UObjectBase* Base) { Base = Object; }) static_assert(CheckType<T>());
    return Object;
}

/// A member that the body macro adds. It takes no room, and each constructor in the chain sets the class with it.
template <class T>
struct TClassStamp {
    UREFLECT_INLINE explicit TClassStamp(T* Object) noexcept {
        if constexpr (!requires(UObjectBase* Base) { Base = Object; }) static_assert(CheckType<T>());
        Stamp(*Object, SlotOf<T>, &ResolveType<T>);
    }
};

} // namespace detail

UREFLECT_NOINLINE inline UObject::UObject() { detail::FObjects::Begin(*this); }

inline void UObject::Z_End() {
    if (Z_Record != 0) detail::FObjects::End(*this);
}

inline UObject* UObject::GetOuter() const {
    if (Z_Outer % 2 == 0)
        return reinterpret_cast<UObject*>(static_cast<std::uintptr_t>(Z_Outer)); // NOLINT(*-int-to-ptr)
    return detail::FWeakHandle{&detail::Records[static_cast<std::uint32_t>(Z_Outer) >> 1],
                               static_cast<std::uint32_t>(Z_Outer >> 32)}
        .Get();
}

inline void UObject::AddToRoot() {
    detail::FObjects::RecordOf(*this);
    detail::FObjects::SetFlags(*this, EObjectFlags::RootSet);
}

inline void UObject::MarkAsGarbage() {
    if (HasAnyFlags(EObjectFlags::Garbage | EObjectFlags::ClassDefaultObject)) return;
    // The record is how a collection finds it.
    detail::FObjects::RecordOf(*this);
    detail::FObjects::Hide(*this);
    detail::FObjects::SetFlags(*this, EObjectFlags::Garbage);
    detail::FObjects::CountGarbage(1);
}

} // namespace ureflect

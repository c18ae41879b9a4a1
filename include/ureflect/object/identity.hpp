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
    /// The top bits of the flags say when it took its `Config` properties.
    static void StampConfig(UObject& Object, std::size_t Stamp) {
        Object.Z_Flags |= static_cast<std::uint32_t>(Stamp) << 21;
    }
    static std::size_t ConfigStampOf(const UObject& Object) { return Object.Z_Flags >> 21; }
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

    static std::uint64_t NameHashOf(const UObject* Object) { return NameHash(Object->Z_Outer, Object->Z_Name); }
    static std::uint64_t AddressHashOf(const UObject* Object) {
        return MixHash(0, reinterpret_cast<std::uintptr_t>(Object));
    }

    UREFLECT_NOINLINE static void Name(UObject& Object, FName NewName, std::uint64_t NewOuter) {
        if (!NewName.IsNone()) RecordOf(Object);
        const FLock Lock(Records.Mutex);
        Refile(Object, NewName, NewOuter);
    }

    /// Takes it out of sight of weak pointers and of `FindObject`, for good.
    UREFLECT_NOINLINE static void Hide(UObject& Object) {
        const FLock Lock(Records.Mutex);
        FRecord& Record = Records[Object.Z_Record];
        StoreRelease(Record.Serial, Record.Serial + 1);
        while (Record.FirstInner != 0) {
            UObject& Inner = *Records[Record.FirstInner].Object;
            Refile(Inner, Inner.Z_Name, 0);
        }
        Unname(Object);
    }

    /// Makes it garbage, which a collection then finds by its record.
    UREFLECT_NOINLINE static void Retire(UObject& Object) {
        if (Object.HasAnyFlags(EObjectFlags::Garbage)) return;
        RecordOf(Object);
        Hide(Object);
        SetFlags(Object, EObjectFlags::Garbage);
        CountGarbage(1);
    }

    /// For an object with a record, whose destruction is now certain.
    static void MarkDying(UObject& Object) {
        if (Object.HasAnyFlags(EObjectFlags::Garbage)) CountGarbage(-1);
        Hide(Object);
        SetFlags(Object, EObjectFlags::Garbage | Dying);
    }

    UREFLECT_INLINE static void Begin(UObject& Object) {
        const FPendingObject* const Pending = PendingObject;
        if (Pending == nullptr || Pending->Anchor != &Object) return RootTable().Begin(Object, nullptr);
        Object.Z_Flags = static_cast<std::uint32_t>(Pending->Flags);
        Object.Z_Class = static_cast<const UStruct*>(LoadAcquire(SlotOf<UObject>.Type));
        constexpr EObjectFlags Recorded = EObjectFlags::UserOwned | EObjectFlags::RootSet | Oversized;
        if (Pending->Outer != nullptr || !Pending->Name.IsNone() || Object.HasAnyFlags(Recorded))
            RootTable().Begin(Object, Pending);
    }

    /// The rest of an object's bookkeeping is reached through this, so that a file with only constructors and
    /// destructors doesn't compile it.
    UREFLECT_NOINLINE static const FClassTable& RootTable() {
        const FType* const Linked = LoadAcquire(SlotOf<UObject>.Type);
        const FTypeTable* const Table = Linked != nullptr ? &Linked->Z_Table() : SlotOf<UObject>.Declared;
        if (Table == nullptr)
            Abort("a UObject was made in a program that registers no class; use NewObject<UObject>()");
        return static_cast<const FClassTable&>(*Table);
    }

    /// With no instructions, it is user-owned.
    UREFLECT_LAZY
    static void BeginRecorded(UObject& Object, const FPendingObject* Pending) {
        if (Pending != nullptr) return Place(Object, *Pending);
        SetFlags(Object, EObjectFlags::UserOwned);
        RecordUnpooled(Object);
        Object.Z_Class = static_cast<const UStruct*>(&StaticType<std::conditional_t<Lazy == 0, UObject, void>>());
    }

    /// Once a user-owned object's own members are gone, nothing may call it or look into it, though its bases'
    /// destructors still have to run. `bLast` is for the last of those.
    static void End(UObject& Object, bool bLast) {
        if (!Object.HasAnyFlags(Dying)) MarkDying(Object);
        if (!bLast) return;
        FRecord& Record = Records[Object.Z_Record];
        while (Record.FirstOwned != 0) {
            const FRecord& Owned = Records[Record.FirstOwned];
            Record.FirstOwned = Owned.NextOwned;
            delete Owned.Object;
        }
        const FLock Lock(Records.Mutex);
        if (Object.HasAnyFlags(EObjectFlags::UserOwned | Oversized)) {
            Records.Unlink(Record, &FRecord::ByAddress, Records.Unpooled[AddressHashOf(&Object)]);
            --Records.Unpooled.Count;
        }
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
    UREFLECT_NOINLINE static void RecordUnpooled(UObject& Object) {
        const FLock Lock(Records.Mutex);
        Object.Z_Record = Records.Add(Object);
        Records.Insert(Records[Object.Z_Record], Records.Unpooled, &FRecord::ByAddress, &AddressHashOf);
    }

    UREFLECT_NOINLINE static void Place(UObject& Object, const FPendingObject& Pending) {
        if (Object.HasAnyFlags(EObjectFlags::UserOwned | Oversized)) RecordUnpooled(Object);
        if (Object.IsRooted()) RecordOf(Object);
        if (Pending.Outer != nullptr && Pending.Outer->IsTemplate()) SetFlags(Object, EObjectFlags::InDefaultObject);
        Object.Z_Outer = BitsOfOuter(Pending.Outer);
        if (!Pending.Name.IsNone()) Name(Object, Pending.Name, Object.Z_Outer);
    }

    /// The list that it is in while its outer is user-owned, unless that will destroy it anyway.
    static std::uint32_t* InnerListOf(const UObject& Object) {
        const bool bOwned =
            Object.HasAnyFlags(EObjectFlags::DefaultSubobject) && Object.HasAnyFlags(EObjectFlags::UserOwned);
        return Object.Z_Outer % 2 != 0 && !bOwned ? &Records[static_cast<std::uint32_t>(Object.Z_Outer) >> 1].FirstInner
                                                  : nullptr;
    }

    UREFLECT_NOINLINE static void Refile(UObject& Object, FName NewName, std::uint64_t NewOuter) {
        Unname(Object);
        Object.Z_Name = NewName;
        Object.Z_Outer = NewOuter;
        if (NewName.IsNone() || Object.HasAnyFlags(EObjectFlags::Garbage)) return;
        FRecord& Record = Records[Object.Z_Record];
        Records.Insert(Record, Records.Named, &FRecord::ByName, &NameHashOf);
        if (std::uint32_t* const Inners = InnerListOf(Object)) Records.Link(Record, &FRecord::ByOuter, *Inners);
        SetFlags(Object, InNameTable);
    }

    UREFLECT_NOINLINE static void Unname(UObject& Object) {
        if (!Object.HasAnyFlags(InNameTable)) return;
        FRecord& Record = Records[Object.Z_Record];
        Records.Unlink(Record, &FRecord::ByName, Records.Named[NameHashOf(&Object)]);
        --Records.Named.Count;
        if (std::uint32_t* const Inners = InnerListOf(Object)) Records.Unlink(Record, &FRecord::ByOuter, *Inners);
        ClearFlags(Object, InNameTable);
    }
};

UREFLECT_NOINLINE inline void Unstamp(UObject& Object) noexcept {
    if (Object.HasAnyFlags(EObjectFlags::UserOwned) && !Object.HasAnyFlags(Dying))
        FObjects::RootTable().End(Object, false);
}

/// Not inlined: there is one call in every constructor, and each copy of this would be compiled on its own.
UREFLECT_NOINLINE inline void Stamp(UObjectBase& Object, const FTypeSlot& Slot, FTableGetter GetTable) noexcept {
    const FType* const Linked = LoadAcquire(Slot.Type);
    Object.Z_Class = static_cast<const UStruct*>(Linked != nullptr ? Linked : FObjects::RootTable().Link(GetTable()));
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
        Stamp(*Object, SlotOf<T>, GetterOf<T>);
    }
    TClassStamp(const TClassStamp&) = delete;
    TClassStamp& operator=(const TClassStamp&) = delete;
    UREFLECT_INLINE ~TClassStamp() {
        Unstamp(*reinterpret_cast<T*>(reinterpret_cast<char*>(this) - FAccess::StampOffset<T>));
    }
};

} // namespace detail

inline void UObject::Z_Begin() { detail::FObjects::Begin(*this); }

inline void UObject::Z_End() {
    if (Z_Record != 0) detail::FObjects::RootTable().End(*this, true);
}

inline UObject* UObject::GetOuter() const {
    if (Z_Outer % 2 == 0) return reinterpret_cast<UObject*>(static_cast<std::uintptr_t>(Z_Outer));
    return detail::FWeakHandle{&detail::Records[static_cast<std::uint32_t>(Z_Outer) >> 1],
                               static_cast<std::uint32_t>(Z_Outer >> 32)}
        .Get();
}

inline void UObject::AddToRoot() {
    detail::FObjects::RecordOf(*this);
    detail::FObjects::SetFlags(*this, EObjectFlags::RootSet);
}

inline void UObject::MarkAsGarbage() {
    if (!IsDefaultObject()) detail::FObjects::Retire(*this);
}

} // namespace ureflect

// CollectGarbage: marks, then destroys what wasn't reached, at once or a little at a time.
#pragma once

#include <ctime>

#include <ureflect/object/create.hpp>
#include <ureflect/object/marker.hpp>

namespace ureflect {

/// What one call of `CollectGarbage` did. User-owned objects are not counted.
struct FCollectionStats {
    /// It did nothing, because it was called from inside a collection or a constructor.
    bool bSkipped = false;
    /// What the roots reached, and what they didn't. Both are zero when the call only went on destroying.
    std::size_t Reachable = 0;
    std::size_t Unreachable = 0;
    std::size_t Destroyed = 0;
    /// Unreachable, and left for a later call.
    std::size_t Pending = 0;
    double MarkSeconds = 0;
    double DestroySeconds = 0;
};

namespace detail {

/// The unreachable objects, from the marking that found them to the last destructor.
struct FDeathRow {
    UObject** Objects = nullptr;
    std::size_t Count = 0;
    /// How many have had `BeginDestroy`, and how many their destructor.
    std::size_t Told = 0;
    std::size_t Destroyed = 0;
    bool bCollecting = false;
};

UREFLECT_VISIBLE inline constinit FDeathRow DeathRow;

inline double Seconds() {
    std::timespec Now{};
    static_cast<void>(std::timespec_get(&Now, TIME_UTC));
    return static_cast<double>(Now.tv_sec) + static_cast<double>(Now.tv_nsec) / 1e9;
}

/// Marks, and nulls the references to garbage. False if that erased entries, whose values may now be unreachable.
UREFLECT_LAZY
bool MarkOnce() {
    FMarker Marker;
    Marker.Run();
    if (Marker.GarbageHolders.Num() + Marker.GarbageRoots.Num() == 0) return true;
    TRepointer Repointer([](UObject* Object) { return IsValid(Object) ? Object : nullptr; }, HoldsStrong);
    for (const FValueRef& Root : Marker.GarbageRoots) Repointer.Repoint(Root);
    for (UObject* Holder : Marker.GarbageHolders) {
        Repointer.Repoint(*Holder);
        if (Holder->GetOuter() != nullptr && !IsValid(Holder->GetOuter()))
            FObjects::Name(*Holder, Holder->GetFName(), 0);
    }
    return Repointer.ErasedEntries == 0;
}

/// Puts what wasn't marked out of sight, before any of it runs.
UREFLECT_LAZY
void Condemn(FCollectionStats& Stats) {
    TBuffer<UObject*> Dead;
    bool bAnyToTell = false;
    const auto Add = [&](UObject& Object) {
        if (Object.HasAnyFlags(EObjectFlags::Garbage)) FObjects::CountGarbage(-1);
        if (FObjects::HasRecord(Object)) FObjects::Hide(Object);
        FObjects::SetFlags(Object, EObjectFlags::Garbage | Dying);
        Dead.Add(&Object);
    };
    ForEachPage([&](const FPage& Page) {
        std::uint64_t Bits[WordsPerPage];
        for (std::size_t I = 0; I < WordsPerPage; ++I) {
            Bits[I] = Page.Marks->Unmarked[I] | Page.Garbage[I];
            Stats.Reachable += static_cast<std::size_t>(std::popcount(Page.Live[I] & ~Bits[I]));
        }
        const std::size_t Before = Dead.Num();
        ForEachSlot(Page, Bits, [&](char* Memory) { Add(*ObjectIn(Page, Memory)); });
        bAnyToTell = bAnyToTell || (Dead.Num() != Before && Page.Class->Z_Class().bBeginsDestroy);
    });
    ForEachRecorded([&](UObject& Object) {
        if (!Object.HasAnyFlags(Oversized)) return;
        Object.HasAnyFlags(Reached) ? static_cast<void>(++Stats.Reachable) : Add(Object);
        bAnyToTell = bAnyToTell || !Object.HasAnyFlags(Reached);
    });
    Stats.Unreachable = Dead.Num();
    DeathRow = {Dead.Release(), Stats.Unreachable, bAnyToTell ? 0 : Stats.Unreachable, 0, true};
}

UREFLECT_LAZY
UREFLECT_INLINE void DestroyObject(UObject& Object) {
    const UClass& Class = *Object.GetClass();
    const bool bPooled = IsPooled(Object);
    char* const Memory = reinterpret_cast<char*>(&Object) - Class.Z_AnchorOffset();
    Object.~UObject();
    bPooled ? FHeapSlot::Of(Memory).Free() : FreeAlone(Class, false, Memory);
}

/// Works until `Deadline`, if there is one, but always gets something done.
UREFLECT_LAZY
void DestroyCondemned(const double* Deadline, FCollectionStats& Stats) {
    FDeathRow& Row = DeathRow;
    if (Row.Objects == nullptr) return;
    const double Start = Seconds();
    const std::size_t Before = Row.Destroyed;
    // The clock is read less often while steps prove quick, since it costs more than most destructors.
    std::size_t Batch = Deadline != nullptr ? 1 : Row.Count;
    for (double Last = Start; Row.Destroyed < Row.Count;) {
        std::size_t Steps = 0;
        for (; Steps < Batch && Row.Told < Row.Count; ++Steps) Row.Objects[Row.Told++]->BeginDestroy();
        for (; Steps < Batch && Row.Destroyed < Row.Count; ++Steps) {
            if (Row.Destroyed + 16 < Row.Count) UREFLECT_PREFETCH(Row.Objects[Row.Destroyed + 16]);
            DestroyObject(*Row.Objects[Row.Destroyed++]);
        }
        const double Now = Seconds();
        if (Deadline != nullptr && (Now >= *Deadline || Now < Last)) break;
        if (Deadline != nullptr) Batch = Now - Last < 2e-6 && Batch < 16 ? Batch * 2 : (Now - Last < 4e-6 ? Batch : 1);
        Last = Now;
    }
    Stats.Destroyed += Row.Destroyed - Before;
    if (Row.Destroyed == Row.Count) {
        delete[] Row.Objects;
        Row = {.bCollecting = true};
        for (const UClass* Class = LoadAcquire(NewestClass); Class != nullptr; Class = Class->Z_State.Older)
            RecyclePages(Class->Z_State.Pool);
    }
    Stats.DestroySeconds += Seconds() - Start;
}

UREFLECT_LAZY
UREFLECT_NOINLINE FCollectionStats RunCollection(const double* Budget) {
    FCollectionStats Stats;
    // A half-made object can't be traced, and what its constructor has made so far has no root.
    Stats.bSkipped = DeathRow.bCollecting || PendingObject != nullptr;
    if (!Stats.bSkipped) {
        struct FBusy {
            FBusy() { DeathRow.bCollecting = true; }
            ~FBusy() { DeathRow.bCollecting = false; }
        } const Busy;
        const double Deadline = Budget != nullptr ? Seconds() + *Budget : 0;
        if (Budget == nullptr) DestroyCondemned(nullptr, Stats);
        if (DeathRow.Objects == nullptr) {
            const double Start = Seconds();
            while (!MarkOnce()) {
            }
            Condemn(Stats);
            Stats.MarkSeconds = Seconds() - Start;
        }
        DestroyCondemned(Budget != nullptr ? &Deadline : nullptr, Stats);
    }
    Stats.Pending = DeathRow.Count - DeathRow.Destroyed;
    return Stats;
}

} // namespace detail

/// Destroys every collected object that the roots can't reach through properties. Other threads must be outside
/// objects while it runs.
UREFLECT_LAZY
FCollectionStats CollectGarbage() { return detail::RunCollection(nullptr); }

/// The same, but it stops destroying once `Budget`, a `std::chrono` duration, is spent. While `Pending` isn't zero, the
/// next call goes on from there in place of marking again. Marking is never split.
template <class Duration>
    requires requires(Duration Budget) { Budget.count() * Duration::period::num; }
FCollectionStats CollectGarbage(Duration Budget) {
    const double Seconds = static_cast<double>(Budget.count()) * Duration::period::num / Duration::period::den;
    return detail::RunCollection(&Seconds);
}

} // namespace ureflect

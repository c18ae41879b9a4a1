// What only some objects need, kept apart so that the rest stay small: an object gets a record when it has a name or
// a weak pointer, is rooted, or lives outside the heap's pages.
#pragma once

#include <bit>
#include <cstdint>

#include <ureflect/describe/name_index.hpp>
#include <ureflect/types/sync.hpp>

namespace ureflect {

class UObject;

namespace detail {

/// Records refer to each other by index, where zero is none.
struct FRecord {
    /// Goes up when weak pointers must stop seeing the object. It never repeats, since a worn-out record is retired.
    std::uint32_t Serial = 0;
    std::uint32_t Index = 0;
    UObject* Object = nullptr;
    /// In the table of names, or in the list of free records.
    std::uint32_t Next = 0;
    std::uint32_t Previous = 0;
    /// The default subobjects that a user-owned object owns.
    std::uint32_t FirstOwned = 0;
    std::uint32_t NextOwned = 0;
    /// For a user-owned object: whether named objects that may outlive it were put in it.
    bool bHasNamedInners = false;
};

/// What a null or dead weak pointer is compared with, so that reading one has no test for null.
inline constexpr FRecord NoRecord{};

/// A weak reference.
struct FWeakHandle {
    const FRecord* Record = &NoRecord;
    std::uint32_t Serial = 0;

    [[nodiscard]] UREFLECT_INLINE UObject* Get() const {
        return LoadAcquire(Record->Serial) == Serial ? Record->Object : nullptr;
    }
};

/// Records never move: each block is twice the one before.
struct FRecordTable {
    static constexpr std::uint32_t FirstBlock = 256;

    FMutex Mutex;
    FRecord* Blocks[24]{};
    std::uint32_t Count = 1;
    std::uint32_t FirstFree = 0;
    /// Named objects by outer and name.
    std::uint32_t* Buckets = nullptr;
    std::size_t BucketCount = 0;
    std::size_t NamedCount = 0;
    /// Some named objects are still filed under a user-owned outer that has gone.
    bool bHasOrphans = false;

    static unsigned BlockOf(std::uint32_t Index) {
        return static_cast<unsigned>(31 - std::countl_zero(Index / FirstBlock + 1));
    }

    FRecord& operator[](std::uint32_t Index) const {
        const unsigned Block = BlockOf(Index);
        return Blocks[Block][Index - FirstBlock * ((1U << Block) - 1)];
    }

    // The rest need the mutex.
    UREFLECT_NOINLINE std::uint32_t Add(UObject& Object) {
        const std::uint32_t Index = FirstFree != 0 ? FirstFree : Count;
        FRecord*& Block = Blocks[BlockOf(Index)];
        if (Block == nullptr) Block = new FRecord[std::size_t{FirstBlock} << BlockOf(Index)];
        FRecord& Record = (*this)[Index];
        Count += FirstFree == 0 ? 1 : 0;
        FirstFree = Record.Next;
        Record.Next = 0;
        Record.Index = Index;
        Record.Object = &Object;
        return Index;
    }

    void Remove(FRecord& Record) {
        StoreRelease(Record.Serial, Record.Serial + 1);
        Record.Object = nullptr;
        Record.FirstOwned = Record.NextOwned = 0;
        if (Record.Serial >= UINT32_MAX - 2) return;
        Record.Next = FirstFree;
        FirstFree = Record.Index;
    }

    [[nodiscard]] std::uint32_t& BucketOf(std::uint64_t Hash) const { return Buckets[Hash & (BucketCount - 1)]; }

    void LinkName(FRecord& Record, std::uint64_t Hash) const {
        std::uint32_t& First = BucketOf(Hash);
        Record.Next = First;
        Record.Previous = 0;
        if (First != 0) (*this)[First].Previous = Record.Index;
        First = Record.Index;
    }

    void UnlinkName(FRecord& Record, std::uint64_t Hash) const {
        (Record.Previous != 0 ? (*this)[Record.Previous].Next : BucketOf(Hash)) = Record.Next;
        if (Record.Next != 0) (*this)[Record.Next].Previous = Record.Previous;
        Record.Next = Record.Previous = 0;
    }
};

UREFLECT_VISIBLE inline constinit FRecordTable Records;

} // namespace detail
} // namespace ureflect

// A hash map from addresses to numbers, for walks over graphs.
#pragma once

#include <cstdint>

#include <ureflect/describe/buffer.hpp>
#include <ureflect/describe/name_index.hpp>

namespace ureflect::detail {

template <class V>
class TPointerMap {
public:
    TPointerMap() = default;
    TPointerMap(const TPointerMap&) = delete;
    TPointerMap& operator=(const TPointerMap&) = delete;
    ~TPointerMap() { delete[] Entries; }

    void Clear() {
        delete[] Exchange(Entries, nullptr);
        Count = Capacity = 0;
    }

    /// Null when the key isn't there. It is good until the next `Add`.
    V* Find(const void* Key, const void* Kind = nullptr) const {
        FEntry* const Entry = Count != 0 ? &EntryFor(Key, Kind) : nullptr;
        return Entry != nullptr && Entry->Key != nullptr ? &Entry->Value : nullptr;
    }

    /// False, with no change, when the key is there already. With a `Kind`, it is the two together that are the key.
    bool Add(const void* Key, V Value = {}, const void* Kind = nullptr) {
        if (Count * 2 >= Capacity) Grow();
        FEntry& Entry = EntryFor(Key, Kind);
        if (Entry.Key != nullptr) return false;
        Entry = {Key, Kind, Value};
        ++Count;
        return true;
    }

private:
    struct FEntry {
        const void* Key = nullptr;
        const void* Kind = nullptr;
        V Value{};
    };

    FEntry& EntryFor(const void* Key, const void* Kind) const {
        std::size_t Place =
            MixHash(MixHash(0, reinterpret_cast<std::uintptr_t>(Kind)), reinterpret_cast<std::uintptr_t>(Key)) &
            (Capacity - 1);
        while (Entries[Place].Key != nullptr && (Entries[Place].Key != Key || Entries[Place].Kind != Kind))
            Place = (Place + 1) & (Capacity - 1);
        return Entries[Place];
    }

    UREFLECT_NOINLINE void Grow() {
        const FEntry* const Old = Entries;
        const std::size_t OldCapacity = Capacity;
        Entries = new FEntry[OldCapacity == 0 ? 16 : OldCapacity * 2];
        Capacity = OldCapacity == 0 ? 16 : OldCapacity * 2;
        for (std::size_t I = 0; I < OldCapacity; ++I) {
            if (Old[I].Key != nullptr) EntryFor(Old[I].Key, Old[I].Kind) = Old[I];
        }
        delete[] Old;
    }

    FEntry* Entries = nullptr;
    std::size_t Count = 0;
    std::size_t Capacity = 0;
};

} // namespace ureflect::detail

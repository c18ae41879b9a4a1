// A hash map from addresses to numbers, for walks over graphs.
#pragma once

#include <cstdint>

#include <ureflect/describe/name_index.hpp>

namespace ureflect::detail {

template <class V>
class TPointerMap {
public:
    TPointerMap() = default;
    TPointerMap(const TPointerMap&) = delete;
    TPointerMap& operator=(const TPointerMap&) = delete;
    ~TPointerMap() { delete[] Entries; }

    /// Null when the key isn't there. It is good until the next `Add`.
    V* Find(const void* Key) const {
        FEntry* const Entry = Count != 0 ? &EntryFor(Key) : nullptr;
        return Entry != nullptr && Entry->Key != nullptr ? &Entry->Value : nullptr;
    }

    /// False, with no change, when the key is there already.
    bool Add(const void* Key, V Value = {}) {
        if (Count * 2 >= Capacity) Grow();
        FEntry& Entry = EntryFor(Key);
        if (Entry.Key != nullptr) return false;
        Entry = {Key, Value};
        ++Count;
        return true;
    }

private:
    struct FEntry {
        const void* Key = nullptr;
        V Value{};
    };

    FEntry& EntryFor(const void* Key) const {
        std::size_t Place = MixHash(0, reinterpret_cast<std::uintptr_t>(Key)) & (Capacity - 1);
        while (Entries[Place].Key != nullptr && Entries[Place].Key != Key) Place = (Place + 1) & (Capacity - 1);
        return Entries[Place];
    }

    UREFLECT_NOINLINE void Grow() {
        const FEntry* const Old = Entries;
        const std::size_t OldCapacity = Capacity;
        Entries = new FEntry[OldCapacity == 0 ? 16 : OldCapacity * 2];
        Capacity = OldCapacity == 0 ? 16 : OldCapacity * 2;
        for (std::size_t I = 0; I < OldCapacity; ++I) {
            if (Old[I].Key != nullptr) EntryFor(Old[I].Key) = Old[I];
        }
        delete[] Old;
    }

    FEntry* Entries = nullptr;
    std::size_t Count = 0;
    std::size_t Capacity = 0;
};

} // namespace ureflect::detail

// Puts the entries of a set or map in an order that doesn't depend on hashing, on history or on addresses.
#pragma once

#include <numeric>

#include <ureflect/archive/parts.hpp>

namespace ureflect::saving {

struct FMapEntry {
    /// Orders most keys without a look at them.
    std::uint64_t Rank;
    const char* Key;
    const char* Element;
    /// In the container.
    std::size_t Position;
};

/// Whether the container's own order will do.
inline bool HasStableOrder(const FShape& Shape) {
    return Shape.Container->bOrdered && !Shape.Element().Holds(Addresses);
}

inline void RankTexts(std::vector<FMapEntry>& Entries, ETypeKind Kind) {
    std::string_view Common = TextAt(Kind, Entries.front().Key);
    for (const FMapEntry& Entry : Entries) {
        const std::string_view Text = TextAt(Kind, Entry.Key);
        Common = {Common.begin(), std::mismatch(Common.begin(), Common.end(), Text.begin(), Text.end()).first};
        if (Common.empty()) break;
    }
    for (FMapEntry& Entry : Entries) {
        const std::string_view Text = TextAt(Kind, Entry.Key);
        for (std::size_t I = Common.size(); I < Common.size() + 8; ++I)
            Entry.Rank = Entry.Rank << 8 | (I < Text.size() ? static_cast<unsigned char>(Text[I]) : 0U);
    }
}

/// A byte at a time, and only by the bytes that differ. A comparison sort spends its time on mispredicted branches.
inline void SortByRank(std::vector<FMapEntry>& Entries) {
    std::uint64_t Differing = 0;
    for (const FMapEntry& Entry : Entries) Differing |= Entry.Rank ^ Entries[0].Rank;
    std::vector<FMapEntry> Sorted(Entries.size());
    for (unsigned Shift = 0; Shift < 64; Shift += 8) {
        if ((Differing >> Shift & 0xFF) == 0) continue;
        std::size_t Places[256]{};
        for (const FMapEntry& Entry : Entries) ++Places[Entry.Rank >> Shift & 0xFF];
        std::exclusive_scan(std::begin(Places), std::end(Places), std::begin(Places), std::size_t{0});
        for (const FMapEntry& Entry : Entries) Sorted[Places[Entry.Rank >> Shift & 0xFF]++] = Entry;
        Entries.swap(Sorted);
    }
}

/// Sorts by key. Entries with equal keys keep their order if the container has one, and otherwise go by element.
inline void SortEntries(const FShape& Shape, std::vector<FMapEntry>& Entries, FComparer& Comparer) {
    if (Entries.size() < 2) return;
    const FShape& Key = Shape.Element();
    const FShape& Element = *Shape.Elements.back();
    const ETypeKind Kind = Key.Type->GetUnderlyingKind();
    if (IsText(Kind)) RankTexts(Entries, Kind);
    if (IsInteger(Kind)) {
        for (FMapEntry& Entry : Entries)
            Entry.Rank = LoadNumber(Kind, Entry.Key).Bits ^ (IsSigned(Kind) ? std::uint64_t{1} << 63 : 0);
    }
    const bool bByElement =
        Shape.Kind == ETypeKind::Map && !(Shape.Container->bOrdered && Shape.Container->bRepeatsKeys);
    const auto IsLess = [&](const FMapEntry& A, const FMapEntry& B) {
        if (A.Rank != B.Rank) return A.Rank < B.Rank;
        int Order = IsText(Kind) ? TextAt(Kind, A.Key).compare(TextAt(Kind, B.Key))
                                 : Comparer.Difference(Key.Ref(A.Key), Key.Ref(B.Key));
        if (Order == 0 && bByElement) Order = Comparer.Difference(Element.Ref(A.Element), Element.Ref(B.Element));
        return Order != 0 ? Order < 0 : A.Position < B.Position;
    };
    if (Entries.size() < 512) return std::sort(Entries.begin(), Entries.end(), IsLess);
    SortByRank(Entries);
    for (auto First = Entries.begin(), Last = First; First != Entries.end(); First = Last) {
        while (Last != Entries.end() && Last->Rank == First->Rank) ++Last;
        if (Last - First > 1) std::sort(First, Last, IsLess);
    }
}

} // namespace ureflect::saving

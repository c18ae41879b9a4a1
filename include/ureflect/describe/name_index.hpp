// A hash index over names, which can be built at compile time or at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include <ureflect/describe/compiler.hpp>

namespace ureflect::detail {

template <class Word>
UREFLECT_INLINE constexpr std::uint64_t LoadWord(const char* At) {
    if (std::is_constant_evaluated()) {
        std::uint64_t Bits = 0;
        for (std::size_t I = sizeof(Word); I-- > 0;) Bits = Bits << 8 | static_cast<unsigned char>(At[I]);
        return Bits;
    }
    Word Result = 0;
    std::memcpy(&Result, At, sizeof(Word));
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(Result) >> (64 - 8 * sizeof(Word));
#else
    return Result;
#endif
}

inline constexpr std::uint64_t GoldenRatio = 0x9E3779B97F4A7C15;

UREFLECT_INLINE constexpr std::uint64_t MixHash(std::uint64_t Hash, std::uint64_t Word) {
    Hash = (Hash ^ Word) * GoldenRatio;
    return Hash ^ Hash >> 32;
}

/// A name, and two words that hold all of it up to 16 letters: most look-ups compare nothing else.
struct FNameKey {
    std::uint64_t Head = 0;
    std::uint64_t Tail = 0;
    std::size_t Length = 0;
    const char* Text = "";

    constexpr FNameKey() = default;
    UREFLECT_INLINE constexpr FNameKey(const char* InText, std::size_t InLength) : Length(InLength), Text(InText) {
        if (Length - 4 <= 12) [[likely]] {
            // Overlapping loads cover every length in the range without a branch on it.
            const std::size_t Step = Length >> 3 << 2;
            Head = LoadWord<std::uint32_t>(Text) | LoadWord<std::uint32_t>(Text + Step) << 32;
            Tail = LoadWord<std::uint32_t>(Text + Length - 4 - Step) | LoadWord<std::uint32_t>(Text + Length - 4) << 32;
        } else if (Length > 16) {
            Head = MixHash(LoadWord<std::uint64_t>(Text) * GoldenRatio, LoadWord<std::uint64_t>(Text + 8));
            for (std::size_t At = 16; At + 8 < Length; At += 8)
                Head = MixHash(Head, LoadWord<std::uint64_t>(Text + At));
            Tail = LoadWord<std::uint64_t>(Text + Length - 8);
        } else if (Length != 0) {
            Head = LoadWord<std::uint8_t>(Text) | LoadWord<std::uint8_t>(Text + Length / 2) << 8;
            Tail = LoadWord<std::uint8_t>(Text + Length - 1);
        }
    }
    UREFLECT_INLINE constexpr explicit FNameKey(std::string_view Name) : FNameKey(Name.data(), Name.size()) {}

    [[nodiscard]] UREFLECT_INLINE constexpr std::uint64_t Hash() const { return MixHash(Length, Head) + Tail; }
    [[nodiscard]] constexpr std::string_view View() const { return {Text, Length}; }

    UREFLECT_INLINE constexpr bool operator==(const FNameKey& Other) const {
        if (((Head ^ Other.Head) | (Tail ^ Other.Tail) | (Length ^ Other.Length)) != 0) return false;
        if (Length <= 16) [[likely]]
            return true;
        for (std::size_t At = 0; At + 8 < Length; At += 8) {
            if (LoadWord<std::uint64_t>(Text + At) != LoadWord<std::uint64_t>(Other.Text + At)) return false;
        }
        return true;
    }
};

/// Open addressing over an array of keys. A slot holds a key's position plus one, or zero.
struct FNameIndex {
    static constexpr std::uint32_t Missing = ~std::uint32_t{0};
    static constexpr std::uint32_t NoSlots[2] = {};

    const FNameKey* Keys = nullptr;
    const std::uint32_t* Slots = NoSlots;
    std::uint64_t Multiplier = GoldenRatio;
    unsigned Shift = 63;

    /// A table at most a quarter full.
    static constexpr unsigned BitsFor(std::size_t Count) {
        unsigned Bits = 1;
        while ((std::size_t{1} << Bits) < Count * 4) ++Bits;
        return Bits;
    }

    /// The two products don't wait for each other, which shortens the way to a call by name.
    [[nodiscard]] UREFLECT_INLINE constexpr std::size_t HomeOf(const FNameKey& Key) const {
        return (Key.Head * Multiplier + (Key.Tail + Key.Length) * (Multiplier << 32 | Multiplier >> 32 | 1)) >> Shift;
    }

    [[nodiscard]] UREFLECT_NOINLINE constexpr std::size_t SlotOf(const FNameKey& Key) const {
        std::size_t Slot = HomeOf(Key);
        while (Slots[Slot] != 0 && !(Key == Keys[Slots[Slot] - 1])) [[unlikely]] {
            Slot = (Slot + 1) & ~std::uint64_t{0} >> Shift;
        }
        return Slot;
    }

    /// The position of the first key with this name, or `Missing`.
    [[nodiscard]] UREFLECT_INLINE constexpr std::uint32_t Find(std::string_view Name) const {
        const FNameKey Key(Name);
        const std::uint32_t First = Slots[HomeOf(Key)] - 1;
        if (First == Missing || Key == Keys[First]) [[likely]]
            return First;
        return FindDisplaced(Name);
    }

    /// Fills `Table`, which has `1 << BitsFor(Count)` slots. A displaced key costs a mispredicted branch at each
    /// look-up, so this tries several multipliers and keeps the one that displaces the fewest.
    constexpr void Build(const FNameKey* InKeys, std::size_t Count, std::uint32_t* Table, int Tries) {
        Keys = InKeys;
        Slots = Table;
        Shift = 64 - BitsFor(Count);
        std::uint64_t Best = Multiplier;
        std::size_t Fewest = Fill(Count, Table);
        for (; Tries > 1 && Fewest != 0; --Tries) {
            Multiplier = MixHash(Multiplier, 1) | 1;
            const std::size_t Displaced = Fill(Count, Table);
            Best = Displaced < Fewest ? Multiplier : Best;
            Fewest = Displaced < Fewest ? Displaced : Fewest;
        }
        if (Multiplier == Best) return;
        Multiplier = Best;
        Fill(Count, Table);
    }

private:
    [[nodiscard]] UREFLECT_NOINLINE constexpr std::uint32_t FindDisplaced(std::string_view Name) const {
        return Slots[SlotOf(FNameKey(Name))] - 1;
    }

    UREFLECT_RARELY_RUN constexpr std::size_t Fill(std::size_t Count, std::uint32_t* Table) const {
        for (std::size_t I = 0; I <= ~std::uint64_t{0} >> Shift; ++I) Table[I] = 0;
        std::size_t Displaced = 0;
        for (std::uint32_t I = 0; I < Count; ++I) {
            const std::size_t Slot = SlotOf(Keys[I]);
            Displaced += Slot == HomeOf(Keys[I]) ? 0 : 1;
            if (Table[Slot] == 0) Table[Slot] = I + 1;
        }
        return Displaced;
    }
};

} // namespace ureflect::detail

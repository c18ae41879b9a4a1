// A growing array and a sort that cost next to nothing to compile. Naming std::vector in an inline function would
// instantiate it in every file, and <algorithm> would be parsed there.
#pragma once

#include <cstddef>
#include <type_traits>

#include <ureflect/describe/compiler.hpp>

namespace ureflect::detail {

/// As `std::exchange`, whose exception specification alone takes a millisecond to instantiate.
template <class T>
constexpr T Exchange(T& Variable, std::type_identity_t<T> Value) {
    const T Old = Variable;
    Variable = Value;
    return Old;
}

template <class T>
class TBuffer {
public:
    constexpr TBuffer() = default;
    TBuffer(const TBuffer&) = delete;
    TBuffer& operator=(const TBuffer&) = delete;
    constexpr TBuffer(TBuffer&& Other) noexcept : Count(Other.Count), Capacity(Other.Capacity) {
        Items = Other.Release();
    }
    constexpr TBuffer& operator=(TBuffer&& Other) noexcept {
        if (this == &Other) return *this;
        delete[] Items;
        Count = Other.Count;
        Capacity = Other.Capacity;
        Items = Other.Release();
        return *this;
    }
    constexpr ~TBuffer() { delete[] Items; }

    constexpr T& Add(T Item) {
        if (Count == Capacity) Grow();
        return Items[Count++] = static_cast<T&&>(Item);
    }
    [[nodiscard]] constexpr std::size_t Num() const { return Count; }
    constexpr T& operator[](std::size_t Index) const { return Items[Index]; }
    [[nodiscard]] constexpr T* begin() const { return Items; }
    [[nodiscard]] constexpr T* end() const { return Items + Count; }

    constexpr T Pop() { return static_cast<T&&>(Items[--Count]); }

    /// Keeps only the first `Kept` items. The rest are destroyed later.
    constexpr void Truncate(std::size_t Kept) { Count = Kept; }

    /// Gives up the items, for data that lives as long as the process.
    constexpr T* Release() {
        T* const Kept = Items;
        Items = nullptr;
        Capacity = Count = 0;
        return Kept;
    }

private:
    UREFLECT_COLD constexpr void Grow() {
        T* const Larger = new T[Capacity * 2 + 4]{};
        for (std::size_t I = 0; I < Count; ++I) Larger[I] = static_cast<T&&>(Items[I]);
        delete[] Items;
        Items = Larger;
        Capacity = Capacity * 2 + 4;
    }

    T* Items = nullptr;
    std::size_t Count = 0;
    std::size_t Capacity = 0;
};

/// A heap sort.
template <class T, class Less>
constexpr void Sort(TBuffer<T>& Items, Less IsLess) {
    for (std::size_t Start = Items.Num() / 2, End = Items.Num(); End > 1;) {
        const T Item = Start > 0 ? Items[--Start] : Items[--End];
        if (End != Items.Num()) Items[End] = Items[0];
        std::size_t Hole = Start;
        for (std::size_t Child = Hole * 2 + 1; Child < End; Hole = Child, Child = Hole * 2 + 1) {
            if (Child + 1 < End && IsLess(Items[Child], Items[Child + 1])) ++Child;
            if (!IsLess(Item, Items[Child])) break;
            Items[Hole] = Items[Child];
        }
        Items[Hole] = Item;
    }
}

} // namespace ureflect::detail

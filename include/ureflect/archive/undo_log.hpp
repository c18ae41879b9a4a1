// Keeps what a load replaces, so that a failed load can put it all back.
#pragma once

#include <ureflect/archive/parts.hpp>

namespace ureflect::saving {

/// Gives `To` the value of `From`, even where C++ has no assignment for the type.
inline void Replace(const FType& Type, void* To, void* From) {
    if (Type.IsTriviallyCopyable()) return static_cast<void>(std::memcpy(To, From, Type.GetSize()));
    if (Type.Move(To, From)) return;
    Type.Destroy(To);
    *Type.MoveConstruct(To, From);
}

/// A load writes in place. Each old value is moved here first, so a container that goes back has the memory that it
/// had.
class FUndoLog {
public:
    struct FEntry {
        FEntry* Older;
        /// Null for a bit-field, and for a run of bytes.
        const FShape* Shape;
        const FBitAccess* Bits;
        char* Target;
        char* Saved;
        /// Of a run of bytes.
        std::size_t Size;
        bool bOnHeap;
    };

    FUndoLog() = default; // NOLINT(*-member-init): the room is filled as it is used.
    FUndoLog(const FUndoLog&) = delete;
    FUndoLog& operator=(const FUndoLog&) = delete;
    ~FUndoLog() { Rewind(); }

    /// Moves the value here or, with `bCopy`, copies it.
    TResult<void> Keep(const FShape& Shape, char* At, bool bCopy) {
        if (Covers(At)) return {};
        const FType& Type = *Shape.Type;
        FEntry& Entry = Allocate(Shape.Size, Type.GetAlignment());
        if (Type.IsTriviallyCopyable()) {
            CopyBytes(Entry.Saved, At, Shape.Size);
            if (Shape.bCompound) Covered = {At, Shape.Size};
        } else {
            UREFLECT_TRY(bCopy ? Type.CopyConstruct(Entry.Saved, At) : Type.MoveConstruct(Entry.Saved, At));
        }
        Entry.Shape = &Shape;
        Entry.Target = At;
        return {};
    }

    void KeepBytes(char* At, std::size_t Size) {
        FEntry& Entry = Allocate(Size, 1);
        CopyBytes(Entry.Saved, At, Size);
        Entry.Target = At;
        Entry.Size = Size;
    }

    void KeepBits(const FBitAccess& Bits, char* Holder) {
        FEntry& Entry = Allocate(8, 8);
        StoreAs(Entry.Saved, Bits.Read(Holder, 0));
        Entry.Bits = &Bits;
        Entry.Target = Holder;
    }

    /// Whether the last struct or array that was kept as bytes has this address in it.
    [[nodiscard]] bool Covers(const char* At) const {
        return reinterpret_cast<std::uintptr_t>(At) - reinterpret_cast<std::uintptr_t>(Covered.data()) < Covered.size();
    }

    [[nodiscard]] const FEntry* Newest() const { return Last; }

    /// Puts back everything newer than `Mark`.
    void Rewind(const FEntry* Mark = nullptr) {
        if (Last != Mark) Covered = {};
        Drain(Mark, [](const FEntry& Entry) {
            if (Entry.Bits != nullptr) Entry.Bits->Write(Entry.Target, 0, LoadAs<std::uint64_t>(Entry.Saved));
            if (Entry.Size != 0) std::memcpy(Entry.Target, Entry.Saved, Entry.Size);
            if (Entry.Shape != nullptr) Replace(*Entry.Shape->Type, Entry.Target, Entry.Saved);
        });
    }

    /// Calls `Visit(Entry)`, newest first and as far as `Mark`, and destroys the old values.
    template <class F>
    void Drain(const FEntry* Mark, F Visit) {
        while (Last != Mark) {
            FEntry* const Entry = Last;
            Last = Entry->Older;
            Visit(*Entry);
            if (Entry->Shape != nullptr) Entry->Shape->Type->Destroy(Entry->Saved);
            if (Entry->bOnHeap) ::operator delete(Entry);
        }
    }

private:
    FEntry& Allocate(std::size_t Size, std::size_t Alignment) {
        const std::size_t Total = (sizeof(FEntry) + Size + Alignment + 7) / 8 * 8;
        const bool bOnHeap = Total > sizeof(Room) - Used;
        char* const Memory =
            bOnHeap ? static_cast<char*>(::operator new(Total)) : Room + std::exchange(Used, Used + Total);
        char* const After = Memory + sizeof(FEntry);
        char* const Saved = After + ((0 - reinterpret_cast<std::uintptr_t>(After)) & (Alignment - 1));
        return *(Last = ::new (Memory) FEntry{Last, nullptr, nullptr, nullptr, Saved, 0, bOnHeap});
    }

    FEntry* Last = nullptr;
    std::string_view Covered;
    std::size_t Used = 0;
    alignas(FEntry) char Room[2048];
};

} // namespace ureflect::saving

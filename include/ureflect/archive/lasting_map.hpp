// What is worked out once for a type, and kept as long as the process.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace ureflect::saving {

/// A map from addresses that only grows, and takes no lock. It has no destructor, so it serves global destructors too.
template <class V>
class TLastingMap {
public:
    [[nodiscard]] V* Find(const void* Key) const {
        const FNode* Node = Buckets[PlaceOf(Key)].load(std::memory_order_acquire);
        while (Node != nullptr && Node->Key != Key) Node = Node->Next;
        return Node != nullptr ? Node->Value : nullptr;
    }

    /// Of two values for one key, the later is found. Both stay valid.
    V& Add(const void* Key, V* Value) {
        std::atomic<const FNode*>& First = Buckets[PlaceOf(Key)];
        auto* const Node = new FNode{Key, Value, First.load(std::memory_order_acquire)};
        while (!First.compare_exchange_weak(Node->Next, Node, std::memory_order_acq_rel)) {
        }
        return *Value;
    }

private:
    struct FNode {
        const void* Key;
        V* Value;
        const FNode* Next;
    };

    static std::size_t PlaceOf(const void* Key) {
        return static_cast<std::size_t>(std::uint64_t{reinterpret_cast<std::uintptr_t>(Key)} * 0x9E3779B97F4A7C15 >>
                                        55);
    }

    std::atomic<const FNode*> Buckets[512]{};
};

/// Keeps one spare value between uses. Whoever takes it has it alone, so calls may nest, and run on several threads.
template <class V>
class TSpare {
public:
    std::unique_ptr<V> Take() { return std::unique_ptr<V>(Kept.exchange(nullptr, std::memory_order_acq_rel)); }
    void Keep(std::unique_ptr<V> Value) { delete Kept.exchange(Value.release(), std::memory_order_acq_rel); }

private:
    std::atomic<V*> Kept{nullptr};
};

} // namespace ureflect::saving

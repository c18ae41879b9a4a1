#include <gc/gc.h>
#include <gc/gc_mark.h>

#include "workloads.hpp"

namespace {

struct FBoehmNode {
    std::array<FBoehmNode*, EdgeCount> Edges;
    std::size_t Id;
    std::array<char, NodeSize - sizeof(Edges) - sizeof(Id)> Payload;
};

std::array<FBoehmNode*, 2> Roots{};

struct FBoehmHeap {
    using FNode = FBoehmNode;

    static FNode* Make() { return static_cast<FNode*>(GC_MALLOC(sizeof(FNode))); }
    static FNode*& Edge(FNode& Node, std::size_t Index) { return Node.Edges[Index]; }
    static void NeedDestructor(FNode& Node) {
        // Ordered finalizers never run on a cycle.
        const auto Finalize = [](void* Dead, void* /*Data*/) { NoteDestroyed(static_cast<FNode*>(Dead)->Id); };
        GC_REGISTER_FINALIZER_NO_ORDER(&Node, Finalize, nullptr, nullptr, nullptr);
    }
    static void Root(FNode& Node) { Roots[Node.Id % 2] = &Node; }
    static void Unroot(FNode& Node) { Roots[Node.Id % 2] = nullptr; }

    static void Collect() {
        GC_enable();
        GC_gcollect();
        GC_disable();
        GC_invoke_finalizers();
    }

    static std::size_t CountSurvivors() {
        // A node stays marked in the collection that finalizes it.
        Collect();
        std::size_t Count = 0;
        GC_call_with_alloc_lock(
            [](void* Total) -> void* {
                GC_enumerate_reachable_objects_inner(CountIfNode, Total);
                return nullptr;
            },
            &Count);
        return Count;
    }

private:
    /// The collector's own records and its free lists are marked too.
    static void CountIfNode(void* Object, std::size_t Size, void* Total) {
        if (Size == sizeof(FNode) && static_cast<FNode*>(Object)->Id != 0) ++*static_cast<std::size_t*>(Total);
    }
};

} // namespace

int main(int Count, char** Arguments) {
    setenv("GC_MARKERS", "1", 1);
    // Interior pointers would pad each node to 112 bytes.
    GC_set_all_interior_pointers(0);
    // No finalizer here follows a pointer, so what the dead point at needn't be marked for them.
    GC_set_java_finalization(0);
    GC_set_finalize_on_demand(1);
    // One false root would keep a whole graph alive, so no static data but the roots is scanned.
    GC_set_no_dls(1);
    GC_INIT();
    GC_clear_roots();
    GC_add_roots(Roots.data(), Roots.data() + Roots.size());
    // Like ureflect, it collects only when asked, which also spares its allocations the collections.
    GC_disable();
    RunCommandLine<FBoehmHeap>(Count, Arguments);
}

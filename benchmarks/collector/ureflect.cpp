#include <ureflect/ureflect.hpp>

#include "workloads.hpp"

using namespace ureflect;

namespace {

class UNode : public UObject {
    GENERATED_BODY(UNode, UObject)

public:
    ~UNode() override { NoteDestroyed(Id); }

    UPROPERTY(UNode*, First) = nullptr;
    UPROPERTY(UNode*, Second) = nullptr;
    UPROPERTY(UNode*, Third) = nullptr;
    UPROPERTY(UNode*, Fourth) = nullptr;
    std::size_t Id = 0;
    std::array<char, NodeSize - sizeof(UObject) - (EdgeCount * sizeof(void*)) - sizeof(Id)> Payload{};
};

struct FObjectHeap {
    using FNode = UNode;

    static UNode* Make() { return NewObject<UNode>(); }
    static UNode*& Edge(UNode& Node, std::size_t Index) {
        static constexpr std::array Edges{&UNode::First, &UNode::Second, &UNode::Third, &UNode::Fourth};
        return Node.*Edges[Index];
    }
    static void NeedDestructor(UNode& /*Node*/) {}
    static void Root(UNode& Node) { Node.AddToRoot(); }
    static void Unroot(UNode& Node) { Node.RemoveFromRoot(); }
    static void Collect() { CollectGarbage(); }
    static std::size_t CountSurvivors() { return CollectGarbage().Reachable; }
};

} // namespace

int main(int Count, char** Arguments) {
    if (Count > 1 && std::string_view(Arguments[1]) == "sizeof") {
        std::printf("%zu\n", sizeof(UObject));
    } else {
        RunCommandLine<FObjectHeap>(Count, Arguments);
    }
}

// Changes a random graph, and compares every collection with a plain model of reachability.
#include "holder.hpp"

namespace {

constexpr std::size_t None = ~std::size_t{0};

struct FNode {
    TWeakObjectPtr<UHolder> Weak;
    UHolder* Object = nullptr;
    std::vector<std::size_t> Edges = std::vector<std::size_t>(std::size(Places), None);
    std::size_t Outer = None;
    std::size_t Key = None;
    std::size_t KeyedValue = None;
    bool bRooted = false;
    bool bGarbage = false;
};

class FModel {
public:
    void Change() {
        const std::size_t From = PickValid();
        const std::size_t To = PickValid();
        const std::uint64_t Choice = Random() % 100;
        if (From == None || To == None || Choice < 25) return Add(Choice % 4 == 0 ? From : None);
        FNode& Node = Nodes[From];
        if (Choice < 85) {
            const std::size_t Place = Random() % std::size(Places);
            Places[Place].Set(*Node.Object, Choice < 75 ? Nodes[To].Object : nullptr);
            Node.Edges[Place] = Choice < 75 ? To : None;
        } else if (const std::size_t Key = PickValid(); Choice < 92 && Key != None) {
            Node.Object->Map = {{Nodes[Key].Object, Nodes[To].Object}};
            Node.Key = Key;
            Node.KeyedValue = To;
        } else if (Choice < 98) {
            (Node.bRooted = !Node.bRooted) ? Node.Object->AddToRoot() : Node.Object->RemoveFromRoot();
        } else {
            Node.Object->MarkAsGarbage();
            Node.bGarbage = true;
        }
    }

    void CollectAndCompare() {
        const std::vector<bool> Reached = Reach();
        std::size_t Expected = 0;
        for (std::size_t I = 0; I < Nodes.size(); ++I) Expected += Nodes[I].Object != nullptr && !Reached[I] ? 1U : 0U;
        CHECK(CollectGarbage().Destroyed == Expected);
        for (std::size_t I = 0; I < Nodes.size(); ++I) {
            if (Nodes[I].Object != nullptr) CHECK(Nodes[I].Weak.IsValid() == Reached[I]);
            if (!Reached[I]) Nodes[I].Object = nullptr;
        }
    }

    void Release() {
        for (const FNode& Node : Nodes) {
            if (Node.Object != nullptr) Node.Object->RemoveFromRoot();
        }
    }

private:
    [[nodiscard]] bool IsLive(std::size_t Index) const {
        return Index != None && Nodes[Index].Object != nullptr && !Nodes[Index].bGarbage;
    }

    std::size_t PickValid() {
        for (int Try = 0; Try < 50 && !Nodes.empty(); ++Try) {
            if (const std::size_t Index = Random() % Nodes.size(); IsLive(Index)) return Index;
        }
        return None;
    }

    void Add(std::size_t Outer) {
        auto* const Object = NewObject<UHolder>(Outer != None ? Nodes[Outer].Object : nullptr);
        Nodes.push_back({.Weak = Object, .Object = Object, .Outer = Outer});
    }

    [[nodiscard]] std::vector<bool> Reach() const {
        std::vector<bool> Reached(Nodes.size());
        std::vector<std::size_t> Stack;
        Stack.reserve(Nodes.size());
        for (std::size_t I = 0; I < Nodes.size(); ++I) Stack.push_back(Nodes[I].bRooted ? I : None);
        while (!Stack.empty()) {
            const std::size_t Index = Stack.back();
            Stack.pop_back();
            if (!IsLive(Index) || Reached[Index]) continue;
            Reached[Index] = true;
            const FNode& Node = Nodes[Index];
            Stack.insert(Stack.end(), Node.Edges.begin(), Node.Edges.end());
            Stack.insert(Stack.end(), {Node.Outer, Node.Key, IsLive(Node.Key) ? Node.KeyedValue : None});
        }
        return Reached;
    }

    std::mt19937_64 Random{4};
    std::vector<FNode> Nodes;
};

} // namespace

TEST_CASE("every collection of a random graph matches the model") {
    CollectGarbage();
    FModel Model;
    for (int Round = 0; Round < 100; ++Round) {
        for (int Step = 0; Step < 150; ++Step) Model.Change();
        Model.CollectAndCompare();
    }
    Model.Release();
    CollectGarbage();
    CHECK(ObjectsOfClass<UHolder>().empty());
}

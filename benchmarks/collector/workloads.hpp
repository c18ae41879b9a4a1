// The graphs that each collector is given, and the results that it must reach.
//
// A library supplies a heap: a type with these static members.
//   FNode                      96 bytes, with a `std::size_t Id`; its destructor calls `NoteDestroyed(Id)`
//   Make()                     a new node; it never collects
//   Edge(Node, Index)          a reference to one of the node's pointers
//   NeedDestructor(Node)       for a collector that runs destructors only on request
//   Root(Node), Unroot(Node)
//   Collect()                  a full collection, with the destructors
//   CountSurvivors()           how many nodes the collector holds to be alive

#pragma once

#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <random>
#include <string_view>
#include <vector>

inline constexpr std::size_t NodeSize = 96;
inline constexpr std::size_t EdgeCount = 4;

enum class EShape : bool { Tree, Random };

inline void Require(bool bHolds, const char* What) {
    if (bHolds) return;
    std::fprintf(stderr, "wrong result: %s\n", What);
    std::exit(1);
}

/// Destructors run so far, for even and for odd ids. Ids count from 1, so that a cleared slot is never a node.
inline std::array<std::size_t, 2> Destroyed{};

inline void NoteDestroyed(std::size_t Id) { ++Destroyed[Id % 2]; }

template <class FAction>
double Nanoseconds(FAction Action) {
    const auto Start = std::chrono::steady_clock::now();
    Action();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - Start).count();
}

inline double ResidentBytes() {
    double Reserved = 0;
    double Resident = 0;
    Require(static_cast<bool>(std::ifstream("/proc/self/statm") >> Reserved >> Resident), "the resident size");
    return Resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// A conservative collector would take what earlier calls left on the stack for roots.
[[gnu::noinline]] inline void WipeStack() {
    std::array<char, 1 << 16> Space{};
    asm volatile("" : : "r"(Space.data()) : "memory");
}

/// Nodes in the order of their allocation. The list is in memory that no collector scans.
template <class FHeap>
class TNodes {
public:
    explicit TNodes(std::size_t Count) : Nodes(Count) { static_assert(sizeof(typename FHeap::FNode) == NodeSize); }

    [[gnu::noinline]] void Allocate() {
        for (std::size_t Index = 0; Index < Nodes.size(); ++Index) {
            Nodes[Index] = FHeap::Make();
            Nodes[Index]->Id = Index + 1;
        }
    }

    /// Joins every `Stride`th node from `First` into a graph that `First` reaches all of, and roots that node.
    [[gnu::noinline]] void Connect(EShape Shape, std::size_t First, std::size_t Stride) {
        std::vector<typename FHeap::FNode*> Members;
        Members.reserve(Nodes.size() / Stride);
        for (std::size_t Index = First; Index < Nodes.size(); Index += Stride) Members.push_back(Nodes[Index]);
        // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the default seed gives every library the same graph.
        std::mt19937 Generator;
        if (Shape == EShape::Random) std::shuffle(Members.begin() + 1, Members.end(), Generator);
        for (std::size_t From = 0; From < Members.size(); ++From) {
            for (std::size_t Edge = 0; Edge < EdgeCount; ++Edge) {
                std::size_t To = (From * EdgeCount) + Edge + 1;
                // Chance alone would leave some nodes out, so the first edges make a path in the shuffled order.
                if (Shape == EShape::Random) To = Edge == 0 ? From + 1 : Generator() % Members.size();
                FHeap::Edge(*Members[From], Edge) = To < Members.size() ? Members[To] : nullptr;
            }
        }
        FHeap::Root(*Members.front());
    }

    [[gnu::noinline]] void NeedDestructors() {
        for (auto* Node : Nodes) FHeap::NeedDestructor(*Node);
    }

    [[gnu::noinline]] void Unroot(std::size_t Index) { FHeap::Unroot(*Nodes[Index]); }

    /// Every `Stride`th node must be alive and unharmed, and no other.
    void RequireSurvivors(std::size_t Stride) const {
        Require(FHeap::CountSurvivors() == Nodes.size() / Stride, "the number of survivors");
        for (std::size_t Index = 0; Index < Nodes.size(); Index += Stride) {
            Require(Nodes[Index]->Id == Index + 1, "a survivor's contents");
        }
    }

private:
    std::vector<typename FHeap::FNode*> Nodes;
};

/// Nanoseconds for the best of three collections.
template <class FHeap>
double CollectAllLive(EShape Shape, std::size_t Count) {
    TNodes<FHeap> Nodes(Count);
    Nodes.Allocate();
    Nodes.Connect(Shape, 0, 1);
    double Best = std::numeric_limits<double>::infinity();
    for (int Pass = 0; Pass < 3; ++Pass) Best = std::min(Best, Nanoseconds(FHeap::Collect));
    Nodes.RequireSurvivors(1);
    Require(Destroyed[0] + Destroyed[1] == 0, "a live node was destroyed");
    return Best;
}

/// Nanoseconds to collect one of two graphs whose nodes alternate in memory, so that no page is freed whole.
template <class FHeap>
double CollectHalfDead(EShape Shape, std::size_t Count) {
    TNodes<FHeap> Nodes(Count);
    Nodes.Allocate();
    Nodes.NeedDestructors();
    Nodes.Connect(Shape, 0, 2);
    Nodes.Connect(Shape, 1, 2);
    // A rehearsal sizes the collector's tables and binds the clock's symbol. Binding it after the wipe would spill
    // stale vector registers on the stack, where they would be roots.
    Nanoseconds(FHeap::Collect);
    Require(Destroyed[0] + Destroyed[1] == 0, "a live node was destroyed");
    Nodes.Unroot(1);
    WipeStack();
    const double Elapsed = Nanoseconds(FHeap::Collect);
    Require(Destroyed[0] == Count / 2 && Destroyed[1] == 0, "the number of destructors");
    WipeStack();
    Nodes.RequireSurvivors(2);
    return Elapsed;
}

/// Nanoseconds to allocate all the nodes from a heap that has never been used, so page faults count.
template <class FHeap>
double Allocate(std::size_t Count) {
    TNodes<FHeap> Nodes(Count);
    const double Elapsed = Nanoseconds([&] { Nodes.Allocate(); });
    Nodes.Connect(EShape::Tree, 0, 1);
    Nodes.RequireSurvivors(1);
    return Elapsed;
}

/// Resident bytes after some rounds of allocating the nodes and collecting them all.
template <class FHeap>
double ResidentAfter(std::size_t Rounds, std::size_t Count) {
    TNodes<FHeap> Nodes(Count);
    for (std::size_t Round = 1; Round <= Rounds; ++Round) {
        Nodes.Allocate();
        Nodes.NeedDestructors();
        FHeap::Collect();
        Require(Destroyed[0] + Destroyed[1] == Round * Count, "the number of destructors");
    }
    return ResidentBytes();
}

template <class FHeap>
double RunWorkload(std::string_view Key, std::size_t Count) {
    if (Key == "live.tree") return CollectAllLive<FHeap>(EShape::Tree, Count);
    if (Key == "live.random") return CollectAllLive<FHeap>(EShape::Random, Count);
    if (Key == "dead.tree") return CollectHalfDead<FHeap>(EShape::Tree, Count);
    if (Key == "dead.random") return CollectHalfDead<FHeap>(EShape::Random, Count);
    if (Key == "resident.1") return ResidentAfter<FHeap>(1, Count);
    if (Key == "resident.10") return ResidentAfter<FHeap>(10, Count);
    Require(Key == "allocate", "the workload's key");
    return Allocate<FHeap>(Count);
}

/// Prints the figure for a key and a number of nodes. A process runs one workload, so that each has a new heap.
template <class FHeap>
void RunCommandLine(int ArgumentCount, char** Arguments) {
    const std::size_t Count = ArgumentCount == 3 ? std::strtoul(Arguments[2], nullptr, 10) : 0;
    Require(Count != 0 && Count % 2 == 0, "the arguments must be a key and an even number of nodes");
    std::printf("%.0f\n", RunWorkload<FHeap>(Arguments[1], Count));
}

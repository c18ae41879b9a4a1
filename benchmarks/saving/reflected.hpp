// The workloads' types for ureflect, and those that only it can save: a changed class, and a graph of objects.

#pragma once

#include <ureflect/ureflect.hpp>

#include "workloads.hpp"

UREFLECT_STRUCT(FVector, X, Y, Z);
UREFLECT_STRUCT(FQuat, X, Y, Z, W);
UREFLECT_STRUCT(FItem, Id, Count, Quality);
UREFLECT_STRUCT(FEntity, Id, Name, Position, Rotation, Scale, Health, Level, Flags, bActive, Items, Weights);
UREFLECT_STRUCT(FWorld, Entities);
UREFLECT_STRUCT(FLedger, Scores, Places);

/// `FEntity`, with members added, retired, reordered, renamed and widened.
struct FLaterEntity {
    GENERATED_USTRUCT_BODY(FLaterEntity)
    USTRUCT(Retired = "Flags")
    UPROPERTY(std::string, Title, FormerName = "Name");
    UPROPERTY(std::uint64_t, Id) = 0;
    UPROPERTY(FVector, Scale);
    UPROPERTY(FVector, Position);
    UPROPERTY(FQuat, Rotation);
    UPROPERTY(double, Health) = 0;
    UPROPERTY(std::int64_t, Level) = 0;
    UPROPERTY(float, Mana) = 5;
    UPROPERTY(bool, bActive) = false;
    UPROPERTY(std::vector<FItem>, Items);
    UPROPERTY(std::vector<float>, Weights);
};

struct FLaterWorld {
    GENERATED_USTRUCT_BODY(FLaterWorld)
    UPROPERTY(std::vector<FLaterEntity>, Entities);
};

class UNode : public ureflect::UObject {
    GENERATED_BODY(UNode, ureflect::UObject)

public:
    UPROPERTY(std::uint32_t, Id) = 0;
    UPROPERTY(FVector, Position);
    UPROPERTY(UNode*, Next) = nullptr;
    UPROPERTY(UNode*, Other) = nullptr;
};

/// A chain, in which each object also points at a random one.
inline UNode* MakeGraph(std::size_t Count) {
    FMaker Maker;
    std::vector<UNode*> Nodes(Count);
    for (UNode*& Node : Nodes) Node = ureflect::NewObject<UNode>();
    for (std::uint32_t I = 0; I < Count; ++I) {
        Nodes[I]->Id = I;
        Nodes[I]->Position = Maker.Vector();
        Nodes[I]->Next = I + 1 < Count ? Nodes[I + 1] : nullptr;
        Nodes[I]->Other = Nodes[Maker.Below(static_cast<std::uint32_t>(Count))];
    }
    return Nodes[0];
}

inline void RequireSameGraph(const UNode* Saved, const UNode* Loaded) {
    for (; Saved != nullptr; Saved = Saved->Next, Loaded = Loaded->Next)
        Require(Loaded != nullptr && Loaded != Saved && Loaded->Position == Saved->Position &&
                    Loaded->Other->Id == Saved->Other->Id,
                "the loaded graph");
}

template <class FFormat>
void MeasureGraph(std::size_t Count, int Rounds) {
    const ureflect::TStrongObjectPtr<UNode> Root = MakeGraph(Count);
    double Save = std::numeric_limits<double>::infinity();
    double Load = Save;
    std::size_t Size = 0;
    for (int Round = 0; Round < Rounds; ++Round) {
        decltype(FFormat::Save(Root)) Bytes;
        UNode* Loaded = nullptr;
        Save = std::min(Save, Nanoseconds([&] { Bytes = FFormat::Save(Root); }));
        Load = std::min(Load, Nanoseconds([&] { FFormat::Load(Bytes, Loaded); }));
        RequireSameGraph(Root.Get(), Loaded);
        Size = Bytes.size();
        ureflect::CollectGarbage();
    }
    std::printf("%f %f %zu\n", Save, Load, Size);
}

/// Only its time to load counts.
template <class FFormat>
void MeasureChanged(std::size_t Count, int Rounds) {
    const FWorld World = FMaker().World(Count);
    const auto Bytes = FFormat::Save(World);
    double Load = std::numeric_limits<double>::infinity();
    for (int Round = 0; Round < Rounds; ++Round) {
        FLaterWorld Loaded;
        Load = std::min(Load, Nanoseconds([&] { FFormat::Load(Bytes, Loaded); }));
        Require(std::ranges::equal(World.Entities, Loaded.Entities,
                                   [](const FEntity& Old, const FLaterEntity& New) {
                                       return Old.Name == New.Title && Old.Scale == New.Scale &&
                                              Old.Health == static_cast<float>(New.Health) && Old.Level == New.Level &&
                                              Old.Items == New.Items;
                                   }),
                "the changed value");
    }
    std::printf("0 %f %zu\n", Load, Bytes.size());
}

template <class FFormat>
void RunReflected(int Count, char** Arguments) {
    RunCommandLine<FFormat>(Count, Arguments);
    if (std::string_view(Arguments[1]) == "graph")
        MeasureGraph<FFormat>(std::stoul(Arguments[2]), std::stoi(Arguments[3]));
    if (std::string_view(Arguments[1]) == "changed")
        MeasureChanged<FFormat>(std::stoul(Arguments[2]), std::stoi(Arguments[3]));
}

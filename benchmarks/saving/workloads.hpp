// The values that each library saves and loads, and the check that it loaded what it saved.
//
// A library supplies a format: a type with these static members, for each value that it takes part in.
//   Save(Value)          new bytes, as a container with size()
//   Load(Bytes, Value)   into a default-constructed value

#pragma once

#include <malloc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

struct FVector {
    float X = 0;
    float Y = 0;
    float Z = 0;
    bool operator==(const FVector&) const = default;
};

struct FQuat {
    float X = 0;
    float Y = 0;
    float Z = 0;
    float W = 1;
    bool operator==(const FQuat&) const = default;
};

struct FItem {
    std::uint32_t Id = 0;
    std::uint16_t Count = 0;
    std::uint8_t Quality = 0;
    bool operator==(const FItem&) const = default;
};

struct FEntity {
    std::uint64_t Id = 0;
    std::string Name;
    FVector Position;
    FQuat Rotation;
    FVector Scale;
    float Health = 0;
    std::int32_t Level = 0;
    std::uint32_t Flags = 0;
    bool bActive = false;
    std::vector<FItem> Items;
    std::vector<float> Weights;
    bool operator==(const FEntity&) const = default;
};

struct FWorld {
    std::vector<FEntity> Entities;
    bool operator==(const FWorld&) const = default;
};

struct FLedger {
    std::map<std::string, std::int32_t> Scores;
    std::unordered_map<std::uint32_t, FVector> Places;
    bool operator==(const FLedger&) const = default;
};

inline void Require(bool bHolds, const char* What) {
    if (bHolds) return;
    std::fprintf(stderr, "wrong result: %s\n", What);
    std::exit(1);
}

class FMaker {
public:
    float Real() { return std::uniform_real_distribution<float>(-1000, 1000)(Random); }
    std::uint32_t Below(std::uint32_t Bound) { return static_cast<std::uint32_t>(Random() % Bound); }
    FVector Vector() { return {Real(), Real(), Real()}; }

    FEntity Entity(std::size_t Id) {
        FEntity Made{Id,
                     "entity_" + std::to_string(Id),
                     Vector(),
                     {Real(), Real(), Real(), Real()},
                     Vector(),
                     Real(),
                     static_cast<std::int32_t>(Below(100)),
                     Below(1U << 31),
                     Below(2) == 0,
                     {},
                     {}};
        Made.Items.resize(Below(9));
        for (FItem& Item : Made.Items)
            Item = {Below(100000), static_cast<std::uint16_t>(Below(1000)), static_cast<std::uint8_t>(Below(5))};
        Made.Weights.resize(16);
        for (float& Weight : Made.Weights) Weight = Real();
        return Made;
    }

    FWorld World(std::size_t Count) {
        FWorld Made;
        for (std::size_t Id = 0; Id < Count; ++Id) Made.Entities.push_back(Entity(Id));
        return Made;
    }

    FLedger Ledger(std::size_t Count) {
        FLedger Made;
        while (Made.Scores.size() < Count)
            Made.Scores["player_" + std::to_string(Below(100000000))] = static_cast<std::int32_t>(Below(10000));
        while (Made.Places.size() < Count) Made.Places[Below(1U << 31)] = Vector();
        return Made;
    }

private:
    std::mt19937_64 Random{7}; // NOLINT(*-msc*): every library gets the same values.
};

/// Freed memory stays with the process, so that no round but the first pays for page faults.
inline void WarmHeap() {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

template <class FAction>
double Nanoseconds(FAction Action) {
    // A large request makes the allocator merge what the last round freed, which would otherwise be timed.
    void* const volatile Large = std::malloc(1 << 20);
    std::free(Large);
    const auto Start = std::chrono::steady_clock::now();
    Action();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - Start).count();
}

/// Prints the best nanoseconds to save and to load one of the values, and the size of one. What a round made is
/// destroyed outside the timing.
template <class FFormat, class T>
void Measure(const std::vector<T>& Values, int Rounds) {
    double Save = std::numeric_limits<double>::infinity();
    double Load = Save;
    std::size_t Size = 0;
    for (int Round = 0; Round < Rounds; ++Round) {
        std::vector<decltype(FFormat::Save(Values[0]))> Saved(Values.size());
        std::vector<T> Loaded(Values.size());
        Save = std::min(Save, Nanoseconds([&] {
                            for (std::size_t I = 0; I < Values.size(); ++I) Saved[I] = FFormat::Save(Values[I]);
                        }));
        Load = std::min(Load, Nanoseconds([&] {
                            for (std::size_t I = 0; I < Values.size(); ++I) FFormat::Load(Saved[I], Loaded[I]);
                        }));
        Require(Loaded == Values, "the loaded value");
        Size = Saved[0].size();
    }
    const auto Count = static_cast<double>(Values.size());
    std::printf("%f %f %zu\n", Save / Count, Load / Count, Size);
}

/// The arguments are a workload, its size and the number of rounds.
template <class FFormat>
void RunCommandLine(int Count, char** Arguments) {
    Require(Count == 4, "the arguments");
    const std::string_view Workload = Arguments[1];
    const std::size_t Size = std::stoul(Arguments[2]);
    const int Rounds = std::stoi(Arguments[3]);
    FMaker Maker;
    WarmHeap();
    if (Workload == "world") Measure<FFormat>(std::vector{Maker.World(Size)}, Rounds);
    if (Workload == "entity") Measure<FFormat>(Maker.World(Size).Entities, Rounds);
    if (Workload == "ledger") Measure<FFormat>(std::vector{Maker.Ledger(Size)}, Rounds);
}

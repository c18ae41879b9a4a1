// Runs the workloads whose keys are given as arguments, or all of them.

#include <cstdlib>
#include <random>

#include "measure.hpp"

static std::vector<std::string_view> SelectedKeys;

std::vector<FOrder> MakeOrders(std::size_t InputCount) {
    // Too long for a branch predictor to learn, and small enough to stay in the cache.
    constexpr std::size_t Length = 1 << 18;
    if (InputCount == 0 || InputCount > 256) Fail("the number of inputs");
    FOrder Cycle{"cycle", {}};
    FOrder Random{"random", {}};
    std::mt19937 Generator; // The default seed gives every library the same order.
    for (std::size_t Step = 0; Step < Length; ++Step) {
        Cycle.Indices.push_back(Step % InputCount);
        Random.Indices.push_back(Generator() % InputCount);
    }
    return {Cycle, Random};
}

bool IsSelected(std::string_view Key) { return SelectedKeys.empty() || std::ranges::count(SelectedKeys, Key) > 0; }

void Fail(const char* What) {
    std::fprintf(stderr, "wrong result: %s\n", What);
    std::exit(1);
}

int main(int Count, char** Arguments) {
    SelectedKeys.assign(Arguments + 1, Arguments + Count);
    RunWorkloads();
}

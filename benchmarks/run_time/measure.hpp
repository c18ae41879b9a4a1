#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <type_traits>
#include <vector>

/// Each library's source file defines this, and calls the workloads that the library supports.
/// It may call one several times, to try several ways: the fastest counts.
void RunWorkloads();

/// A long sequence of indices into a workload's inputs.
struct FOrder {
    const char* Name;
    std::vector<std::uint8_t> Indices;
};

std::vector<FOrder> MakeOrders(std::size_t InputCount);
bool IsSelected(std::string_view Key);
[[noreturn]] void Fail(const char* What);

/// Makes the compiler produce the value, and assume that all memory was then read and written.
template <class T>
inline void Keep(const T& Value) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        asm volatile("" : : "r"(Value.data()), "r"(Value.size()) : "memory");
    } else if constexpr (std::is_scalar_v<T>) {
        asm volatile("" : : "r"(Value) : "memory");
    } else {
        asm volatile("" : : "m"(Value) : "memory");
    }
}

/// Returns the pointer, with its target's value and dynamic type unknown to the compiler.
template <class T>
inline T* Hide(T* Pointer) {
    asm volatile("" : "+r"(Pointer) : : "memory");
    return Pointer;
}

/// Out of line and by value, so that what the operation captures stays in registers for every library.
template <class FOperation>
[[gnu::noinline]] double TimePass(const FOrder& Order, FOperation Operation) {
    const auto Start = std::chrono::steady_clock::now();
    for (const std::size_t Index : Order.Indices) Keep(Operation(Index));
    const std::chrono::duration<double, std::nano> Elapsed = std::chrono::steady_clock::now() - Start;
    return Elapsed.count() / static_cast<double>(Order.Indices.size());
}

/// Prints the nanoseconds that `Operation(Index)` takes in each order.
/// The results are checked in a pass of their own, since a check would cost more than the fastest operations.
template <class FOperation, class FCheck>
void Measure(const char* Key, std::size_t InputCount, FOperation Operation, FCheck IsRight) {
    if (!IsSelected(Key)) return;
    for (const FOrder& Order : MakeOrders(InputCount)) {
        for (const std::size_t Index : Order.Indices) {
            if (!IsRight(Operation(Index), Index)) Fail(Key);
        }
        // Quick operations get more passes, because one interruption spoils a short pass.
        double Best = TimePass(Order, Operation);
        const int Passes = std::clamp(static_cast<int>(100 / Best), 2, 50);
        for (int Pass = 0; Pass < Passes; ++Pass) Best = std::min(Best, TimePass(Order, Operation));
        std::printf("%s %s %.4f\n", Key, Order.Name, Best);
    }
}

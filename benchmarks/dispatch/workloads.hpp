// The inputs of broadcasts and events, and the results that they expect.

#pragma once

#include <array>

#include "../run_time/measure.hpp"

/// A listener adds each amount that it hears to its `Total`.
template <class FListener>
using TListeners = std::array<FListener, 4>;

/// `Broadcast(Amount)` must reach each listener once.
template <class FListener, class FBroadcast>
void MeasureBroadcast(const char* Key, TListeners<FListener>& Listeners, FBroadcast Broadcast) {
    constexpr std::size_t Amounts = 16;
    Measure(
        Key, Amounts,
        [Broadcast](std::size_t Index) {
            Broadcast(static_cast<int>(Index) + 1);
            return true;
        },
        [&](bool /*bDone*/, std::size_t Index) {
            // The timed passes add to the totals too, so the check makes a broadcast of its own.
            const int Amount = static_cast<int>(Index) + 1;
            for (FListener& Listener : Listeners) Listener.Total = 0;
            Broadcast(Amount);
            return std::ranges::all_of(Listeners, [&](const FListener& Each) { return Each.Total == Amount; });
        });
}

/// Each object's `Absorb(Amount)` must return `Amount` times its position, counted from 1.
/// Their classes differ, so the compiler can't guess the override.
template <class FBase>
void MeasureEvent(const std::array<FBase*, 3>& Objects) {
    constexpr int Amount = 7;
    Measure(
        "event", Objects.size(),
        [Inputs = Hide(Objects.data())](std::size_t Index) -> int { return Inputs[Index]->Absorb(Amount); },
        [](int Result, std::size_t Index) { return Result == Amount * (static_cast<int>(Index) + 1); });
}

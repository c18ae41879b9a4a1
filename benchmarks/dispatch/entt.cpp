#include <entt/signal/sigh.hpp>

#include "workloads.hpp"

namespace {

struct FListener {
    void Hear(int Amount) { Total += Amount; }

    std::int64_t Total = 0;
};

} // namespace

void RunWorkloads() {
    TListeners<FListener> Listeners;
    entt::sigh<void(int)> Signal;
    for (FListener& Listener : Listeners) entt::sink(Signal).connect<&FListener::Hear>(Listener);
    MeasureBroadcast("broadcast", Listeners, [Source = Hide(&Signal)](int Amount) { Source->publish(Amount); });
}

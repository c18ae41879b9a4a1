#include "types.hpp"
#include "workloads.hpp"

// Here the signal's body can be inlined.
#include "types.moc"

namespace {

struct FListener : QObject {
    void Hear(int Amount) { Total += Amount; }

    std::int64_t Total = 0;
};

} // namespace

void RunWorkloads() {
    TListeners<FListener> Listeners;
    FSender Sender;
    for (FListener& Listener : Listeners) {
        QObject::connect(&Sender, &FSender::Signal, &Listener, &FListener::Hear, Qt::DirectConnection);
    }
    MeasureBroadcast("broadcast", Listeners, [Source = Hide(&Sender)](int Amount) { Source->Signal(Amount); });
}

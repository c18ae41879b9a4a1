// A list of function pointers that never checks its listeners, and a virtual call.

#include "workloads.hpp"

struct FArmor {
    virtual ~FArmor() = default;
    virtual int Absorb(int Amount) { return Amount; }
};

struct FMail : FArmor {
    int Absorb(int Amount) override { return Amount * 2; }
};

struct FPlate : FArmor {
    int Absorb(int Amount) override { return Amount * 3; }
};

namespace {

struct FListener {
    std::int64_t Total = 0;
};

struct FCallback {
    void (*Function)(void* Context, int Amount);
    void* Context;
};

void Hear(void* Context, int Amount) { static_cast<FListener*>(Context)->Total += Amount; }

} // namespace

void RunWorkloads() {
    TListeners<FListener> Listeners;
    std::vector<FCallback> Callbacks;
    for (FListener& Listener : Listeners) Callbacks.push_back({Hear, &Listener});
    MeasureBroadcast("broadcast", Listeners, [Source = Hide(&Callbacks)](int Amount) {
        for (const FCallback& Callback : *Source) Callback.Function(Callback.Context, Amount);
    });

    FArmor Armor;
    FMail Mail;
    FPlate Plate;
    MeasureEvent<FArmor>({&Armor, &Mail, &Plate});
}

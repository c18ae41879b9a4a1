#include <ureflect/ureflect.hpp>

#include "workloads.hpp"

using namespace ureflect;

class UListener : public UObject {
    GENERATED_BODY(UListener, UObject)

public:
    UFUNCTION(void, Hear, (int Amount)) { Total += Amount; }

    std::int64_t Total = 0;
};

class UArmor : public UObject {
    GENERATED_BODY(UArmor, UObject)

public:
    UEVENT(int, Absorb, (int Amount), BlueprintNativeEvent) { return Amount; }
};

class UMail : public UArmor {
    GENERATED_BODY(UMail, UArmor)

public:
    int Absorb_Implementation(int Amount) override { return Amount * 2; }
};

class UPlate : public UArmor {
    GENERATED_BODY(UPlate, UArmor)

public:
    int Absorb_Implementation(int Amount) override { return Amount * 3; }
};

namespace {

using FSignal = TMulticastDelegate<void(int)>;

template <class FAdd>
void RunBroadcast(const char* Key, FAdd Add) {
    TListeners<UListener> Listeners;
    FSignal Signal;
    for (UListener& Listener : Listeners) Add(Signal, Listener);
    MeasureBroadcast(Key, Listeners, [Source = Hide(&Signal)](int Amount) { Source->Broadcast(Amount); });
}

} // namespace

void RunWorkloads() {
    RunBroadcast("broadcast.method",
                 [](FSignal& Signal, UListener& Listener) { Signal.AddUObject(&Listener, &UListener::Hear); });
    RunBroadcast("broadcast.lambda", [](FSignal& Signal, UListener& Listener) {
        Signal.AddLambda([&Listener](int Amount) { Listener.Hear(Amount); });
    });
    RunBroadcast("broadcast.name", [](FSignal& Signal, UListener& Listener) {
        if (!Signal.AddDynamic(&Listener, "Hear")) Fail("AddDynamic");
    });

    UArmor Armor;
    UMail Mail;
    UPlate Plate;
    MeasureEvent<UArmor>({&Armor, &Mail, &Plate});
}

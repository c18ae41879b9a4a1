// A program of its own, so that the threads really are the first to use each type.
#include <atomic>
#include <barrier>
#include <thread>

#include "support/hero.hpp"

namespace {

std::atomic<int> Defaults{0};

template <int Number>
class TLazy : public AHero {
    GENERATED_BODY(TLazy, AHero)

public:
    TLazy() { Defaults += IsDefaultObject() ? 1 : 0; }
    UPROPERTY(int, Setting, Config) = Number;
    UPROPERTY(UProp*, Part) = CreateDefaultSubobject<UProp>("Part");
};

template <int... Number>
int Use(UObject* Shared) {
    int Wrong = 0;
    ((Wrong += NewObject<TLazy<Number>>(Shared, "Name" + std::to_string(Number))->Setting == Number ? 0 : 1), ...);
    ((Wrong +=
      FindClass("TLazy<" + std::to_string(Number) + ">")->GetDefaultObject() == GetDefault<TLazy<Number>>() ? 0 : 1),
     ...);
    for (int I = 0; I < 2000; ++I) {
        const AHero OnStack;
        const TStrongObjectPtr<UProp> Prop = NewObject<UProp>();
        const FValue Held(Prop.Get());
        Wrong +=
            TWeakObjectPtr<UObject>(Shared) == Shared && OnStack.CanJump(1) && FindEnum("EMood") != nullptr ? 0 : 1;
    }
    return Wrong;
}

} // namespace

TEST_CASE("threads make first use of types and default objects at once") {
    constexpr int Count = 4;
    auto* const Shared = NewObject<UObject>();
    std::barrier Start(Count);
    std::atomic<int> Wrong{0};
    std::vector<std::thread> Threads;
    Threads.reserve(Count);
    for (int I = 0; I < Count; ++I) {
        Threads.emplace_back([&, I] {
            Start.arrive_and_wait();
            Wrong += I % 2 == 0 ? Use<0, 1, 2>(Shared) : Use<2, 1, 0>(Shared);
        });
    }
    for (std::thread& Thread : Threads) Thread.join();
    CHECK((Wrong == 0 && Defaults == 3 && CollectGarbage().Destroyed == 1 + Count * (2000 + 6)));
}

namespace {

std::barrier BothBuilding(2);

/// Each one's default object asks for the other's, once both threads are in their constructors.
template <bool bFirst>
class TMutual : public UObject {
    GENERATED_BODY(TMutual, UObject)

public:
    TMutual() {
        BothBuilding.arrive_and_wait();
        Other = FindClass(bFirst ? "TMutual<0>" : "TMutual<1>")->GetDefaultObject();
    }
    const UObject* Other;
};

} // namespace

TEST_CASE("default objects that need each other are built by two threads without a deadlock") {
    std::thread Second([] { GetDefault<TMutual<false>>(); });
    const UObject* const Other = GetDefault<TMutual<true>>()->Other;
    Second.join();
    CHECK(
        (Other == GetDefault<TMutual<false>>() && GetDefault<TMutual<false>>()->Other == GetDefault<TMutual<true>>()));
}

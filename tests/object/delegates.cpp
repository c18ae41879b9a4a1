#include <memory>

#include "support/hero.hpp"

static_assert(sizeof(TMulticastDelegate<void(float)>) == sizeof(void*));

namespace {

class UListener : public UObject {
    GENERATED_BODY(UListener, UObject)

public:
    UPROPERTY((TDelegate<std::string(const std::string&, int&)>), Ask) {};
    UFUNCTION(std::string, Echo, (const std::string& Word, int& Count) const) { return ++Count, Word; }
    UFUNCTION(void, Meet, (UObject * Other, int Times = 2)) { Met = Other, Meetings += Times; }
    UObject* Met = nullptr;
    int Meetings = 0;
};

} // namespace

TEST_CASE("listeners of each kind run in order, until they are removed") {
    AHero Hero;
    TMulticastDelegate<void(float)>& Delegate = Hero.OnDamaged;
    std::vector<float> Seen;
    Delegate.AddUObject(&Hero, &AHero::Hurt);
    const FDelegateHandle Lambda = Delegate.AddLambda([&](float /*Amount*/) { Seen.push_back(Hero.Health); });
    CHECK_OK(Delegate.AddDynamic(&Hero, "Heal"));
    CHECK_OK(Delegate.AddDynamic(&Hero, "OnHit"));
    Delegate.Broadcast(10);
    CHECK((Seen == std::vector<float>{90} && Hero.Health == 90 && Delegate.Num() == 4 &&
           Delegate.IsBoundToObject(&Hero)));

    const TMulticastDelegate<void(float)> Copy = Delegate;
    CHECK((Identical(Copy, Delegate) && Delegate.Remove(Lambda) && !Delegate.Remove(Lambda) &&
           Delegate.RemoveDynamic(&Hero, "Heal")));
    CHECK((Delegate.RemoveAll(&Hero) == 2 && !Delegate.IsBound() && Copy.Num() == 4));
}

TEST_CASE("a binding by name is checked when it is made") {
    AHero Hero;
    UListener Listener;
    CHECK_ERROR(NotFound, "has no function \"Nope\"", Hero.OnDamaged.AddDynamic(&Hero, "Nope"));
    CHECK_ERROR(WrongType, "doesn't suit", Hero.OnDamaged.AddDynamic(&Hero, "OnRep_Team"));
    CHECK_ERROR(WrongObject, "null", Hero.OnDamaged.AddDynamic(nullptr, "Heal"));

    TMulticastDelegate<void(AHero*)> OnMet;
    CHECK_OK(OnMet.AddDynamic(&Listener, "Meet"));
    OnMet.Broadcast(&Hero);
    CHECK((Listener.Met == &Hero && Listener.Meetings == 2));
}

TEST_CASE("a binding doesn't keep its object, and ends with it") {
    CollectGarbage();
    AHero Hero;
    auto* const Listener = NewObject<AHero>();
    int Calls = 0;
    Hero.OnDamaged.AddUObject(Listener, &AHero::Hurt);
    Hero.OnDamaged.AddWeakLambda(Listener, [&](float /*Amount*/) { ++Calls; });
    Hero.OnDamaged.AddUObject(static_cast<AHero*>(nullptr), &AHero::Hurt);
    CHECK(CollectGarbage().Destroyed == 1);
    Hero.OnDamaged.Broadcast(1);
    CHECK((Calls == 0 && !Hero.OnDamaged.IsBound()));
}

TEST_CASE("a listener may unbind, bind, broadcast or destroy during a broadcast") {
    auto Delegate = std::make_unique<TMulticastDelegate<void(int)>>();
    auto Victim = std::make_unique<UProp>();
    std::string Heard;
    FDelegateHandle Own;
    FDelegateHandle Later;
    Own = Delegate->AddLambda([&, Text = std::string(40, 'a')](int /*Depth*/) {
        Delegate->Remove(Own);
        Delegate->Remove(Later);
        for (int I = 0; I < 20; ++I) Delegate->Remove(Delegate->AddLambda([](int) {}));
        Delegate->AddLambda([&](int /*Depth*/) { Heard += 'n'; });
        Victim.reset();
        Heard += Text[0];
    });
    Later = Delegate->AddLambda([&](int /*Depth*/) { Heard += 'x'; });
    Delegate->AddWeakLambda(Victim.get(), [&](int /*Depth*/) { Heard += 'y'; });
    Delegate->AddLambda([&, Text = std::string(40, 'b')](int Depth) {
        if (Depth == 1) Delegate->Broadcast(2);
        if (Depth == 2) Delegate.reset();
        Heard += Text[0];
    });
    Delegate->Broadcast(0);
    CHECK(Heard == "ab");
    Delegate->Broadcast(1);
    CHECK(Heard == "abbb");
}

TEST_CASE("a single delegate has one binding, and a result") {
    UListener Listener;
    int Count = 0;
    CHECK_ERROR(Empty, "not bound", Listener.Ask.Execute("a", Count));
    CHECK(!Listener.Ask.ExecuteIfBound("a", Count));
    Listener.Ask.BindLambda(
        [&](const std::string& /*Word*/, int& /*Count*/) { return Listener.Ask.Unbind(), std::string("once"); });
    CHECK((*Listener.Ask.Execute("a", Count) == "once" && !Listener.Ask.IsBound()));
    Listener.Ask.BindUObject(&Listener, &UListener::Echo);
    CHECK(*Listener.Ask.Execute("b", Count) == "b");
    CHECK_OK(Listener.Ask.BindDynamic(&Listener, "Echo"));
    CHECK((*Listener.Ask.Execute("c", Count) == "c" && Count == 2 && Listener.Ask.Num() == 1));

    TDelegate<int(std::unique_ptr<int>)> Sink;
    Sink.BindLambda([](std::unique_ptr<int> Owned) { return *Owned; });
    CHECK(*Sink.Execute(std::make_unique<int>(4)) == 4);
}

TEST_CASE("a delegate property is bound and called through reflection") {
    AHero Hero;
    UListener Listener;
    const FDelegateRef OnDamaged = *FDelegateRef::From(*FindValue(Hero, "OnDamaged"));
    CHECK_OK(OnDamaged.AddDynamic(&Hero, "Hurt"));
    CHECK_OK(OnDamaged.Broadcast(4));
    CHECK_ERROR(WrongType, "argument 1", OnDamaged.Broadcast("x"));
    CHECK((Hero.Health == 96 && OnDamaged.DynamicBindings()[0].Function->GetName() == "Hurt" &&
           OnDamaged.GetSignature().Parameters().size() == 1));

    const FDelegateRef Ask = *FDelegateRef::From(*FindValue(Listener, "Ask"));
    int Count = 0;
    CHECK_ERROR(Empty, "not bound", Ask.Broadcast("a", Count));
    CHECK_OK(Ask.AddDynamic(&Listener, "Echo"));
    CHECK((*Ask.Broadcast<std::string>("a", Count) == "a" && Count == 1));
    CHECK_ERROR(WrongType, "not a delegate", FDelegateRef::From(FValueRef(Count)));
}

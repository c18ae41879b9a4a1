#include <memory>

#include "support/hero.hpp"

namespace {

class UTalker : public UObject {
    GENERATED_BODY(UTalker, UObject)

public:
    UEVENT(std::string, Say, (const std::map<int, int>& Table, std::string Word = "hi", int* Count = nullptr) const,
           BlueprintNativeEvent) {
        return std::move(Word) + std::to_string(Table.size()) + (Count != nullptr ? "!" : "");
    }
    UEVENT(int, Say, (int Number), BlueprintNativeEvent) { return Number; }
    UEVENT(int, Take, (std::unique_ptr<int> Owned, int& Out), BlueprintNativeEvent) { return Out = *Owned; }
    UEVENT(std::string, Describe, (), BlueprintImplementableEvent, BlueprintCallable);
};

const UFunction* Event(std::string_view Name) { return APaladin::StaticClass()->FindFunction(Name); }

} // namespace

TEST_CASE("an event runs its implementation") {
    APaladin Hero;
    Hero.OnHit(5);
    Hero.OnSpawned();
    CHECK_OK(IDamageable::Execute_OnHit(static_cast<UObject*>(&Hero), 5.f));
    CHECK_OK(CallFunction(Hero, "OnHit", 5));
    CHECK((Hero.Health == 85 && Hero.CanJump() && !Hero.CanJump(9) && *CallFunction<bool>(Hero, "CanJump")));
    UProp Prop;
    CHECK_ERROR(WrongObject, "IDamageable::OnHit: can't be called on UProp", IDamageable::Execute_OnHit(&Prop, 1.f));

    UTalker Talker;
    int Out = 0;
    CHECK((Talker.Say({{1, 2}}) == "hi1" && Talker.Say({}, "yo", &Out) == "yo0!" && Talker.Say(4) == 4));
    CHECK((Talker.Take(std::make_unique<int>(3), Out) == 3 && Out == 3 && Talker.Describe().empty()));
}

TEST_CASE("a remote event that is not replicated runs here, if it is valid") {
    AHero Hero;
    Hero.ServerFire(1);
    Hero.ServerFire(7);
    int Slot = 9;
    CHECK_ERROR(Refused, "_Validate", InvokeImplementation(*Event("ServerFire"), FValueRef(Hero), {FValueRef(Slot)}));
    CHECK(ToString(Hero.Slots) == "[0, 1, 0, 0]");
}

TEST_CASE("a hook takes over an event for a class and its subclasses, until it goes") {
    AHero Hero;
    APaladin Paladin;
    CHECK(Paladin.CanJump(4));
    {
        const FEventHook Hook = *HookEvent(APaladin::StaticClass(), Event("CanJump"), [&](FEventCall& Call) {
            CHECK((&Call.GetObject() == &Paladin && &Call.GetEvent() == Event("CanJump")));
            *Call.GetResult().Set(*Call.GetArgument(0).Get<int>() == 3);
        });
        CHECK((!Paladin.CanJump(4) && Paladin.CanJump() && Hero.CanJump(4) &&
               !*CallFunction<bool>(Paladin, "CanJump", 4)));
        int Height = 4;
        CHECK(*InvokeImplementation(*Event("CanJump"), FValueRef(Paladin), {FValueRef(Height)})->Get<bool>());
    }
    CHECK(Paladin.CanJump(4));
    CHECK_ERROR(WrongType, "Heal is not a UEVENT", HookEvent(AHero::StaticClass(), Event("Heal"), [](FEventCall&) {}));
    CHECK_ERROR(WrongType, "UProp", HookEvent(UProp::StaticClass(), Event("OnHit"), [](FEventCall&) {}));
    CHECK_ERROR(NotFound, "null", HookEvent(AHero::StaticClass(), Event("Missing"), [](FEventCall&) {}));
}

TEST_CASE("hooks chain from the nearest class, and may remove themselves") {
    APaladin Paladin;
    std::string Order;
    FEventHook Once;
    const FEventHook Base = *HookAllEvents(AHero::StaticClass(), [&](FEventCall& Call) {
        Order += "base ";
        *Call.GetArgument(0).Set(1);
        Call.CallNext();
    });
    Once = *HookEvent(APaladin::StaticClass(), Event("OnHit"), [&](FEventCall& Call) {
        Once.Remove();
        Order += "own ";
        Call.CallNext();
    });
    static_cast<IDamageable&>(Paladin).OnHit(50);
    Paladin.OnHit(50);
    CHECK((Order == "own base base " && Paladin.Health == 98));
}

#include <set>
#include <unordered_set>

#include "support/hero.hpp"

static_assert(sizeof(TObjectPtr<AHero>) == sizeof(void*) && sizeof(TSubclassOf<AHero>) == sizeof(void*));

TEST_CASE_TEMPLATE("every pointer reads, compares and is a key", Pointer, TObjectPtr<AHero>, TWeakObjectPtr<AHero>,
                   TStrongObjectPtr<AHero>, TSoftObjectPtr<AHero>) {
    auto* const Paladin = NewObject<APaladin>(nullptr, "Pointee");
    AHero* const Hero = Paladin;
    Pointer Set = Paladin;
    const Pointer Null;
    CHECK((Set.Get() == Hero && Set == Hero && Set == Paladin && Hero == Set && Set != nullptr && Set != Null &&
           Set == Pointer(Hero)));
    CHECK((Set->Health == 100 && (*Set).Team == 0 && Set.IsValid() && !Null && !Null.IsValid() &&
           Cast<APaladin>(Set) == Paladin));
    CHECK((std::set<Pointer>{Set, Null, Set}.size() == 2 && std::unordered_set<Pointer>{Set, Null, Set}.size() == 2));
    CHECK((ToString(Set) == "\"Pointee\"" && Identical(Set, Pointer(Hero)) && !Identical(Set, Null) &&
           GetTypeHash(Set) == GetTypeHash(Pointer(Hero))));
    Set.Reset();
    CHECK(Set == nullptr);
    CollectGarbage();
}

TEST_CASE("pointers convert to those of a base") {
    APaladin Paladin;
    const TObjectPtr<APaladin> Plain = &Paladin;
    const TWeakObjectPtr<AHero> Weak = Plain;
    const TStrongObjectPtr<UObject> Strong = Weak;
    const TWeakObjectPtr<const IDamageable> Interface = Weak;
    const AHero* Raw = TObjectPtr<AHero>(Plain);
    CHECK((Strong.Get() == Raw && Interface->Armor() == 7));
}

TEST_CASE("a weak pointer never sees the next object in the same place") {
    const TWeakObjectPtr<UProp> Weak = NewObject<UProp>();
    const std::unordered_set<TWeakObjectPtr<UProp>> Keys{Weak};
    CollectGarbage();
    const TWeakObjectPtr<UProp> Next = NewObject<UProp>();
    CHECK((Weak.Get() == nullptr && Weak.IsStale() && Weak != Next && Keys.contains(Weak) &&
           !TWeakObjectPtr<UProp>().IsStale()));
}

TEST_CASE("a soft pointer is a path, whether or not its object is there") {
    const TSoftObjectPtr<UProp> Soft("Level.Crate");
    CHECK((Soft.Get() == nullptr && !Soft.IsNull()));
    auto* const Crate = NewObject<UProp>(NewObject<UObject>(nullptr, "Level"), "Crate");
    CHECK(Soft.Get() == Crate);
    CollectGarbage();
    CHECK((Soft.Get() == nullptr && Soft.GetPath() == "Level.Crate"));
    CHECK_ERROR(WrongType, "UProp*", FValueRef(Soft).Get<UProp*>());
}

TEST_CASE("class and interface pointers hold only what suits them") {
    const TSubclassOf<AHero> Class = TSubclassOf<APaladin>(APaladin::StaticClass());
    CHECK((Class == APaladin::StaticClass() && Class.GetDefaultObject() == GetDefault<APaladin>()));
    CHECK(TSubclassOf<AHero>(UProp::StaticClass()).Get() == nullptr);

    AHero Hero;
    UProp Prop;
    const TScriptInterface<IDamageable> Victim = static_cast<UObject*>(&Hero);
    CHECK((Victim.GetObject() == &Hero && Victim->Armor() == 7 && TScriptInterface<IDamageable>(&Prop) == nullptr));
}

// What happens around the edges of an object's life.
#include <chrono>
#include <memory>
#include <stdexcept>
#include <variant>

#include "support/hero.hpp"

namespace {

class UGun : public UObject {
    GENERATED_BODY(UGun, UObject)

public:
    UPROPERTY(UProp*, Ammo) = CreateDefaultSubobject<UProp>("Ammo");
};

struct FNarrow {
    GENERATED_USTRUCT_BODY(FNarrow)
    UPROPERTY(UProp*, First) = nullptr;
};

struct FBroad : FNarrow {
    GENERATED_USTRUCT_BODY(FBroad, FNarrow)
    UPROPERTY(UProp*, Second) = nullptr;
};

class URack : public UObject {
    GENERATED_BODY(URack, UObject)

public:
    UPROPERTY(UObject*, Selected) = nullptr;
    UPROPERTY(IDamageable*, Victim) = nullptr;
    UPROPERTY(UGun*, Instanced, Instanced) = nullptr;
    UPROPERTY(std::unique_ptr<UGun>, Owned);
    UPROPERTY(UProp*, Plain) = NewObject<UProp>(this, "Plain");
    UPROPERTY(TSoftObjectPtr<UProp>, Soft);
    UPROPERTY(std::shared_ptr<FNarrow>, AsNarrow);
    UPROPERTY(std::shared_ptr<FBroad>, AsBroad);
    UPROPERTY(std::shared_ptr<FNarrow>, AsNarrowAgain);
    UPROPERTY((std::map<TWeakObjectPtr<UProp>, UProp*>), ByWeakKey);
};

class UParting : public UObject {
    GENERATED_BODY(UParting, UObject)

public:
    TMulticastDelegate<void()> OnParting;
    ~UParting() override {
        OnParting.Broadcast();
        *ReplaceReferences(this, nullptr);
    }
};

class UPartingPawn : public UParting {
    GENERATED_BODY(UPartingPawn, UParting)

public:
    UPROPERTY(std::vector<UObject*>, Seen) { nullptr };
    void Forget() { Seen[0] = this; }
};

} // namespace

TEST_CASE("a struct that is shared as two types is traced as both") {
    URack Rack;
    Rack.AsNarrow = Rack.AsNarrowAgain = Rack.AsBroad = std::make_shared<FBroad>();
    const TWeakObjectPtr<UProp> Weak = Rack.AsBroad->Second = NewObject<UProp>();
    CollectGarbage();
    CHECK(Weak.IsValid());
}

TEST_CASE("a duplicate points at nothing that belongs to its source") {
    auto* const Rack = NewObject<URack>(nullptr, "Rack");
    Rack->Instanced = NewObject<UGun>();
    Rack->Owned = *NewUnique<UGun>();
    Rack->Soft = Rack->Plain;
    for (UGun* Gun : {Rack->Instanced, Rack->Owned.get()}) {
        Rack->Selected = Gun->Ammo;
        const URack* const Copy = DuplicateObject(Rack);
        const UGun* const Twin = Gun == Rack->Instanced ? Copy->Instanced : Copy->Owned.get();
        CHECK((Twin != Gun && Twin->Ammo->GetOuter() == Twin && Copy->Selected == Twin->Ammo));
        CHECK((Copy->GetName().starts_with("Rack_") && FindObject(Copy, "Plain") == Copy->Plain &&
               Copy->Soft.Get() == Copy->Plain));
    }
    CHECK((FindObject("Rack") == Rack && GetDefault<URack>()->Plain->IsTemplate() && !Rack->Plain->IsTemplate()));
    CollectGarbage();
}

TEST_CASE("a pointer left behind is never followed, whatever is there now") {
    CollectGarbage();
    URack Rack;
    UObject* const Gone = NewObject<UGun>();
    std::variant<AHero, UProp> Reused;
    Rack.Victim = &std::get<0>(Reused);
    Reused.emplace<1>();
    CollectGarbage();
    Rack.Selected = Gone;
    Rack.Plain->MarkAsGarbage();
    CHECK((CollectGarbage().Destroyed == 1 && Rack.Plain == nullptr));
}

TEST_CASE("an object that waits for its destructor is not valid") {
    CollectGarbage();
    UProp* Last = nullptr;
    for (int I = 0; I < 10; ++I) Last = NewObject<UProp>();
    CHECK((CollectGarbage(std::chrono::seconds(0)).Pending == 9 && !IsValid(Last) &&
           TWeakObjectPtr<UProp>(Last) == nullptr));
    CollectGarbage();
}

TEST_CASE("an entry goes with the garbage that its weak key points at") {
    URack Rack;
    CollectGarbage();
    auto* const Key = NewObject<UProp>();
    Rack.ByWeakKey = {{Key, NewObject<UProp>()}, {Rack.Plain, nullptr}};
    Key->MarkAsGarbage();
    CHECK((CollectGarbage().Destroyed == 2 && Rack.ByWeakKey.size() == 1));
}

TEST_CASE("a base's destructor doesn't reach what is gone of a user-owned object") {
    URack Rack;
    auto Pawn = *NewUnique<UPartingPawn>();
    Pawn->OnParting.AddUObject(Pawn.get(), &UPartingPawn::Forget);
    Rack.Selected = Pawn.get();
    Pawn.reset();
    CHECK(Rack.Selected == nullptr);
}

TEST_CASE("the lambda that a delegate lets go of may destroy the delegate") {
    auto Shared = std::make_shared<TDelegate<void()>>();
    TDelegate<void()>* const Delegate = Shared.get();
    const std::weak_ptr<TDelegate<void()>> Watch = Shared;
    Delegate->BindLambda([Kept = std::move(Shared)] {});
    Delegate->BindLambda([] {});
    CHECK(Watch.expired());
}

#ifdef __cpp_exceptions
namespace {
class UFails : public UObject {
    GENERATED_BODY(UFails, UObject)
    UPROPERTY(UGun*, Gun) = CreateDefaultSubobject<UGun>("Gun");
    UFails() { throw std::runtime_error("no"); }
};
} // namespace

TEST_CASE("a constructor that throws takes its subobjects' subobjects along") {
    CollectGarbage();
    CHECK_THROWS(NewObject<UFails>());
    CHECK_THROWS(GetDefault<UFails>());
    CHECK((ObjectsOfClass<UProp>().empty() && CollectGarbage().Destroyed == 4));
}

TEST_CASE("CallNext runs the same hook again after it threw") {
    const AHero Hero;
    const UFunction* const CanJump = Hero.GetClass()->FindFunction("CanJump");
    int Calls = 0;
    const FEventHook Inner = *HookEvent(Hero.GetClass(), CanJump, [&](FEventCall& /*Call*/) {
        if (++Calls == 1) throw std::runtime_error("no");
    });
    const FEventHook Outer = *HookEvent(Hero.GetClass(), CanJump, [](FEventCall& Call) {
        CHECK_THROWS(Call.CallNext());
        Call.CallNext();
    });
    CHECK((!Hero.CanJump(1) && Calls == 2));
}
#endif

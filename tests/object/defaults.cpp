#include <atomic>
#include <memory>
#include <set>

#include "support/hero.hpp"

namespace {

class UTuned : public UObject {
    GENERATED_BODY(UTuned, UObject)

public:
    static inline int Defaults = 0;
    UTuned() { Defaults += IsDefaultObject() && GetDefault<UTuned>() == this ? 1 : 0; }
    void PostInitProperties() override { SpeedAtInit = Speed; }

    UPROPERTY(int, Speed, Config) = 1;
    UPROPERTY(int, Armor) = 1;
    UPROPERTY(UProp*, Part, Config) = CreateDefaultSubobject<UProp>("Part");
    UPROPERTY(TMulticastDelegate<void()>, OnChanged);
    int SpeedAtInit = 0;
};

struct FSlot {
    GENERATED_USTRUCT_BODY(FSlot)
    UPROPERTY(UProp*, Item, Instanced) = nullptr;
    UPROPERTY(int, Cache, Transient) = 0;
};

class UKit : public UObject {
    GENERATED_BODY(UKit, UObject)

public:
    UKit() {
        OnUsed.AddLambda([this] { ++Uses; });
    }
    UFUNCTION(void, Use, ()) { Uses += 10; }

    UPROPERTY(UObject*, Alias) = nullptr;
    UPROPERTY(UProp*, Part) = CreateDefaultSubobject<UProp>("Part");
    UPROPERTY(std::vector<FSlot>, Slots);
    UPROPERTY((std::map<UObject*, std::unique_ptr<int>>), Notes);
    UPROPERTY(UKit*, Next) = nullptr;
    UPROPERTY(UObject*, Outside) = nullptr;
    UPROPERTY(TWeakObjectPtr<UObject>, Self);
    UPROPERTY(FValue, Any);
    UPROPERTY(std::unique_ptr<AHero>, Owned);
    UPROPERTY(int, Session, DuplicateTransient) = 0;
    UPROPERTY(TMulticastDelegate<void()>, OnUsed);
    int Uses = 0;
};

class UAtomic : public UObject {
    GENERATED_BODY(UAtomic, UObject)
    UPROPERTY(std::atomic<int>, Count) { 0 };
};

class ULink : public UObject {
    GENERATED_BODY(ULink, UObject)

public:
    UPROPERTY(ULink*, Next) = nullptr;
};

} // namespace

TEST_CASE("the default object is built once, and reaches new objects only through Config") {
    auto* const Default = GetMutableDefault<UTuned>();
    CHECK((UTuned::Defaults == 1 && Default == UTuned::StaticClass()->GetDefaultObject() &&
           Default->GetName() == "Default__UTuned"));
    Default->Speed = Default->Armor = Default->Part->Weight = 5;
    Default->MarkAsGarbage();
    CollectGarbage();
    const auto* Object = NewObject<UTuned>();
    CHECK((Object->Speed == 5 && Object->SpeedAtInit == 5 && Object->Armor == 1 && (*NewUnique<UTuned>())->Speed == 5));
    CHECK((Object->Part != Default->Part && Object->Part->GetOuter() == Object && Object->Part->Weight == 5 &&
           UTuned::Defaults == 1));
    Default->Speed = Default->Armor = Default->Part->Weight = 1;
}

TEST_CASE("what differs from the default is listed, and can be reset") {
    auto* const Object = NewObject<UTuned>();
    UProp* const Part = Object->Part;
    Object->OnChanged.AddLambda([] {});
    CHECK(GetChangedProperties(*Object).empty());
    Object->Armor = Part->Weight = 2;
    CHECK(NamesOf(GetChangedProperties(*Object)) == FNames{"Armor", "Part"});

    Object->Part = nullptr;
    for (const FProperty* Property : GetChangedProperties(*Object)) CHECK_OK(ResetToDefault(*Object, *Property));
    CHECK((Object->Armor == 1 && Object->Part == Part && Part->Weight == 1 && GetChangedProperties(*Object).empty()));
    CHECK_ERROR(WrongObject, "Weight", ResetToDefault(*Object, *UProp::StaticClass()->FindProperty("Weight")));
}

TEST_CASE("a duplicate has its own subobjects, and its references among them") {
    auto* const Kit = NewObject<UKit>(nullptr, "Kit");
    auto* const Instanced = NewObject<UProp>();
    Kit->Alias = Instanced;
    Kit->Part->Weight = 7;
    Kit->Slots = {{Instanced, 9}};
    Kit->Notes[Kit->Part] = std::make_unique<int>(3);
    Kit->Next = NewObject<UKit>(Kit, "Next");
    Kit->Next->Next = Kit;
    Kit->Outside = NewObject<UProp>();
    Kit->Self = Kit;
    Kit->Any = FValue(Kit->Part);
    Kit->Owned = *NewUnique<AHero>(APaladin::StaticClass());
    Kit->Owned->Health = 4;
    Kit->Session = 5;
    CHECK_OK(Kit->OnUsed.AddDynamic(Kit, "Use"));

    UKit* const Copy = DuplicateObject(Kit, nullptr, "Copy");
    REQUIRE(Copy != nullptr);
    CHECK((Copy->Part == FindObject("Copy.Part") && Copy->Part->Weight == 7 && *Copy->Notes.at(Copy->Part) == 3));
    CHECK((Copy->Slots[0].Item != Instanced && Copy->Slots[0].Item->GetOuter() == Copy &&
           Copy->Alias == Copy->Slots[0].Item));
    CHECK((Copy->Next == FindObject("Copy.Next") && Copy->Next->Next == Copy &&
           Copy->Next->Part->GetOuter() == Copy->Next));
    CHECK((Copy->Outside == Kit->Outside && Copy->Self == Copy && *Copy->Any.Get<UProp*>() == Copy->Part));
    CHECK(
        (Copy->Owned->IsA<APaladin>() && Copy->Owned->Health == 4 && Copy->Session == 0 && Copy->Slots[0].Cache == 0));
    Copy->OnUsed.Broadcast();
    CHECK((Copy->Uses == 11 && Kit->Uses == 0 && Kit->Notes.contains(Kit->Part)));
    CollectGarbage();
}

TEST_CASE("a duplicate that can't be made names the property, and leaves no object") {
    CHECK_ERROR(Unsupported, "UAtomic::Count", TryDuplicateObject(NewObject<UAtomic>(), nullptr));
    CHECK((ObjectsOfClass<UAtomic>().size() == 1 && DuplicateObject(static_cast<UAtomic*>(nullptr)) == nullptr));
}

TEST_CASE("a chain of a million is collected, and a long one duplicated, without recursion") {
    CollectGarbage();
    const TStrongObjectPtr<ULink> Head = NewObject<ULink>();
    ULink* Tail = Head.Get();
    for (int I = 1; I < 100000; ++I) Tail = Tail->Next = NewObject<ULink>(Tail);
    DuplicateObject(Head.Get());
    CHECK(FindReferenceChain(Tail).Links.size() == 100000);
    for (int I = 100000; I < 1000000; ++I) Tail = Tail->Next = NewObject<ULink>();
    CHECK(CollectGarbage().Destroyed == 100000);
    Head->Next = nullptr;
    CHECK(CollectGarbage().Destroyed == 999999);
}

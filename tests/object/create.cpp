#include <memory>
#include <stdexcept>

#include "support/hero.hpp"

namespace {

class UShape : public UObject {
    GENERATED_BODY(UShape, UObject)
    UCLASS(Abstract)
};

class UCircle : public UShape {
    GENERATED_BODY(UCircle, UShape)
    UCLASS(Within = "AHero")
    UCircle() = default;
};

class UOld : public UObject {
    GENERATED_BODY(UOld, UObject)
    UCLASS(Deprecated)
};

class USized : public UObject {
    GENERATED_BODY(USized, UObject)

public:
    USized(int InSize, std::unique_ptr<int> /*Owned*/) : Size(InSize), SeenPath(GetPathName()) {}
    int Size;
    std::string SeenPath;
};

class alignas(256) UHuge : public UObject {
    GENERATED_BODY(UHuge, UObject)

public:
    UPROPERTY(UObject* [1000], Others) {};
};

std::string Log;

class ULogged : public UObject {
    GENERATED_BODY(ULogged, UObject)

public:
    ULogged() { Log += "construct "; }
    ~ULogged() override { Log += "destruct "; }
    void PostInitProperties() override { Log += "init "; }
    void PostLoad() override { Log += "load "; }
    void BeginDestroy() override { Log += "begin "; }
};

class UComposite : public UObject {
    GENERATED_BODY(UComposite, UObject)

public:
    [[maybe_unused]] static inline bool bThrows = false;
    UPROPERTY(UProp*, Part) = CreateDefaultSubobject<UProp>("Part");
    bool bSkippedCollection = CollectGarbage().bSkipped;

    UComposite() {
#ifdef __cpp_exceptions
        if (bThrows) throw std::runtime_error("no");
#endif
    }
};

} // namespace

TEST_CASE("NewObject gives an outer, a name, flags and arguments, which the constructor sees") {
    auto* const Hero = NewObject<AHero>(nullptr, "Ann");
    auto* const Sized =
        NewObject<USized>(Hero, "Box", RF_Transient | RF_ClassDefaultObject, 3, std::make_unique<int>());
    CHECK((Sized->Size == 3 && Sized->SeenPath == "Ann.Box" && Sized->GetOuter() == Hero &&
           Sized->GetTypedOuter<IDamageable>() == Hero));
    CHECK((Sized->HasAnyFlags(RF_Transient) && !Sized->IsDefaultObject() && Sized->IsIn(Hero) && !Hero->IsIn(Sized)));
    CHECK((NewObject<UObject>()->GetName() == "UObject" && NewObject<UProp>()->GetFName().IsNone()));
    CHECK(NewObject<AHero>(TSubclassOf<AHero>(APaladin::StaticClass()))->GetClass() == APaladin::StaticClass());
    CHECK(NewObject<AHero>(Hero, APaladin::StaticClass(), "Squire")->GetPathName() == "Ann.Squire");
    CollectGarbage();
}

TEST_CASE("what can't be made says why") {
    AHero Hero;
    CHECK_ERROR(Unsupported, "UShape is Abstract", TryNewObject(UShape::StaticClass()));
    CHECK_ERROR(Unsupported, "is an interface", TryNewObject(IDamageable::StaticClass()));
    CHECK_ERROR(Unsupported, "no default constructor", TryNewObject(USized::StaticClass()));
    CHECK_ERROR(Unsupported, "UOld is Deprecated", TryNewObject(UOld::StaticClass()));
    CHECK_OK(TryNewObject(UOld::StaticClass(), nullptr, {}, RF_WasLoaded));
    CHECK_ERROR(WrongObject, "is Within AHero", TryNewObject(UCircle::StaticClass()));
    CHECK_ERROR(WrongType, "UProp is not a AHero", NewUnique<AHero>(UProp::StaticClass()));
    CHECK((NewObject(FindClass("Nothing")) == nullptr && NewObject<UCircle>() == nullptr &&
           NewObject<UCircle>(&Hero) != nullptr));
}

TEST_CASE("the hooks run in order") {
    CollectGarbage();
    Log.clear();
    DuplicateObject(NewObject<ULogged>());
    CollectGarbage();
    CHECK(Log == "construct init construct init load begin begin destruct destruct ");
    Log.clear();
    CHECK_OK(NewUnique<ULogged>());
    CHECK(Log == "construct init destruct ");
}

TEST_CASE("a path finds one object, or none") {
    CollectGarbage();
    auto* const World = NewObject<UProp>(nullptr, "World");
    auto* const Ann = NewObject<AHero>(World, "Ann v1.2");
    auto* const Unnamed = NewObject<APaladin>(Ann);
    auto* const Inner = NewObject<UProp>(Unnamed, "Inner");
    CHECK(Inner->GetPathName() == "World.Ann v1.2.APaladin.Inner");
    for (UObject* Object : std::initializer_list<UObject*>{World, Ann, Unnamed, Inner})
        CHECK(FindObject(Object->GetPathName()) == Object);
    CHECK((FindObject<IDamageable>(World, "Ann v1.2") == Ann && FindObject<AHero>("World") == nullptr &&
           FindObject("") == nullptr && FindObject("Inner") == nullptr));

    auto* const Second = NewObject<AHero>(nullptr, "World");
    CHECK((FindObject("World") == nullptr && FindObject<AHero>("World") == Second &&
           FindObject("World.Ann v1.2") == Ann));
    Second->MarkAsGarbage();
    CHECK(FindObject("World") == World);

    CHECK_OK(Inner->Rename("Moved", World));
    CHECK_ERROR(WrongObject, "inside itself", World->Rename("World", Ann));
    CHECK_OK(World->Rename("Earth"));
    CHECK((FindObject("Earth.Moved") == Inner && FindObject("World") == nullptr));
    CollectGarbage();
    CHECK(FindObject("Earth") == nullptr);
}

TEST_CASE("ObjectsOfClass lists collected and user-owned objects, and no defaults") {
    CollectGarbage();
    CHECK(GetDefault<UComposite>()->Part != nullptr);
    const UProp OnStack;
    NewObject<UProp>();
    NewObject<UProp>()->MarkAsGarbage();
    NewObject<APaladin>();
    CHECK((ObjectsOfClass<UProp>().size() == 2 && ObjectsOfClass<IDamageable>().size() == 1 &&
           ObjectsOfClass(APaladin::StaticClass()).size() == 1));
}

TEST_CASE("each instance has its own subobject, and a user-owned one takes it along") {
    auto* const Collected = NewObject<UComposite>(nullptr, "Whole");
    CHECK((Collected->bSkippedCollection && Collected->Part != GetDefault<UComposite>()->Part &&
           FindObject("Whole.Part") == Collected->Part));
    CHECK_ERROR(Unsupported, "keeps it", Collected->Part->Rename("Other"));

    auto Owned = std::make_unique<UComposite>();
    const TWeakObjectPtr<UProp> Part = Owned->Part;
    const TStrongObjectPtr<UProp> Guest = NewObject<UProp>(Owned.get(), "Guest");
    Owned.reset();
    CHECK((Part.IsStale() && Guest->GetOuter() == nullptr && FindObject("Guest") == Guest.Get()));
}

TEST_CASE("an object too large for a page is aligned, traced and collected") {
    auto* const Huge = NewObject<UHuge>();
    const TWeakObjectPtr<UHuge> Other = NewObject<UHuge>();
    Huge->Others[999] = Other.Get();
    Huge->AddToRoot();
    CollectGarbage();
    CHECK((reinterpret_cast<std::uintptr_t>(Huge) % 256 == 0 && Other.IsValid()));
    Other->MarkAsGarbage();
    CHECK((CollectGarbage().Destroyed == 1 && Huge->Others[999] == nullptr));
    Huge->RemoveFromRoot();
    CHECK(CollectGarbage().Destroyed == 1);
}

#ifdef __cpp_exceptions
TEST_CASE("a constructor that throws leaves nothing behind") {
    CollectGarbage();
    UComposite::bThrows = true;
    CHECK_THROWS(NewObject<UComposite>(nullptr, "Thrown"));
    CHECK_THROWS(static_cast<void>(NewUnique<UComposite>()));
    UComposite::bThrows = false;
    CHECK((ObjectsOfClass<UComposite>().empty() && ObjectsOfClass<UProp>().empty() && FindObject("Thrown") == nullptr));
    CHECK(CollectGarbage().Destroyed == 1);
}
#endif

#include "support/hero.hpp"

namespace {

struct FNative {
    virtual ~FNative() = default;
    double Padding[3]{};
};

class INamed {
    GENERATED_IINTERFACE_BODY(INamed)
};

class ITitled : public INamed {
    GENERATED_IINTERFACE_BODY(ITitled, INamed)
    UFUNCTION(virtual int, Rank, () const) = 0;
};

/// Its UObject is not at its start.
class UShifted : public FNative, public UProp, public ITitled, public FStats {
    GENERATED_BODY(UShifted, UProp, ITitled, FStats)

public:
    const UClass* ClassInConstructor = GetClass();
    UPROPERTY(int, Own) = 4;
    [[nodiscard]] int Rank() const override { return Own; }
};

struct FNoObject : ITitled {
    [[nodiscard]] int Rank() const override { return 0; }
};

template <int Level>
class TDeep;
template <>
class TDeep<0> : public UObject {
    GENERATED_BODY(TDeep, UObject)
};
template <int Level>
class TDeep : public TDeep<Level - 1> {
    GENERATED_BODY(TDeep, TDeep<Level - 1>)
};

class UBottom : public TDeep<19> {
    GENERATED_BODY(UBottom, TDeep<19>)
    UPROPERTY(int, Floor) = 6;
};

} // namespace

TEST_CASE("Cast goes up, down and across, and misses cleanly") {
    APaladin Paladin;
    UObject* Object = &Paladin;
    CHECK((Cast<AHero>(Object) == &Paladin && Cast<APaladin>(Object) == &Paladin && Cast<UProp>(Object) == nullptr));
    CHECK((Cast<IDamageable>(Object) == &Paladin && Cast<APaladin>(Cast<IDamageable>(Object)) == &Paladin &&
           Cast<INamed>(Object) == nullptr));
    CHECK((Cast<AHero>(static_cast<UObject*>(nullptr)) == nullptr &&
           Cast<AHero>(static_cast<IDamageable*>(nullptr)) == nullptr));
    CHECK((Object->IsA<IDamageable>() && Object->IsA(AHero::StaticClass()) && !Object->IsA(nullptr) &&
           !AHero().IsA<APaladin>()));
    CHECK(CastChecked<AHero>(TObjectPtr<UObject>(Object)) == &Paladin);
    static_assert(std::is_same_v<decltype(Cast<AHero>(static_cast<const UObject*>(Object))), const AHero*>);
}

TEST_CASE("an unreflected base in front changes no address") {
    UObject* Object = NewObject(UShifted::StaticClass());
    auto* const Shifted = static_cast<UShifted*>(Object);
    CHECK((Cast<UShifted>(Object) == Shifted && Cast<INamed>(Object) == Shifted &&
           Cast<UProp>(Cast<ITitled>(Object)) == Shifted));
    CHECK(Shifted->ClassInConstructor == UShifted::StaticClass());
    CHECK_OK(Object->GetClass()->FindProperty("Weight")->Set(*Object, 2));
    CHECK_OK(Object->GetClass()->FindProperty("Score")->Set(*Object, 3));
    CHECK_OK(Object->GetClass()->FindProperty("Own")->Set(*Object, 5));
    CHECK((ToString(*Shifted) == "(Weight=2, Score=3, Kills={}, Own=5)" && *CallFunction<int>(*Object, "Rank") == 5));

    const TStrongValue<INamed*> Root(Shifted);
    const TWeakObjectPtr<UShifted> Weak = Shifted;
    CollectGarbage();
    CHECK(Weak.Get() == Shifted);
}

TEST_CASE("an interface of something that is no object leads to none") {
    FNoObject Plain;
    ITitled* Titled = &Plain;
    CHECK((Cast<UObject>(Titled) == nullptr && *CallFunction<int>(*Titled, "Rank") == 0));
}

TEST_CASE("a hierarchy may be deeper than the quick test reaches") {
    UBottom Bottom;
    TDeep<17> Middle;
    UObject* Object = &Bottom;
    CHECK((Cast<TDeep<3>>(Object) == &Bottom && Cast<TDeep<15>>(Object) == &Bottom &&
           Cast<TDeep<18>>(Object) == &Bottom));
    CHECK((Cast<TDeep<18>>(static_cast<UObject*>(&Middle)) == nullptr && !Middle.IsA(UBottom::StaticClass())));
    const FProperty& Floor = *UBottom::StaticClass()->FindProperty("Floor");
    CHECK((*Floor.Get<int>(Bottom) == 6 && !Floor.Get<int>(Middle)));
}

#include <atomic>
#include <bit>
#include <memory>

#include "support/hero.hpp"

namespace declaring {

struct FPlain {
    GENERATED_USTRUCT_BODY(FPlain)
    USTRUCT(BlueprintType, Version = 3)
    UPROPERTY(int, A);
    UPROPERTY(char, B, Transient);
    UFUNCTION(constexpr int, Twice, () const) { return A * 2; }
};

struct FBare {
    int A;
    char B;
};

static_assert(std::is_aggregate_v<FPlain> && std::is_trivial_v<FPlain> && std::is_standard_layout_v<FPlain>);
static_assert(sizeof(FPlain) == sizeof(FBare) && FPlain{.A = 2, .B = 'b'}.Twice() == 4);
static_assert(std::is_same_v<APaladin::Super, AHero> && std::is_same_v<APaladin::ThisClass, APaladin>);
static_assert(sizeof(UProp) == sizeof(UObject) + sizeof(void*) && sizeof(UObject) <= 40);
static_assert(TypeSpecifiers<FPlain>.Has(spec::BlueprintType) && TypeSpecifiers<FPlain>.GetNumber(spec::Version) == 3);
static_assert(!TypeSpecifiers<APaladin>.Has(spec::Blueprintable));

#define STAT(Name)                 \
    UPROPERTY(int, Name##Min) = 0; \
    UPROPERTY(int, Name##Max) = 9;

struct FMixed {
    GENERATED_USTRUCT_BODY(FMixed)
    // clang-format off
    UPROPERTY(int, First); UPROPERTY(int, Second);
    // clang-format on
#ifdef NEVER_DEFINED
    UPROPERTY(int, Absent);
#endif
    int Unreflected = 0;
    UENUM(EInner, int, (), X, Y);
    struct FInner {
        GENERATED_USTRUCT_BODY(FInner)
        UPROPERTY(EInner, Which) = EInner::Y;
    };
    static int Gap() { return __LINE__; }

private:
    UPROPERTY(FInner, Secret);

protected:
    STAT(Speed)
};

/// Its members have the names of specifiers, and of the types that its functions take.
struct Config {};
struct FHiding {
    GENERATED_USTRUCT_BODY(FHiding)
    UPROPERTY(int, Category, Category = "Own", Transient) = 0;
    UPROPERTY(Config, Transient, SaveGame);
    UFUNCTION(int, Exec, (Config /*Settings*/), Exec) { return Category; }
};

struct FBits {
    GENERATED_USTRUCT_BODY(FBits)
    UPROPERTY(unsigned, Low) : 2 = 1;
    UPROPERTY(int, Signed) : 4 = -3;
    UPROPERTY(bool, bOn) : 1 = true;
    UPROPERTY(EMood, Mood) : 8 = EMood::Angry;
    UPROPERTY(int[2][3], Grid) {};
};

class UNever;

struct FTree {
    GENERATED_USTRUCT_BODY(FTree)
    UPROPERTY(std::vector<FTree>, Children);
    UPROPERTY(UNever*, Unknown) = nullptr;
    UFUNCTION(bool, Is, (const UNever& Other) const) { return Unknown == &Other; }
};

struct FAwkward {
    GENERATED_USTRUCT_BODY(FAwkward)
    explicit FAwkward(int InId) : Id(InId) {}
    UPROPERTY(const int, Id);
    UPROPERTY(std::atomic<int>, Count) { 0 };
};

struct FOwner {
    GENERATED_USTRUCT_BODY(FOwner)
    UPROPERTY(std::vector<std::unique_ptr<FOwner>>, Parts);
};

struct FLeft {
    GENERATED_USTRUCT_BODY(FLeft)
    UPROPERTY(int, Left) = 1;
};
struct FRight {
    GENERATED_USTRUCT_BODY(FRight)
    UPROPERTY(int, Right) = 2;
    UFUNCTION(int, GetRight, () const) { return Right; }
};
struct FBoth : FLeft, FRight {
    GENERATED_USTRUCT_BODY(FBoth, FLeft, FRight)
    UPROPERTY(int, Own) = 3;
};

struct FVector {
    union {
        float X;
        float Red;
    };
    float Y;
};

} // namespace declaring

UREFLECT_STRUCT(declaring::FVector, X, (Y, ClampMin = 0));
UREFLECT_ENUM(std::endian, little, big);

using namespace declaring;

TEST_CASE("members are listed as compiled, whatever stands between them") {
    const FNames Expected{"First", "Second", "Secret", "SpeedMin", "SpeedMax"};
    FNames Names;
    ForEachProperty<FMixed>([&](auto Property) { Names.push_back(Property.Name); });
    CHECK(Names == Expected);
    CHECK(NamesOf(FMixed::StaticStruct()->Properties()) == Expected);
    CHECK(*ExportText(FMixed{}, "Secret.Which") == "Y");
    CHECK(FindEnum("declaring::FMixed::EInner") == StaticEnum<FMixed::EInner>());
}

TEST_CASE("a member doesn't hide a specifier, nor a specifier a type") {
    const UStruct* Struct = StaticStruct<FHiding>();
    CHECK(Struct->FindProperty("Category")->GetMetaData("Category") == "Own");
    CHECK(Struct->FindProperty("Category")->Has(spec::Transient));
    CHECK(Struct->FindFunction("Exec")->Parameters()[0].GetType() == StaticType<Config>());
}

TEST_CASE("bit-fields keep their neighbours and their sign") {
    FBits Bits;
    const UStruct* Struct = StaticStruct<FBits>();
    CHECK(*Struct->FindProperty("Signed")->Get<int>(Bits) == -3);
    CHECK_OK(Struct->FindProperty("Signed")->Set(Bits, -8));
    CHECK_ERROR(OutOfRange, "FBits::Signed: 8 doesn't fit", Struct->FindProperty("Signed")->Set(Bits, 8));
    CHECK_ERROR(OutOfRange, "doesn't fit", Struct->FindProperty("Low")->Set(Bits, -1));
    CHECK_OK(Struct->FindProperty("Mood")->Set(Bits, EMood::Asleep));
    CHECK(ToString(Bits) == "(Low=1, Signed=-8, bOn=true, Mood=Asleep, Grid=[[0, 0, 0], [0, 0, 0]])");

    ForEachProperty(Bits, [](auto Property, auto& Value) {
        if constexpr (Property.Name == "Low") Value = 3;
    });
    GetProperty<"bOn">(Bits) = false;
    CHECK((Bits.Low == 3 && Bits.Signed == -8 && !Bits.bOn));

    const FProperty& Grid = *Struct->FindProperty("Grid");
    CHECK((Grid.GetArrayDim() == 2 && Grid.GetType().GetElementType()->GetExtent() == 3 &&
           Grid.GetSize() == sizeof(Bits.Grid)));
}

TEST_CASE("a struct may hold itself, and point at a class that is only declared") {
    FTree Tree;
    CHECK_OK(ImportText(Tree, "Children", "[(Children=[()]), ()]"));
    CHECK(Tree.Children[0].Children.size() == 1);
    CHECK(StaticStruct<FTree>()->FindProperty("Unknown")->GetType().GetKind() == ETypeKind::Opaque);
    CHECK(StaticStruct<FTree>()->FindFunction("Is")->Parameters()[0].GetType().GetName() == "declaring::UNever");
    CHECK(Identical(Tree, FTree(Tree)));
}

TEST_CASE("what a type can't do is an error at the call") {
    FAwkward Awkward(4);
    const UStruct* Struct = StaticStruct<FAwkward>();
    CHECK_ERROR(Unsupported, "no default constructor", FValue::Make(Struct));
    CHECK_ERROR(ReadOnly, "FAwkward::Id", Struct->FindProperty("Id")->Set(Awkward, 5));
    CHECK(*Struct->FindProperty("Id")->Get<int>(Awkward) == 4);
    CHECK_ERROR(Unsupported, "can't be copied", Struct->FindProperty("Count")->Get<FValue>(Awkward));
    CHECK_ERROR(Unsupported, "Count: std::atomic<int32>", ExportText(Awkward));
    CHECK(Struct->FindProperty("Count")->GetValueRef(Awkward)->As<std::atomic<int>>() == &Awkward.Count);

    FOwner Owner;
    CHECK_FALSE(StaticStruct<FOwner>()->CanCopy());
    CHECK_ERROR(Unsupported, "can't be copied", FValue::Make(FValueRef(Owner)));
    CHECK_OK(ImportText(Owner, "Parts", "[(Parts=[null]), null]"));
    CHECK(ToString(Owner) == "(Parts=[(Parts=[null]), null])");
}

TEST_CASE("every reflected base of a struct is found at its own address") {
    FBoth Both;
    CHECK(ToString(Both) == "(Left=1, Right=2, Own=3)");
    const FProperty* Right = StaticStruct<FBoth>()->FindProperty("Right");
    CHECK(Right == StaticStruct<FRight>()->FindProperty("Right"));
    CHECK_OK(Right->Set(Both, 5));
    CHECK(*CallFunction<int>(Both, "GetRight") == 5);
    CHECK(*StaticStruct<FLeft>()->FindProperty("Left")->Get<int>(Both) == 1);
    CHECK(NamesOf(GetDerivedTypes(StaticStruct<FRight>())) == FNames{"declaring::FBoth"});
}

TEST_CASE("someone else's types are reflected under the name as spelt") {
    CHECK(ToString(FVector{{1}, 2}) == "(X=1, Y=2)");
    CHECK(FindStruct("declaring::FVector")->FindProperty("Y")->GetNumber(spec::ClampMin) == 0);
    CHECK(FindEnum("std::endian")->FindByName("big")->GetValue() == static_cast<int>(std::endian::big));
    static_assert(EnumToString(std::endian::little) == "little");
}

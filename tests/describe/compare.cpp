#include <cmath>
#include <limits>

#include "support/every_kind.hpp"

namespace {

struct FPoint {
    GENERATED_USTRUCT_BODY(FPoint)
    UPROPERTY(int, X);
    UPROPERTY(EMood[2], Moods);
    UPROPERTY(std::optional<bool>, bMaybe);
};

constexpr FPoint Origin{0, {EMood::Calm, EMood::Angry}, true};
constexpr FPoint Other{0, {EMood::Calm, EMood::Asleep}, {}};
static_assert(Identical(Origin, Origin) && !Identical(Origin, Other) && Compare(Origin, Other) < 0);
static_assert(GetTypeHash(Origin) != GetTypeHash(Other) && !Identical(0.0, -0.0));
#if !defined(__clang__) || _GLIBCXX_RELEASE != 12 // Clang can't evaluate this release's std::string.
static_assert(ToString(Origin) == "(X=0, Moods=[Calm, Angry], bMaybe=true)");
#endif

struct FRing {
    GENERATED_USTRUCT_BODY(FRing)
    UPROPERTY(int, Id) = 0;
    UPROPERTY(std::shared_ptr<FRing>, Next);
};

struct FUncomparable {};

struct FComparable {
    std::string Text;
    bool operator==(const FComparable&) const = default;
};

} // namespace

TEST_CASE("templates and run-time types agree on every kind of value") {
    std::mt19937_64 Random(1);
    for (int Round = 0; Round < 300; ++Round) {
        FEveryKind A;
        FEveryKind B;
        std::mt19937_64 Twin = Random;
        Randomize(FValueRef(A), Random);
        Randomize(FValueRef(B), Twin);
        CHECK((Identical(A, B) && *Identical(FValueRef(A), FValueRef(B))));
        CHECK((GetTypeHash(A) == GetTypeHash(B) && GetTypeHash(FValueRef(A)) == GetTypeHash(FValueRef(B))));
        CHECK(ToString(A) == ToString(FValueRef(B)));

        const TRefRange<FProperty> Properties = FEveryKind::StaticStruct()->Properties();
        Randomize(*Properties[Random() % Properties.size()].GetValueRef(B), Random);
        const int Order = *FEveryKind::StaticStruct()->Compare(&A, &B);
        CHECK((Compare(A, B) == (Order <=> 0) && Compare(B, A) == (0 <=> Order)));
        CHECK(Identical(A, B) == (Order == 0));
        CHECK((ToString(A) == ToString(B)) == (Order == 0));
    }
}

TEST_CASE("reals are ordered totally") {
    const float NaN = std::numeric_limits<float>::quiet_NaN();
    CHECK((Identical(NaN, -NaN) && GetTypeHash(NaN) == GetTypeHash(-NaN)));
    CHECK((Compare(-0.0, 0.0) < 0 && Compare(-2.0, -1.0) < 0 && Compare(INFINITY, NaN) < 0));
}

TEST_CASE("the order in an unordered container doesn't matter") {
    std::unordered_map<int, std::string> A;
    std::unordered_map<int, std::string> B(1000);
    for (int I = 0; I < 50; ++I) A[I] = B[49 - I] = "x";
    CHECK((Identical(A, B) && Compare(A, B) == 0 && GetTypeHash(A) == GetTypeHash(B) && ToString(A) == ToString(B)));
    B[7] = "y";
    CHECK((!Identical(A, B) && Compare(A, B) < 0));
}

TEST_CASE("a cycle of shared pointers ends") {
    const auto A = std::make_shared<FRing>();
    const auto B = std::make_shared<FRing>();
    A->Next = A;
    B->Next = B;
    CHECK((Identical(A, B) && GetTypeHash(A) == GetTypeHash(B) && *Identical(FValueRef(A), FValueRef(B))));
    CHECK(ToString(A) == "(Id=0, Next=<cycle>)");
    CHECK_ERROR(Unsupported, "<cycle>", ExportText(*A));
    A->Next = B->Next = nullptr;
}

TEST_CASE("an opaque value is compared by its own operators, if it has them") {
    const std::string_view Left = "a";
    const std::string_view Right = "b";
    CHECK((Compare(Left, Right) < 0 && *Compare(FValueRef(Left), FValueRef(Right)) == -1));
    CHECK(
        (FValue(FComparable{"a"}) == FValue(FComparable{"a"}) && FValue(FComparable{"a"}) != FValue(FComparable{"b"})));
    const FUncomparable Nothing;
    CHECK_ERROR(Unsupported, "FUncomparable is opaque", Identical(FValueRef(Nothing), FValueRef(Nothing)));
    CHECK(ToString(Nothing) == "<opaque>");
}

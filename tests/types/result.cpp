#include <memory>

#include "support/check.hpp"

namespace {

TResult<std::string> Word(bool bFail) {
    if (bFail) return Fail(EError::NotFound, {"no word ", std::size_t{7}});
    return std::string(40, 'w');
}

TResult<int> Length(bool bFail) {
    UREFLECT_TRY(Word(bFail));
    return 40;
}

static_assert(std::is_constructible_v<bool, TResult<int>> && !std::is_constructible_v<bool, TResult<bool>>);
static_assert(!std::is_copy_constructible_v<TResult<std::unique_ptr<int>>> && sizeof(TResult<void>) == sizeof(void*));

} // namespace

TEST_CASE("a result holds a value or an error through every copy and assignment") {
    for (const bool bFirst : {false, true}) {
        for (const bool bSecond : {false, true}) {
            TResult<std::string> Result = Word(bFirst);
            const TResult<std::string> Copy = Result;
            Result = Word(bSecond);
            CHECK((Result.HasValue() != bSecond && Copy.HasValue() != bFirst));
            CHECK(Result.ValueOr("none").size() == (bSecond ? 4 : 40));
        }
    }
    CHECK_ERROR(NotFound, "no word 7", Length(true));
    CHECK(*Length(false) == 40);
}

TEST_CASE("names are interned, and ordered by their text") {
    const FName Name = std::string("Sword");
    CHECK((Name == FName("Sword") && Name != FName("sword") && Name == "Sword" &&
           Name.View().data() == FName("Sword").View().data()));
    CHECK((FName().IsNone() && FName("") == FName() && FName("a") < FName("b")));
    CHECK((FName::Find("Sword") == Name && FName::Find("never made").IsNone()));
    for (int I = 0; I < 2000; ++I)
        CHECK(FName(std::string(static_cast<std::size_t>(I % 40), 'x') + std::to_string(I))
                  .View()
                  .ends_with(std::to_string(I)));
}

TEST_CASE("the index of names tells apart names that differ in any one letter") {
    for (std::size_t Size = 1; Size < 50; ++Size) {
        const std::string Name(Size, 'a');
        CHECK(detail::FNameKey(Name) == detail::FNameKey(std::string(Size, 'a')));
        CHECK(detail::FNameKey(Name) != detail::FNameKey(Name + 'a'));
        for (std::size_t At = 0; At < Size; ++At)
            CHECK(detail::FNameKey(Name) != detail::FNameKey(std::string(Name).replace(At, 1, "b")));
    }
}

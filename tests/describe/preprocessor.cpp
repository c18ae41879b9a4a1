#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/repeat.hpp>

#include "support/check.hpp"

#define PLUS(Item) +(Item)
#define ONE(Z, Index, Data) 1
#define TEXT(...) UREFLECT_PP_TEXT(__VA_ARGS__)

TEST_CASE("EACH walks a list of any length, and skips what is empty") {
    CHECK((0 UREFLECT_PP_EACH(PLUS, )) == 0);
    CHECK((0 UREFLECT_PP_EACH(PLUS, 1, 2, )) == 3);
    CHECK((0 UREFLECT_PP_EACH(PLUS, BOOST_PP_ENUM(31, ONE, ))) == 31);
    CHECK((0 UREFLECT_PP_EACH(PLUS, BOOST_PP_ENUM(32, ONE, ), )) == 32);
    CHECK((0 UREFLECT_PP_EACH(PLUS, BOOST_PP_ENUM(33, ONE, ))) == 33);
    CHECK((0 UREFLECT_PP_EACH(PLUS, BOOST_PP_ENUM(65, ONE, ))) == 65);
    CHECK((0 UREFLECT_PP_EACH(PLUS, BOOST_PP_ENUM(200, ONE, ))) == 200);
}

TEST_CASE("UNWRAP takes off one pair of parentheses") {
    CHECK(std::string_view(TEXT(UREFLECT_PP_UNWRAP((a, b)))) == "a, b");
    CHECK(std::string_view(TEXT(UREFLECT_PP_UNWRAP(::a::b))) == "::a::b");
    CHECK(std::string_view(TEXT(UREFLECT_PP_UNWRAP(void (*)(int)))) == "void (*)(int)");
}

// Lists far past Boost.Preprocessor's 64.
#define TEN(Macro, Prefix)                                                                                \
    Macro(Prefix##0) Macro(Prefix##1) Macro(Prefix##2) Macro(Prefix##3) Macro(Prefix##4) Macro(Prefix##5) \
        Macro(Prefix##6) Macro(Prefix##7) Macro(Prefix##8) Macro(Prefix##9)
#define HUNDRED(Macro, Prefix) \
    TEN(Macro, Prefix##0)      \
    TEN(Macro, Prefix##1)      \
    TEN(Macro, Prefix##2)      \
    TEN(Macro, Prefix##3)      \
    TEN(Macro, Prefix##4)      \
    TEN(Macro, Prefix##5) TEN(Macro, Prefix##6) TEN(Macro, Prefix##7) TEN(Macro, Prefix##8) TEN(Macro, Prefix##9)
#define LISTED(Name) Name,
#define DECLARED(Name) int Name = 1;
#define REFLECTED(Name) UPROPERTY(int, Name) = 1;
#define KEYED(Name) Meta(#Name, "v"),

UENUM(EThousand, int, (), HUNDRED(LISTED, A) HUNDRED(LISTED, B) HUNDRED(LISTED, C) HUNDRED(LISTED, D) HUNDRED(LISTED, E) HUNDRED(LISTED, F) HUNDRED(LISTED, G) HUNDRED(LISTED, H) HUNDRED(LISTED, I) HUNDRED(LISTED, J));

struct FForeignHundred {
    HUNDRED(DECLARED, M)
};
UREFLECT_STRUCT(FForeignHundred, HUNDRED(LISTED, M));

struct FWide {
    GENERATED_USTRUCT_BODY(FWide)
    HUNDRED(REFLECTED, A)
    HUNDRED(REFLECTED, B) HUNDRED(REFLECTED, C) UPROPERTY(int, Last, HUNDRED(KEYED, K) SaveGame) = 1;
};

TEST_CASE("a thousand enumerators round-trip") {
    static_assert(EnumValues<EThousand>.size() == 1000);
    static_assert(EnumFromString<EThousand>("J99") == EThousand::J99);
    for (const EThousand Value : EnumValues<EThousand>) CHECK(EnumFromString<EThousand>(EnumToString(Value)) == Value);
    CHECK(StaticEnum<EThousand>()->FindByName("F50")->GetValue() == 550);
}

TEST_CASE("hundreds of members and specifiers are all listed") {
    static_assert(PropertyCount<FWide> == 301 && PropertyCount<FForeignHundred> == 100);
    int Sum = 0;
    ForEachProperty(FWide{}, [&](auto /*Property*/, int Value) { Sum += Value; });
    CHECK(Sum == 301);
    CHECK(StaticStruct<FWide>()->FindProperty("Last")->GetMetaData("K99") == "v");
    CHECK(FindStruct("FForeignHundred")->Properties()[99].GetName() == "M99");
}

#include "support/every_kind.hpp"

namespace {

struct FWhole {
    GENERATED_USTRUCT_BODY(FWhole)
    UPROPERTY(int, A) = 1;
    UPROPERTY(std::string, B) = std::string(40, 'b');
    UPROPERTY(char, C) = 'c';
    UPROPERTY(FStats, D);
};

struct FPartly {
    GENERATED_USTRUCT_BODY(FPartly)
    UPROPERTY(std::string, Seen);
    std::string Unseen;
    UPROPERTY(int, Last) = 0;
};

struct FCounted {
    GENERATED_USTRUCT_BODY(FCounted)
    static inline int Destroyed = 0;
    UPROPERTY(std::string, Text);
    ~FCounted() { ++Destroyed; }
};

struct alignas(128) FAligned {
    GENERATED_USTRUCT_BODY(FAligned)
    UPROPERTY(std::vector<FAligned>, Children);
    UPROPERTY(int, Id) = 0;
};

} // namespace

TEST_CASE("a struct is made, copied, moved and destroyed by name as C++ would") {
    FValue Made = *FValue::Make(FindStruct("FWhole"));
    CHECK_OK(ImportText(Made, "D", "(Score=2, Kills={orc: 3})"));
    const FValue Copy = Made;
    const FValue Moved = *FValue::Make(Made.Ref().AsTemporary());
    CHECK((Copy == Moved && Copy.As<FWhole>()->B.size() == 40 && Copy.As<FWhole>()->D.Kills.at("orc") == 3 &&
           Made.As<FWhole>()->B.empty()));

    const FPartly Partly{"seen", std::string(40, 'u'), 1};
    CHECK(FValue::Make(FValueRef(Partly))->As<FPartly>()->Unseen == Partly.Unseen);
    CHECK_OK(FValue::Make(FCounted::StaticStruct()));
    CHECK(FCounted::Destroyed == 1);
    CHECK_ERROR(NotFound, "null type", FValue::Make(FindStruct("FNoSuchStruct")));
}

TEST_CASE("an FValue owns its value, at its alignment") {
    FValue Value(FAligned{{FAligned{{}, 7}}, 1});
    CHECK(reinterpret_cast<std::uintptr_t>(Value.As<FAligned>()) % 128 == 0);
    CHECK_OK(Value.Ref().Set(*FindValue(Value, "Children[0]")));
    CHECK(ToString(Value) == "(Children=[], Id=7)");
    Value = FValue("text");
    CHECK((Value.As<int>() == nullptr && *Value.Get<FName>() == "text" && Value != FValue(1) && FValue() == FValue()));
    Value.Reset();
    CHECK((Value.IsEmpty() && Value.GetType() == nullptr));
    CHECK_ERROR(WrongType, "nothing", Value.Get<int>());
}

TEST_CASE_TEMPLATE("a sequence is edited by index", T, std::vector<int>, std::deque<int>, std::list<int>, TPile<int>) {
    T Items{};
    const FValueRef Ref(Items);
    CHECK_OK(Ref.Add(3));
    CHECK_OK(Ref.Insert(0, 1.0));
    CHECK_OK(Ref.Insert(1));
    CHECK_OK(Ref.Add(*Ref.Element(0)));
    CHECK_OK(Ref.Element(1)->Set(2));
    CHECK_OK(Ref.RemoveAt(0));
    CHECK_ERROR(OutOfRange, "index 4 is past the end", Ref.Insert(4, 0));
    CHECK_ERROR(OutOfRange, "which has 3", Ref.Element(3));
    CHECK_ERROR(OutOfRange, "index 3", Ref.RemoveAt(3));
    CHECK_ERROR(WrongType, "int32", Ref.Add("x"));
    CHECK_ERROR(ReadOnly, "const", Ref.AsReadOnly().Clear());
    CHECK_ERROR(ReadOnly, "const", Ref.AsReadOnly().Element(0)->Set(1));
    CHECK(ToString(Items) == "[2, 3, 1]");
    CHECK_OK(Ref.Clear());
    CHECK(Ref.Num() == 0);
}

TEST_CASE_TEMPLATE("a map is edited by key", T, std::map<std::string, int>, std::unordered_map<std::string, int>,
                   TLookup<std::string, int>) {
    T Items{};
    const FValueRef Ref(Items);
    CHECK_OK(Ref.Add("b", 1));
    CHECK_OK(Ref.Add("a"));
    CHECK_OK(Ref.Add("c", 3));
    CHECK_ERROR(Duplicate, "already has", Ref.Add("b", 9));
    CHECK_OK(Ref.Find("a")->Set(5));
    CHECK_OK(Ref.Remove("c"));
    CHECK_ERROR(NotFound, "no such key", Ref.Remove("c"));
    CHECK_ERROR(WrongType, "std::string", Ref.Find(1));
    CHECK_ERROR(WrongType, "no elements by index", Ref.Element(0));
    Ref.ForEach(
        [](const FValueRef& Key, const FValueRef& Element) { CHECK((Key.IsReadOnly() && !Element.IsReadOnly())); });
    CHECK(ToString(Items) == R"({"a": 5, "b": 1})");
}

TEST_CASE("holders are looked into, filled and emptied") {
    FEveryKind Value;
    const FValueRef Ref(Value);
    CHECK_ERROR(Empty, "is empty", Ref.Field("Unique")->Field("Score"));
    CHECK_OK(Ref.Field("Unique")->Insert(0));
    CHECK(Ref.Field("Unique")->Field("Score")->As<float>() == &Value.Unique->Score);
    CHECK_OK(Ref.Field("Choice")->Insert(2, "two"));
    CHECK((Ref.Field("Choice")->GetAlternative() == 2 &&
           *Ref.Field("Choice")->Dereference()->Get<std::string>() == "two"));
    CHECK_ERROR(Empty, "alternative 1", Ref.Field("Choice")->Element(1));
    CHECK_ERROR(OutOfRange, "index 3", Ref.Field("Choice")->Insert(3));
    CHECK_ERROR(Unsupported, "can't insert into int32[2][3]", Ref.Field("Grid")->Insert(0));

    CHECK_OK(Ref.Field("Switches")->Add(false));
    CHECK_OK(Ref.Field("Switches")->Element(0)->Set(true));
    CHECK((Value.Switches[0] && Ref.Field("Switches")->Element(0)->GetAddress() == nullptr));
    CHECK_OK(Ref.Field("Set")->Add(1));
    CHECK_ERROR(ReadOnly, "const", Ref.Field("Set")->Find(1)->Set(2));
    CHECK(ToString(*Ref.Field("Ticket")->ToStored()) == "#0");
}

TEST_CASE("a reference to nothing refuses everything") {
    const FValueRef Nothing;
    CHECK((!Nothing.IsValid() && Nothing.Num() == 0 && Nothing.As<int>() == nullptr && ToString(Nothing) == "null"));
    for (const TResult<void>& Done :
         {Nothing.Set(1), Nothing.Add(1), Nothing.Insert(0), Nothing.RemoveAt(0), Nothing.Remove(1), Nothing.Clear()})
        CHECK(!Done);
    CHECK((!Nothing.Field("A") && !Nothing.Element(0) && !Nothing.Find(1) && !Nothing.Dereference() &&
           !Nothing.Get<int>()));
}

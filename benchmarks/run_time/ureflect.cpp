#include <ureflect/ureflect.hpp>

#include "workloads.hpp"

using namespace ureflect;

namespace {

/// `FView` is all that the calls know of the object: a `UObject` for a class, and the struct itself for a struct.
template <class T, class FView, class FOwner>
void RunMembers(const std::string& Kind, const FOwner* Type) {
    if (!Type) Fail("the subject is not registered");

    const auto Floats = FindAll(FloatNames, [Type](std::string_view Name) { return Type->FindProperty(Name); });
    MeasureGet<T>(("get." + Kind).c_str(), Floats,
                  [](const FProperty* Property, FView& Object) { return *Property->Get<float>(Object); });
    MeasureSet<T>(("set." + Kind).c_str(), Floats, [](const FProperty* Property, FView& Object, float Value) {
        return Property->Set(Object, Value).HasValue();
    });
    MeasureSum<T>(("sum." + Kind).c_str(), [Type](FView& Object) {
        double Sum = 0;
        for (const FProperty& Property : Type->Properties()) {
            if (Property.GetType().IsNumber()) Sum += *Property.Get<double>(Object);
        }
        return Sum;
    });

    const auto Functions = FindAll(MethodNames, [Type](std::string_view Name) { return Type->FindFunction(Name); });
    MeasureCall<T>(("call." + Kind).c_str(), Functions,
                   [](const UFunction* Function, FView& Object, int Amount, float Scale) {
                       return *Function->Call<int>(Object, Amount, Scale);
                   });
    MeasureCall<T>(("call-by-name." + Kind).c_str(), MethodNames,
                   [](std::string_view Name, FView& Object, int Amount, float Scale) {
                       return *CallFunction<int>(Object, Name, Amount, Scale);
                   });
}

} // namespace

void RunWorkloads() {
    MeasureVisit([](FHero& Object) {
        double Sum = 0;
        ForEachProperty(Object, [&](auto, auto& Value) { Sum += Weigh(Value); });
        return Sum;
    });

    const UClass* Class = Hide(FindClass("AHero"));
    RunMembers<AHero, UObject>("class", Class);
    RunMembers<FHero, FHero>("struct", Hide(FindStruct("FHero")));

    const auto IsNamed = [](const auto* Found, std::string_view Name) { return Found && Found->GetName() == Name; };
    MeasureFind("find-type", ClassNames, [](std::string_view Name) { return FindClass(Name); }, IsNamed);
    MeasureFind(
        "find-property", PropertyNames, [Class](std::string_view Name) { return Class->FindProperty(Name); }, IsNamed);

    MeasureCasts<UObject>([](UObject* Object) { return Cast<ACastTarget>(Object); });

    MeasureEnumToString([](EStatus Value) { return EnumToString(Value); });
    MeasureEnumFromString([](std::string_view Name) { return EnumFromString<EStatus>(Name).value_or(NoStatus); });
}

#include "workloads.hpp"

namespace {

template <class T>
T Checked(const rttr::variant& Value) {
    if (!Value.is_type<T>()) Fail("the value's type");
    return Value.get_value<T>();
}

void RunEnums() {
    const rttr::enumeration Enum = rttr::type::get<EStatus>().get_enumeration();
    MeasureEnumToString([Enum](EStatus Value) {
        const rttr::string_view Name = Enum.value_to_name(Value);
        return std::string_view(Name.data(), Name.size());
    });
    MeasureEnumFromString([Enum](const std::string& Name) { return Checked<EStatus>(Enum.name_to_value(Name)); });
}

} // namespace

void RunWorkloads() {
    const rttr::type Type = rttr::type::get<FHero>();
    const auto FindProperty = [Type](const std::string& Name) { return Type.get_property(Name); };
    const auto FindMethod = [Type](const std::string& Name) { return Type.get_method(Name); };
    const auto IsNamed = [](const auto& Found, const std::string& Name) { return Found.get_name() == Name; };

    MeasureFind(
        "find-type", ClassNames, [](const std::string& Name) { return rttr::type::get_by_name(Name); }, IsNamed);
    MeasureFind("find-property", PropertyNames, FindProperty, IsNamed);

    const auto Floats = FindAll(FloatNames, FindProperty);
    MeasureGet<FHero>("get", Floats, [](const rttr::property& Property, FHero& Object) {
        return Checked<float>(Property.get_value(Object));
    });
    MeasureSet<FHero>("set", Floats, [](const rttr::property& Property, FHero& Object, float Value) {
        return Property.set_value(Object, Value);
    });
    MeasureSum<FHero>("sum", [Type, Int = rttr::type::get<int>(), Float = rttr::type::get<float>()](FHero& Object) {
        const rttr::instance Instance = Object;
        double Sum = 0;
        for (const rttr::property& Property : Type.get_properties()) {
            const rttr::type Kind = Property.get_type();
            if (Kind == Int) Sum += Property.get_value(Instance).get_value<int>();
            if (Kind == Float) Sum += Property.get_value(Instance).get_value<float>();
        }
        return Sum;
    });

    const auto Call = [](const rttr::method& Method, FHero& Object, int Amount, float Scale) {
        return Checked<int>(Method.invoke(Object, Amount, Scale));
    };
    MeasureCall<FHero>("call", FindAll(MethodNames, FindMethod), Call);
    MeasureCall<FHero>("call-by-name", MethodNames,
                       [&](const std::string& Name, FHero& Object, int Amount, float Scale) {
                           return Call(FindMethod(Name), Object, Amount, Scale);
                       });

    MeasureCasts<ARoot>([](ARoot* Object) { return rttr::rttr_cast<ACastTarget*>(Object); });
    RunEnums();
}

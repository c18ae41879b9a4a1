#include "workloads.hpp"

using namespace boost::describe;

void RunWorkloads() {
    MeasureVisit([](FHero& Object) {
        double Sum = 0;
        boost::mp11::mp_for_each<describe_members<FHero, mod_public>>(
            [&](auto Property) { Sum += Weigh(Object.*Property.pointer); });
        return Sum;
    });

    MeasureEnumToString([](EStatus Value) { return enum_to_string(Value, ""); });

    const auto FromString = [](auto Name) {
        EStatus Value;
        return enum_from_string(Name, Value) ? Value : NoStatus;
    };
    MeasureEnumFromString([FromString](const std::string& Name) { return FromString(std::string_view(Name)); });
    MeasureEnumFromString([FromString](const std::string& Name) { return FromString(Name.c_str()); });
}

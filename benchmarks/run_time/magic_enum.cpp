#define MAGIC_ENUM_ENABLE_HASH // Quicker than the default, which is a linear search.
#include <magic_enum/magic_enum.hpp>

#include "workloads.hpp"

void RunWorkloads() {
    MeasureEnumToString([](EStatus Value) { return magic_enum::enum_name(Value); });
    MeasureEnumFromString(
        [](std::string_view Name) { return magic_enum::enum_cast<EStatus>(Name).value_or(NoStatus); });
}

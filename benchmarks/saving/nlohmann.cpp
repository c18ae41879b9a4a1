#include <nlohmann/json.hpp>

#include "workloads.hpp"

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FVector, X, Y, Z)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FQuat, X, Y, Z, W)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FItem, Id, Count, Quality)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FEntity, Id, Name, Position, Rotation, Scale, Health, Level, Flags, bActive, Items,
                                   Weights)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FWorld, Entities)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FLedger, Scores, Places)

namespace {

struct FNlohmann {
    static std::string Save(const auto& Value) { return nlohmann::json(Value).dump(); }
    static void Load(const std::string& Text, auto& Value) { nlohmann::json::parse(Text).get_to(Value); }
};

} // namespace

int main(int Count, char** Arguments) { RunCommandLine<FNlohmann>(Count, Arguments); }

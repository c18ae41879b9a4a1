#include <ureflect/json.hpp>

#include "reflected.hpp"

namespace {

struct FJson {
    static std::string Save(const auto& Value) { return *ureflect::ToJson(Value); }
    static void Load(const std::string& Text, auto& Value) { *ureflect::FromJson(Text, Value); }
};

} // namespace

int main(int Count, char** Arguments) { RunReflected<FJson>(Count, Arguments); }

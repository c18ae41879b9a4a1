#include <fstream>

#include <ureflect/binary.hpp>

#include "reflected.hpp"

namespace {

struct FBinary {
    static std::vector<std::byte> Save(const auto& Value) { return *ureflect::SaveBinary(Value); }
    static void Load(const std::vector<std::byte>& Bytes, auto& Value) { *ureflect::LoadBinary(Bytes, Value); }
};

double StatusBytes(std::string_view Key) {
    std::ifstream Status("/proc/self/status");
    for (std::string Line; std::getline(Status, Line);) {
        if (Line.starts_with(Key)) return std::stod(Line.substr(Key.size())) * 1024;
    }
    return Require(false, "the resident size"), 0;
}

/// Prints the most that was resident during the load, and the file's size plus what stays resident after it.
template <class T>
void MeasureMemory(const char* Path) {
    T Value{};
    const double Before = StatusBytes("VmRSS:");
    *ureflect::LoadBinaryFile(Path, Value);
    malloc_trim(0);
    const double Result = StatusBytes("VmRSS:") - Before;
    std::printf("%f %f\n", StatusBytes("VmHWM:") - Before,
                Result + static_cast<double>(std::filesystem::file_size(Path)));
}

} // namespace

int main(int Count, char** Arguments) {
    Require(Count == 4, "the arguments");
    const std::string_view Workload = Arguments[1];
    if (Workload == "write.world") {
        *ureflect::SaveBinaryFile(Arguments[3], FMaker().World(std::stoul(Arguments[2])));
    } else if (Workload == "write.graph") {
        *ureflect::SaveBinaryFile(Arguments[3], MakeGraph(std::stoul(Arguments[2])));
    } else if (Workload.starts_with("memory.")) {
        Workload == "memory.world" ? MeasureMemory<FWorld>(Arguments[3]) : MeasureMemory<UNode*>(Arguments[3]);
    } else {
        RunReflected<FBinary>(Count, Arguments);
    }
}

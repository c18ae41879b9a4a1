#include <cstring>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/unordered_map.hpp>
#include <cereal/types/vector.hpp>

#include "workloads.hpp"

void serialize(auto& Archive, FVector& Value) { Archive(Value.X, Value.Y, Value.Z); }
void serialize(auto& Archive, FQuat& Value) { Archive(Value.X, Value.Y, Value.Z, Value.W); }
void serialize(auto& Archive, FItem& Value) { Archive(Value.Id, Value.Count, Value.Quality); }
void serialize(auto& Archive, FWorld& Value) { Archive(Value.Entities); }
void serialize(auto& Archive, FLedger& Value) { Archive(Value.Scores, Value.Places); }
void serialize(auto& Archive, FEntity& Value) {
    Archive(Value.Id, Value.Name, Value.Position, Value.Rotation, Value.Scale, Value.Health, Value.Level, Value.Flags,
            Value.bActive, Value.Items, Value.Weights);
}

namespace {

/// Reads the bytes where they are, where a string stream would copy them.
struct FView : std::streambuf {
    explicit FView(const std::string& Bytes) {
        char* const First = const_cast<char*>(Bytes.data());
        setg(First, First, First + Bytes.size());
    }
};

/// Faster than a string stream: cereal only ever calls `sputn`.
struct FAppender : std::streambuf {
    std::string Bytes;
    std::size_t Used = 0;

    std::streamsize xsputn(const char* From, std::streamsize Count) override {
        const auto Size = static_cast<std::size_t>(Count);
        if (Bytes.size() - Used < Size) Bytes.resize(Used + Size + std::clamp<std::size_t>(Used, 256, 16384));
        std::memcpy(Bytes.data() + Used, From, Size);
        return Used += Size, Count;
    }
};

struct FCereal {
    static std::string Save(const auto& Value) {
        FAppender Appender;
        std::ostream Stream(&Appender);
        cereal::BinaryOutputArchive{Stream}(Value);
        Appender.Bytes.resize(Appender.Used);
        return std::move(Appender.Bytes);
    }

    static void Load(const std::string& Bytes, auto& Value) {
        FView View(Bytes);
        std::istream Stream(&View);
        cereal::BinaryInputArchive{Stream}(Value);
    }
};

} // namespace

int main(int Count, char** Arguments) { RunCommandLine<FCereal>(Count, Arguments); }

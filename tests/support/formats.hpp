// Every format behind one interface, so that a test runs on each, and only one file compiles them.
#pragma once

#include <filesystem>

#include <ureflect/archive/options.hpp>

#include "check.hpp"

struct FFormat {
    std::string Name;
    TResult<std::string> (*SaveRef)(const FValueRef& Value, const FArchiveOptions& Options);
    TResult<void> (*LoadRef)(const std::string& Data, const FValueRef& Value, const FArchiveOptions& Options);
    TResult<void> (*SaveFile)(const std::filesystem::path& Path, const FValueRef& Value,
                              const FArchiveOptions& Options);
    TResult<void> (*LoadFile)(const std::filesystem::path& Path, const FValueRef& Value,
                              const FArchiveOptions& Options);

    TResult<std::string> Save(const auto& Value, const FArchiveOptions& Options = {}) const {
        return SaveRef(FValueRef(Value), Options);
    }
    TResult<void> Load(const std::string& Data, auto& Value, const FArchiveOptions& Options = {}) const {
        return LoadRef(Data, FValueRef(Value), Options);
    }

    /// Saves one and loads the other, with the same options.
    TResult<void> Carry(const auto& From, auto& To, const FArchiveOptions& Options = {}) const {
        const TResult<std::string> Data = Save(From, Options);
        return Data ? Load(*Data, To, Options) : Data.PassOn();
    }
};

extern const FFormat Binary;
extern const FFormat Json;

/// The rest of the test case runs once for each format.
inline const FFormat& EachFormat() {
    const FFormat* Chosen = &Binary;
    SUBCASE("binary") { Chosen = &Binary; }
    SUBCASE("JSON") { Chosen = &Json; }
    return *Chosen;
}

/// Binary data with its size and checksum made right again. Any other stays as it is.
std::string Resealed(std::string Data);

/// The data as if a program with another name for something had saved it. Both have one length.
inline std::string Renamed(std::string Data, std::string_view From, std::string_view To) {
    REQUIRE(From.size() == To.size());
    REQUIRE(Data.find(From) != std::string::npos);
    for (std::size_t At = 0; (At = Data.find(From, At)) != std::string::npos; At += To.size())
        Data.replace(At, From.size(), To);
    return Resealed(Data);
}

TResult<std::string> Described(const std::string& Data);

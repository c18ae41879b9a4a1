// XXH64, which is about as fast as memory with no special instructions, and which any language has a library for.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include <ureflect/object/raw.hpp>

namespace ureflect::saving {

inline std::uint64_t Checksum(std::string_view Bytes, std::uint64_t Seed) {
    constexpr std::uint64_t Primes[] = {0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x85EBCA77C2B2AE63,
                                        0x27D4EB2F165667C5};
    const auto Word = [](const char* From) { return raw::LoadAs<std::uint64_t>(From); };
    const auto Round = [&](std::uint64_t Lane, std::uint64_t Input) {
        return std::rotl(Lane + Input * Primes[1], 31) * Primes[0];
    };
    const char* At = Bytes.data();
    const char* const End = At + Bytes.size();
    std::uint64_t Hash = Seed + Primes[4];
    if (Bytes.size() >= 32) {
        std::uint64_t A = Seed + Primes[0] + Primes[1];
        std::uint64_t B = Seed + Primes[1];
        std::uint64_t C = Seed;
        std::uint64_t D = Seed - Primes[0];
        for (; End - At >= 32; At += 32) {
            A = Round(A, Word(At));
            B = Round(B, Word(At + 8));
            C = Round(C, Word(At + 16));
            D = Round(D, Word(At + 24));
        }
        Hash = std::rotl(A, 1) + std::rotl(B, 7) + std::rotl(C, 12) + std::rotl(D, 18);
        for (const std::uint64_t Lane : {A, B, C, D}) Hash = (Hash ^ Round(0, Lane)) * Primes[0] + Primes[3];
    }
    Hash += Bytes.size();
    for (; End - At >= 8; At += 8) Hash = std::rotl(Hash ^ Round(0, Word(At)), 27) * Primes[0] + Primes[3];
    for (; End - At >= 4; At += 4)
        Hash = std::rotl(Hash ^ raw::LoadAs<std::uint32_t>(At) * Primes[0], 23) * Primes[1] + Primes[2];
    for (; At != End; ++At) Hash = std::rotl(Hash ^ static_cast<unsigned char>(*At) * Primes[4], 11) * Primes[0];
    Hash = (Hash ^ Hash >> 33) * Primes[1];
    Hash = (Hash ^ Hash >> 29) * Primes[2];
    return Hash ^ Hash >> 32;
}

} // namespace ureflect::saving

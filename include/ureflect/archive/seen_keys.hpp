// Finds the keys that a record has twice, and the fields that it lacks.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>

#include <ureflect/describe/compiler.hpp>

namespace ureflect::saving {

/// The keys that a record has had. The usual record makes it allocate nothing.
class FSeenKeys {
public:
    /// False if the field was there already.
    UREFLECT_INLINE bool Add(std::size_t Index) {
        ++Fields;
        if (Index >= 64) [[unlikely]]
            return Others().Fields.insert(Index).second;
        const std::uint64_t Before = std::exchange(First, First | std::uint64_t{1} << Index);
        return Before != First;
    }

    /// The same for a key that is no field's.
    bool Add(std::string_view Key) { return Others().Keys.emplace(Key).second; }

    [[nodiscard]] bool Has(std::size_t Index) const {
        return Index < 64 ? (First >> Index & 1) != 0 : Rest != nullptr && Rest->Fields.contains(Index);
    }

    std::size_t Fields = 0;

private:
    struct FRest {
        std::unordered_set<std::size_t> Fields;
        std::set<std::string> Keys;
    };

    UREFLECT_NOINLINE FRest& Others() { return *(Rest != nullptr ? Rest : Rest = std::make_unique<FRest>()); }

    std::uint64_t First = 0;
    std::unique_ptr<FRest> Rest;
};

} // namespace ureflect::saving

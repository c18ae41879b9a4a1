// The options of a save or a load, in any format.
#pragma once

#include <functional>

#include <ureflect/object.hpp>

namespace ureflect {

/// One struct serves both directions, so that a save and its load can share it. Each reads the options that concern it.
struct FArchiveOptions {
    /// Saving: writes only what differs from the defaults.
    bool OnlyChanges = false;
    /// Both: takes only the `SaveGame` properties, each one whole unless its own type marks some.
    bool OnlySaveGame = false;
    /// Loading: drops the members, enumerators and classes that the program no longer has, in place of failing.
    bool SkipUnknown = false;
    /// Loading: a property that the data lacks keeps its value, in place of getting its default.
    bool KeepMissing = false;
    /// Saving text: one property a line. Unless it is set, files have that and strings don't.
    std::optional<bool> Pretty = std::nullopt;
    /// Saving: picks objects to be saved as their paths, as assets are.
    std::function<bool(const UObject& Object)> IsExternal = nullptr;
    /// Loading: finds the object with a saved path. Where it gives null, `FindObject` is tried.
    std::function<UObject*(std::string_view Path)> Resolve = nullptr;
    /// Loading: the outer of each new object whose own outer isn't in the data.
    UObject* Outer = nullptr;
    /// Both: how deep values may nest. Each struct, container and smart pointer is a level; a chain of object pointers
    /// is not.
    std::size_t MaxDepth = 512;
    /// Both: the size of the data.
    std::size_t MaxBytes = (std::size_t{1} << 31) - 1;
    /// Loading: the elements and objects that are made may take this many times the data's size plus 1 MiB.
    std::size_t MaxExpansion = 256;
};

} // namespace ureflect

// Layered INI files, which fill the Config properties of default objects.
#pragma once

#include <ureflect/config/store.hpp>

namespace ureflect {

/// Reads the files over those that are loaded already, and fills the default objects. Later files win, and a section is
/// a class's name. The last file is the user's: it needn't exist yet, and changes are saved to it. On an error nothing
/// has changed.
inline TResult<void> LoadConfig(const std::vector<std::filesystem::path>& Files, const FArchiveOptions& Options = {}) {
    return saving::FConfigStore::With([&](saving::FConfigStore& Store) { return Store.Load(Files, Options); });
}

/// Forgets every file, and takes back what they did to the default objects.
inline TResult<void> ResetConfig() {
    return saving::FConfigStore::With([](saving::FConfigStore& Store) { return Store.Reset(); });
}

/// Writes to the user's file the `Config` properties that have changed in `Object` since it was made or last saved. Its
/// class's default object then has them too. Comments, order and line ends stay as they are.
inline TResult<void> SaveConfig(const UObject& Object) {
    return saving::FConfigStore::With([&](saving::FConfigStore& Store) { return Store.Save(&Object); });
}

/// The same for every default object.
inline TResult<void> SaveConfig() {
    return saving::FConfigStore::With([](saving::FConfigStore& Store) { return Store.Save(nullptr); });
}

/// The value of a key in any section, through all the files. It is `EError::NotFound` if none has it.
template <raw::Readable T>
TResult<T> ReadConfig(std::string_view Section, std::string_view Key) {
    T Value{};
    UREFLECT_TRY(saving::FConfigStore::With(
        [&](const saving::FConfigStore& Store) { return Store.Read(Section, Key, FValueRef(Value)); }));
    return UREFLECT_MOVE(Value);
}

/// Sets a key in the user's file, and saves that.
template <class T>
    requires std::is_convertible_v<const T&, std::string_view> || raw::Readable<T>
TResult<void> WriteConfig(std::string_view Section, std::string_view Key, const T& Value) {
    if constexpr (std::is_convertible_v<const T&, std::string_view> && !std::is_same_v<T, std::string>) {
        return WriteConfig(Section, Key, std::string(std::string_view(Value)));
    } else {
        return saving::FConfigStore::With(
            [&](saving::FConfigStore& Store) { return Store.Write(Section, Key, raw::RefTo(Value)); });
    }
}

/// Removes a key from the user's file, so that the files below count again, and saves that.
inline TResult<void> RemoveConfig(std::string_view Section, std::string_view Key) {
    return saving::FConfigStore::With([&](saving::FConfigStore& Store) { return Store.Write(Section, Key, {}); });
}

} // namespace ureflect

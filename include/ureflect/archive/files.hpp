// Reads a whole file, and replaces one so that no failure can leave it half written.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include <ureflect/archive/fault.hpp>

namespace ureflect {
namespace saving {

class FDescriptor {
public:
    explicit FDescriptor(int InHandle) : Handle(InHandle) {}
    FDescriptor(const FDescriptor&) = delete;
    FDescriptor& operator=(const FDescriptor&) = delete;
    ~FDescriptor() {
        if (Handle >= 0) ::close(Handle);
    }

    int Handle;
};

UREFLECT_COLD inline FFailure FileError(const std::filesystem::path& Path, const char* Action, int Code = errno) {
    return Fail(Code == ENOENT ? EError::NotFound : EError::File,
                {Path.string(), ": can't ", Action, " it: ", std::generic_category().message(Code)});
}

inline bool WriteAll(int Handle, std::string_view Bytes) {
    while (!Bytes.empty()) {
        const ssize_t Count = ::write(Handle, Bytes.data(), Bytes.size());
        if (Count < 0 && errno != EINTR) return false;
        if (Count > 0) Bytes.remove_prefix(static_cast<std::size_t>(Count));
    }
    return true;
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
inline std::filesystem::path FollowLinks(std::filesystem::path Path) {
    std::error_code NoLink;
    for (int Hops = 0; Hops < 40; ++Hops) {
        const std::filesystem::path Next = std::filesystem::read_symlink(Path, NoLink);
        if (NoLink) break;
        Path = Path.parent_path() / Next;
    }
    return Path;
}

/// Puts the file's name before an error.
template <class T>
TResult<T> InFile(const std::filesystem::path& Path, TResult<T> Result) {
    if (!Result) return Result.PassOn().In({Path.string()});
    return Result;
}

} // namespace saving

/// All of a file. One that doesn't exist is `EError::NotFound`, and one past `MaxBytes` is refused unread.
inline TResult<std::string> ReadWholeFile(const std::filesystem::path& Path, const FArchiveOptions& Options = {}) {
    const saving::FDescriptor File(::open(Path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat Facts{};
    if (File.Handle < 0 || ::fstat(File.Handle, &Facts) != 0) return saving::FileError(Path, "read");
    std::string Bytes;
    // A pipe has no size, so the end is where a read gives nothing. The slack also spares a parser a copy.
    for (std::size_t Used = 0, Wanted = static_cast<std::size_t>(Facts.st_size); Wanted <= Options.MaxBytes;
         Wanted = Used) {
        if (Used == Bytes.size()) Bytes.resize(Wanted + Used + 4096);
        const ssize_t Count = ::read(File.Handle, Bytes.data() + Used, Bytes.size() - Used);
        if (Count < 0 && errno != EINTR) return saving::FileError(Path, "read");
        if (Count == 0) return Bytes.resize(Used), UREFLECT_MOVE(Bytes);
        if (Count > 0) Used += static_cast<std::size_t>(Count);
    }
    return saving::TooLarge(Options).In({Path.string()});
}

/// Writes a new file beside `Path`, flushes it to the disk, and renames it over `Path`. Whatever happens, the file is
/// whole: the old one or the new. It keeps its permissions, and a symbolic link stays one.
inline TResult<void> WriteWholeFile(const std::filesystem::path& Path, std::string_view Bytes) {
    using namespace saving;
    const std::filesystem::path Target = FollowLinks(Path);
    struct stat Old{};
    const bool bExists = ::stat(Target.c_str(), &Old) == 0;
    if (bExists ? ::access(Target.c_str(), W_OK) != 0 : errno != ENOENT) return FileError(Path, "write");
    if (bExists && !S_ISREG(Old.st_mode)) return Fail(EError::File, {Path.string(), ": is not a regular file"});

    static constinit std::atomic<std::size_t> Serial{0};
    std::filesystem::path Draft;
    FDescriptor File(-1);
    do {
        Draft = Target.parent_path() / (".saving-" + std::to_string(::getpid()) + "-" + std::to_string(++Serial));
        File.Handle = ::open(Draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, bExists ? 0600 : 0666);
    } while (File.Handle < 0 && errno == EEXIST);
    if (File.Handle < 0) return FileError(Path, "write");
    if (bExists) {
        // Not every user may give a file away, and not every file system has permissions.
        [[maybe_unused]] const bool bSameOwner = ::fchown(File.Handle, Old.st_uid, Old.st_gid) == 0;
        ::fchmod(File.Handle, Old.st_mode & 0777);
    }
    if (!WriteAll(File.Handle, Bytes) || ::fsync(File.Handle) != 0 || ::rename(Draft.c_str(), Target.c_str()) != 0) {
        const int Code = errno;
        ::unlink(Draft.c_str());
        return FileError(Path, "write", Code);
    }
    // The rename lasts only once the folder is flushed too. Some file systems have no such thing, and say EINVAL.
    const FDescriptor Folder(::open((Target.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
    if (Folder.Handle >= 0 && ::fsync(Folder.Handle) != 0 && errno != EINVAL) return FileError(Path, "flush");
    return {};
}

} // namespace ureflect

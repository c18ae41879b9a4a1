#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/folder.hpp"
#include "support/formats.hpp"

namespace fs = std::filesystem;

TEST_CASE("a file is replaced, and keeps its permissions and its links") {
    const FFormat& Format = EachFormat();
    const FFolder Folder;
    const fs::path File = Folder.Write("slot", "old");
    fs::permissions(File, fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
    fs::create_symlink("slot", Folder.Path / "latest");
    int Value = 5;
    CHECK_OK(Format.SaveFile(Folder.Path / "latest", FValueRef(Value), {}));
    Value = 0;
    CHECK_OK(Format.LoadFile(File, FValueRef(Value), {}));
    CHECK((Value == 5 && fs::is_symlink(Folder.Path / "latest") &&
           std::distance(fs::directory_iterator(Folder.Path), {}) == 2));
    CHECK(fs::status(File).permissions() == (fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read));
}

TEST_CASE("an error names the file") {
    const FFormat& Format = EachFormat();
    const FFolder Folder;
    int Value = 0;
    CHECK_ERROR(NotFound, "none: can't read it: No such file",
                Format.LoadFile(Folder.Path / "none", FValueRef(Value), {}));
    CHECK_ERROR(NotFound, "none/slot: can't write it",
                Format.SaveFile(Folder.Path / "none/slot", FValueRef(Value), {}));
    CHECK_ERROR(File, "Is a directory", Format.LoadFile(Folder.Path, FValueRef(Value), {}));
    CHECK_ERROR(File, "is not a regular file", Format.SaveFile(Folder.Path, FValueRef(Value), {}));
    CHECK_ERROR(LimitExceeded, "big: the data is larger than MaxBytes",
                Format.LoadFile(Folder.Write("big", "12345"), FValueRef(Value), {.MaxBytes = 4}));
    CHECK(MessageOf(Format.LoadFile(Folder.Write("empty", ""), FValueRef(Value), {}))
              .starts_with((Folder.Path / "empty").string() + ":"));
}

TEST_CASE("a write that fails, or is killed half way, leaves the old file whole") {
    const FFormat& Format = EachFormat();
    const FFolder Folder;
    const fs::path File = Folder.Write("slot", "old");
    const std::string Large(100000, 'a');
    // Past this limit the system kills a process or, if that is ignored, refuses the write as a full disk does.
    for (const bool bKilled : {false, true}) {
        const pid_t Child = fork();
        if (Child == 0) {
            const rlimit Size{5000, 5000};
            const rlimit NoCore{0, 0};
            setrlimit(RLIMIT_FSIZE, &Size);
            setrlimit(RLIMIT_CORE, &NoCore);
            static_cast<void>(std::signal(SIGXFSZ, bKilled ? SIG_DFL : SIG_IGN));
            _exit(MessageOf(Format.SaveFile(File, FValueRef(Large), {})).ends_with("can't write it: File too large")
                      ? 0
                      : 1);
        }
        int Status = -1;
        waitpid(Child, &Status, 0);
        CHECK((bKilled ? WIFSIGNALED(Status) && WTERMSIG(Status) == SIGXFSZ : Status == 0));
        CHECK(Contents(File) == "old");
        CHECK(std::distance(fs::directory_iterator(Folder.Path), {}) == (bKilled ? 2 : 1));
    }
}

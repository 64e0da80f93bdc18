#include "os/file_lock.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include <boost/test/unit_test.hpp>

#include "support/sandbox.hpp"

namespace {
bool is_old_linux = false;
}

// The linker sends winnow's calls here. Linux before 3.15 does not know F_OFD_SETLK, which is 37.
extern "C" int __real_fcntl(int descriptor, int command, void* argument);
extern "C" int __wrap_fcntl(int descriptor, int command, void* argument) {
    if (is_old_linux && command == 37) {
        errno = EINVAL;
        return -1;
    }
    return __real_fcntl(descriptor, command, argument);
}

namespace winnow::test {
namespace {

bool another_process_gets(const std::filesystem::path& path, std::uint32_t byte) {
    const pid_t child = ::fork();
    if (child == 0) {
        ::_exit(os::FileLock{path, byte, {}}.held() ? 0 : 1);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    return status == 0;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_lock_keeps_other_processes_out_on_old_and_new_linux) {
    const Folder folder;
    for (const bool is_old : {true, false}) {
        is_old_linux = is_old;
        {
            const os::FileLock lock{folder.path("lock"), 1, {}};
            BOOST_TEST(lock.held());
            BOOST_TEST(!another_process_gets(folder.path("lock"), 1));
            BOOST_TEST(another_process_gets(folder.path("lock"), 2));
        }
        BOOST_TEST(another_process_gets(folder.path("lock"), 1));
    }
}

}  // namespace winnow::test

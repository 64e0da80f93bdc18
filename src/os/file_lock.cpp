#include "os/file_lock.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <thread>

#ifndef F_OFD_SETLK
#define F_OFD_SETLK 37  // The same on every architecture. glibc names it from 2.20 on.
#endif

namespace winnow::os {
namespace {

bool set_lock(const Descriptor& file, std::uint32_t byte, short type) {
    struct flock range {};
    range.l_type = type;
    range.l_whence = SEEK_SET;
    range.l_start = byte;
    range.l_len = 1;
    // Linux before 3.15 has only the locks that belong to a process.
    return ::fcntl(file.number(), F_OFD_SETLK, &range) == 0 ||
           (errno == EINVAL && ::fcntl(file.number(), F_SETLK, &range) == 0);
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path, std::uint32_t byte, std::chrono::milliseconds patience)
    : byte_{byte} {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    Descriptor file{::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    // A blocking lock has no time limit, so poll.
    for (auto pause = 1ms; !set_lock(file, byte, F_WRLCK); pause = std::min(2 * pause, 20ms)) {
        if ((errno != EAGAIN && errno != EACCES) || std::chrono::steady_clock::now() >= deadline) {
            return;
        }
        std::this_thread::sleep_for(pause);
    }
    file_ = std::move(file);
}

FileLock::~FileLock() {
    if (file_) {
        set_lock(file_, byte_, F_UNLCK);  // Closing is not enough: a child forked meanwhile shares the lock.
    }
}

}  // namespace winnow::os

#include "os/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fmt/core.h>
#include <winnow/error.hpp>

namespace winnow::os {
namespace {

[[noreturn]] void cannot_read(const std::filesystem::path& path, std::string_view cause) {
    throw Error{fmt::format("cannot read '{}': {}", path.string(), cause)};
}

void check_size(const std::filesystem::path& path, std::size_t size, std::size_t limit) {
    if (size > limit) {
        cannot_read(path, fmt::format("it is larger than the limit of {} MiB", limit >> 20U));
    }
}

/// Writing past `ulimit -f` would end the process with SIGXFSZ.
bool may_write(std::size_t size) {
    rlimit limit{};
    return ::getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::close(number_);
    }
}

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
    const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file) {
        cannot_read(path, std::generic_category().message(errno));
    }
    return read_all(file.number(), path, limit);
}

std::string read_all(int descriptor, const std::filesystem::path& path, std::size_t limit) {
    struct stat status {};
    if (::fstat(descriptor, &status) != 0) {
        cannot_read(path, std::generic_category().message(errno));
    }
    const auto expected = static_cast<std::size_t>(status.st_size);
    check_size(path, expected, limit);

    std::string bytes(expected + 1, '\0');
    std::size_t size = 0;
    while (true) {
        if (size == bytes.size()) {
            bytes.resize(std::min(std::max<std::size_t>(2 * size, 65536), limit + 1));
        }
        const ssize_t count = ::read(descriptor, bytes.data() + size, bytes.size() - size);
        if (count == 0) {
            bytes.resize(size);
            return bytes;
        }
        if (count > 0) {
            size += static_cast<std::size_t>(count);
            check_size(path, size, limit);
        } else if (errno != EINTR) {
            cannot_read(path, std::generic_category().message(errno));
        }
    }
}

std::string stamp_of(const std::filesystem::path& path) {
    struct stat status {};
    ::stat(path.c_str(), &status);
    return fmt::format("{} {} {}", path.string(), status.st_size, status.st_mtime);
}

std::error_code why_not_writable(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return error;
    }
    std::string probe = folder / "winnow-XXXXXX";
    const Descriptor file{::mkostemp(probe.data(), O_CLOEXEC)};
    const bool is_written = file && write_all(file.number(), "\n");
    error.assign(is_written ? 0 : errno, std::generic_category());
    ::unlink(probe.c_str());
    return error;
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool replace_file(const std::filesystem::path& path, std::string_view bytes) {
    if (!may_write(bytes.size())) {
        return false;
    }
    std::string partial = path.string() + ".XXXXXX";
    Descriptor file{::mkostemp(partial.data(), O_CLOEXEC)};
    if (!file) {
        return false;
    }
    const bool written = write_all(file.number(), bytes);
    file = Descriptor{};  // NFS sends the data on close, which must precede the rename.
    if (written && ::rename(partial.c_str(), path.c_str()) == 0) {
        return true;
    }
    ::unlink(partial.c_str());
    return false;
}

}  // namespace winnow::os

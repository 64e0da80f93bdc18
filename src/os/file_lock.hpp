#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "os/files.hpp"

namespace winnow::os {

/// An exclusive lock on one byte of a file, against other threads and processes. It dies with its holder, and NFS
/// supports it. If it is not to be had within `patience`, or the file system has no locks, it is simply not held.
/// Before Linux 3.15 it holds against other processes alone, and ends with any of this process's locks on the file.
class FileLock {
public:
    FileLock() = default;
    FileLock(const std::filesystem::path& path, std::uint32_t byte, std::chrono::milliseconds patience);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    [[nodiscard]] bool held() const { return static_cast<bool>(file_); }

private:
    Descriptor file_;
    std::uint32_t byte_ = 0;
};

}  // namespace winnow::os

#pragma once

#include <nvrtc.h>

#include <atomic>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backends/cuda/own_headers.hpp"
#include "os/library.hpp"

namespace winnow::backend::cuda {

/// The process's NVRTC, and the toolkit headers that belong to it.
class Nvrtc {
public:
    struct Request {
        std::string text;
        std::string name;
        std::vector<std::string> options;
        std::vector<std::string> expressions;  // Of kernels and variables, to instantiate and lower.
    };

    struct Output {
        bool succeeded = false;
        std::string status;
        std::string log;
        std::string ptx;
        std::string cubin;                           // Empty for a virtual architecture.
        std::map<std::string, std::string> lowered;  // The symbol of each expression.
    };

    /// Throws an Error that says where it looked.
    static const Nvrtc& get();

    /// Throws a DriverError if the fault is the installation's and not the request's.
    [[nodiscard]] Output compile(const Request& request) const;

    [[nodiscard]] std::pair<int, int> version() const { return version_; }
    [[nodiscard]] std::string version_text() const;
    /// Tells apart patch releases too, and the headers and variables that it finds.
    [[nodiscard]] const std::string& identity() const { return identity_; }
    /// Ascending: 75, 80, ...
    [[nodiscard]] const std::vector<int>& architectures() const { return architectures_; }
    [[nodiscard]] const std::vector<std::filesystem::path>& include_folders() const { return include_folders_; }
    [[nodiscard]] const OwnHeaders& own_headers() const { return own_headers_; }

private:
    Nvrtc();

    template <class Function>
    Function* function(const char* name) const;
    void check(nvrtcResult status, std::string_view call) const;
    [[nodiscard]] Output compile_with(const Request& request, const OwnHeaders& headers) const;

    os::Library library_;
    std::pair<int, int> version_;
    std::string identity_;
    std::vector<int> architectures_;
    std::vector<std::filesystem::path> include_folders_;
    OwnHeaders own_headers_;
    mutable std::atomic<bool> has_compiled_{false};
};

}  // namespace winnow::backend::cuda

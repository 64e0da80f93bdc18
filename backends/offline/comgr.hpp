#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "os/library.hpp"

namespace winnow::backend::offline {

/// AMD's Code Object Manager, version 2 or 3: the Clang, LLVM and LLD behind ROCm's OpenCL driver.
class Comgr {
public:
    enum class Step : std::uint8_t { preprocess, compile, generate_code, link };

    struct Output {
        std::string status;  // Empty for a success.
        std::string log;
        std::string bytes;
    };

    /// Throws an Error that says where it looked, and what to install.
    Comgr();

    [[nodiscard]] std::string version() const;
    [[nodiscard]] std::filesystem::path path() const { return library_.path(); }
    /// "gfx900", "gfx90a", ...
    [[nodiscard]] std::vector<std::string> processors() const;

    /// `input` is OpenCL C for the first two steps, and then the output of the step before. It sets variables and
    /// releases nothing, so call it in a process that soon ends. Throws a DriverError for a wrong architecture.
    [[nodiscard]] Output run(Step step, std::string_view architecture, std::string_view input,
                             const std::vector<std::string>& flags) const;

private:
    /// To the library, each of its objects is a struct of one such number.
    using Handle = std::uint64_t;

    template <class... Arguments>
    int try_call(const char* function, Arguments... arguments) const;
    template <class... Arguments>
    void call(const char* function, Arguments... arguments) const;
    /// Calls a function whose last parameter is its result.
    template <class Result, class... Arguments>
    Result ask(const char* function, Arguments... arguments) const;

    [[nodiscard]] std::string describe(int status, std::string_view function) const;
    [[nodiscard]] std::string contents(Handle set, int kind) const;

    os::Library library_;
    std::size_t major_ = 0;
    std::size_t minor_ = 0;
};

}  // namespace winnow::backend::offline

#pragma once

#include <map>
#include <string>
#include <vector>

#include "os/library.hpp"

namespace winnow::backend::offline {

/// The library behind Intel's `ocloc` command, which runs the compiler of Intel's GPU driver.
class Ocloc {
public:
    /// The name by which a command line refers to the source.
    static constexpr const char* source_name = "program.cl";
    static constexpr const char* log_name = "stdout.log";

    struct Output {
        int status = 0;
        std::map<std::string, std::string> files;  // Those that the command would have written, and its log.
    };

    /// Throws an Error that says what to install.
    Ocloc();

    /// Runs a command line, given without its first word. A part of what it says may go to stdout instead.
    [[nodiscard]] Output run(std::vector<const char*> arguments, const std::string& source = {}) const;

    [[nodiscard]] std::string version() const;
    /// The names that `-device` takes: of products, and of their families.
    [[nodiscard]] std::vector<std::string> devices() const;
    /// The ids of the products that a name stands for, such as "12.55.8".
    [[nodiscard]] std::vector<std::string> ids_of(const std::string& device) const;

private:
    /// One output of a command line, which runs apart so that it prints nothing here.
    [[nodiscard]] std::string ask(const std::vector<const char*>& arguments, const char* output = log_name) const;

    os::Library library_;
};

}  // namespace winnow::backend::offline

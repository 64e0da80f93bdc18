#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "backends/backend.hpp"
#include "backends/opencl/vendors.hpp"

namespace winnow::backend::offline {

/// What the offline compilers share. They take the options and the prelude of the vendor's driver.
///
/// Vendors' compilers write diagnostics to stderr, leave files behind and crash, so each compile has a process and a
/// folder of its own.
class Compiler : public backend::Compiler {
public:
    [[nodiscard]] const CompilerInfo& info() const final { return info_; }
    [[nodiscard]] std::string environment() const final;
    [[nodiscard]] std::string prelude(Language language, const Options& options) const final;
    [[nodiscard]] std::unique_ptr<Module> compile(const Job& job, Compilation& result) final;
    [[nodiscard]] std::unique_ptr<Module> load(std::string binary) final;

protected:
    /// The vendor's libraries are loaded by now. `setup` is whatever else decides its output.
    ///
    /// The libraries take flags that are meant for other languages and tools, and ignore them. So a raw flag reaches
    /// them only if it is OpenCL's, or begins with one of `own_flags`.
    Compiler(const opencl::Vendor& vendor, std::vector<std::string_view> own_flags, std::string version,
             std::string_view setup);

    /// Runs in the process of one compile, whose output is the log. Gives the binary, or throws an Error whose message
    /// is the status.
    [[nodiscard]] virtual std::string run(std::string_view text, const std::vector<std::string>& flags) const = 0;

    static void write_log(std::string_view text);

private:
    [[nodiscard]] bool takes(std::string_view flag) const;

    opencl::Vendor vendor_;
    std::vector<std::string_view> own_flags_;
    CompilerInfo info_;
};

}  // namespace winnow::backend::offline

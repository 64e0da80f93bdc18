#include "wrapper/verdicts.hpp"

#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <unordered_map>

#include "foreign/opencl_log.hpp"
#include "log/deployment.hpp"
#include "log/reporter.hpp"
#include "os/exit.hpp"
#include "wrapper/counts_dropped.hpp"

namespace winnow::wrapper {
namespace {

using backend::opencl::EmbeddedHeaders;
using backend::opencl::ForeignBuild;

std::atomic<bool> has_refused;

/// Drivers reuse handles, and never say when one is gone. So a verdict is kept under what the driver tells of its
/// build.
class Memory {
public:
    std::optional<Verdict> find(const ForeignBuild& build) {
        const std::lock_guard lock{mutex_};
        const auto found = verdicts_.find(key_of(build));
        return found != verdicts_.end() ? std::optional{found->second} : std::nullopt;
    }

    void keep(const ForeignBuild& build, const Verdict& verdict) {
        constexpr std::size_t room = std::size_t{16} << 20U;
        const std::lock_guard lock{mutex_};
        if (size_ > room) {
            verdicts_.clear();
            size_ = 0;
        }
        size_ += sizeof verdict + verdict.log.size();
        verdicts_[key_of(build)] = verdict;
    }

private:
    static std::uint64_t key_of(const ForeignBuild& build) {
        std::uint64_t key = reinterpret_cast<std::uintptr_t>(build.device) + (build.status == CL_BUILD_SUCCESS ? 1 : 0);
        for (const std::string* part : {&build.source, &build.options, &build.log}) {
            key = XXH64(part->data(), part->size(), key);
        }
        return key;
    }

    std::mutex mutex_;
    std::unordered_map<std::uint64_t, Verdict> verdicts_;
    std::size_t size_ = 0;
};

/// A build that the driver failed is the application's to report: it may only have been trying something.
Verdict reach(const ForeignBuild& build, const EmbeddedHeaders& headers) {
    const Show show = log::deployed_show();
    const Log log = foreign::opencl_log(build, {}, headers, [&](const backend::Options& warnings) {
        const CountsDropped hidden;
        return build.check(warnings, headers);
    });
    const bool is_built = build.status == CL_BUILD_SUCCESS;
    Verdict verdict{log.text(is_built ? show : std::max(show, Show::warnings)), is_built && log.has_errors()};
    if (is_built) {
        log::report(log, build.vendor.id);
    }
    if (verdict.is_refused) {
        has_refused = true;
    }
    os::immortal<Memory>().keep(build, verdict);
    return verdict;
}

/// Says once why logs stay as they are. A driver's error is left for the application to meet.
void excuse(const std::exception& cause) noexcept {
    static std::atomic<bool> has_excused;
    if (dynamic_cast<const DriverError*>(&cause) == nullptr && !has_excused.exchange(true)) {
        std::fprintf(stderr, "winnow: warning: build logs are not filtered: %s\n", cause.what());
    }
}

std::optional<Verdict> if_ended(cl_program program, cl_device_id device, const auto& decide) noexcept {
    try {
        const ForeignBuild build{program, device};
        return build.has_ended() ? std::optional{decide(build)} : std::nullopt;
    } catch (const std::exception& cause) {
        excuse(cause);
        return std::nullopt;
    }
}

}  // namespace

std::optional<Verdict> judge(cl_program program, cl_device_id device, const EmbeddedHeaders& headers) noexcept {
    return if_ended(program, device, [&](const ForeignBuild& build) { return reach(build, headers); });
}

std::optional<Verdict> verdict_on(cl_program program, cl_device_id device) noexcept {
    return if_ended(program, device, [](const ForeignBuild& build) {
        std::optional<Verdict> known = os::immortal<Memory>().find(build);
        return known ? std::move(*known) : reach(build, {});
    });
}

bool has_refused_any() noexcept {
    return has_refused;
}

}  // namespace winnow::wrapper

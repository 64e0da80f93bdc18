#include "os/thread_stacks.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>

#include "os/library.hpp"

namespace winnow::os {
namespace {

bool address_space_is_free() {
    const auto is_unlimited = [](auto resource) {
        rlimit limit{};
        return ::getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
    };
    constexpr char never_overcommit = '2';
    return is_unlimited(RLIMIT_AS) && is_unlimited(RLIMIT_DATA) &&
           std::ifstream{"/proc/sys/vm/overcommit_memory"}.get() != never_overcommit;
}

/// Replaces the default size by `choose(size)`. Returns the old one, or 0 if it cannot.
std::size_t change_default_size(const auto& choose) {
    using Accessor = int (*)(pthread_attr_t*);
    const auto get = reinterpret_cast<Accessor>(Library::process().find("pthread_getattr_default_np"));
    const auto set = reinterpret_cast<Accessor>(Library::process().find("pthread_setattr_default_np"));
    std::size_t size = 0;
    if (pthread_attr_t attributes; get != nullptr && set != nullptr && get(&attributes) == 0) {
        ::pthread_attr_getstacksize(&attributes, &size);
        ::pthread_attr_setstacksize(&attributes, choose(size));
        set(&attributes);
        ::pthread_attr_destroy(&attributes);
    }
    return size;
}

}  // namespace

LargeThreadStacks::LargeThreadStacks(std::size_t size) {
    if (address_space_is_free()) {
        before_ = change_default_size([size](std::size_t now) { return std::max(now, size); });
    }
}

LargeThreadStacks::~LargeThreadStacks() {
    if (before_ != 0) {
        change_default_size([this](std::size_t /*now*/) { return before_; });
    }
}

}  // namespace winnow::os

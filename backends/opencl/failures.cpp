#include "backends/opencl/failures.hpp"

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "backends/opencl/pocl.hpp"

namespace winnow::backend::opencl {

Failures::Failures(const Vendor& vendor) : vendor_{vendor} {
    pending_.reserve(256);  // So that a launch allocates nothing.
}

void Failures::check_wait(cl_int status, std::string_view call) {
    if (!vendor_.reports_failures) {
        const std::lock_guard lock{mutex_};
        forget_ended();
        if (first_) {
            std::rethrow_exception(first_);
        }
    }
    check(status, call);
}

void Failures::add(Command command) {
    const std::lock_guard lock{mutex_};
    if (pending_.size() == pending_.capacity()) {
        forget_ended();
        pending_.reserve(2 * pending_.size());
    }
    pending_.push_back(std::move(command));
}

void Failures::forget_ended() {
    for (Command& command : pending_) {
        if (command.event.get() == nullptr) {
            continue;  // An earlier call got this far, and then threw.
        }
        const cl_int status = query<CL_EVENT_COMMAND_EXECUTION_STATUS>(command.event, "clGetEventInfo");
        if (status < 0 && !first_) {
            first_ = std::make_exception_ptr(DriverError{describe(command, status), status});
        }
        if (status <= CL_COMPLETE) {
            command.event = {};
        }
    }
    std::erase_if(pending_, [](const Command& command) { return command.event.get() == nullptr; });
}

std::string Failures::describe(const Command& command, cl_int status) const {
    // PoCL 7.1 gives -1 for any failure, and does not mean CL_DEVICE_NOT_FOUND.
    const bool is_pocl_kernel = vendor_.compiles_at_launch && command.name && status == -1;
    return fmt::format("{} failed on the device with {}, so later results are void until the process ends{}",
                       command.name ? *command.name : command.call, status == -1 ? "status -1" : status_text(status),
                       is_pocl_kernel ? ": " + pocl_launch_advice() : "");
}

}  // namespace winnow::backend::opencl

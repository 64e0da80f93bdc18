// Launches, one at a time and recorded.

#include <deque>
#include <set>

#include <fmt/core.h>
#include <winnow/detail/access.hpp>
#include <winnow/error.hpp>
#include <winnow/queue.hpp>

#include "runtime/allocation.hpp"
#include "runtime/arguments.hpp"
#include "runtime/printing.hpp"
#include "runtime/ranges.hpp"

namespace winnow {
namespace runtime {
namespace {

[[noreturn, gnu::cold]] void refuse_device(const KernelState& kernel, const DeviceState& device) {
    throw Error{fmt::format("kernel '{}' was built for {}, and cannot run on {}: build its program there too",
                            kernel.signature.name, kernel.device.info().id, device.info().id)};
}

const KernelState& state_for(const Kernel& kernel, const DeviceState& device) {
    const KernelState& state = *detail::Access::state(kernel);
    if (&state.device != &device) {
        refuse_device(state, device);
    }
    return state;
}

}  // namespace

class RecordingState {
public:
    explicit RecordingState(DeviceState& device) : device_{device} {}

    void add(const Kernel& handle, const Range& range, std::span<const detail::Argument> arguments) {
        const KernelState& kernel = state_for(handle, device_);
        const BoundArguments bound{kernel, arguments};
        const Range checked = checked_range(kernel, range);
        if (is_empty(checked)) {
            return;
        }
        const std::lock_guard lock{mutex_};
        std::vector<backend::Value>& values = values_.emplace_back(bound.values().begin(), bound.values().end());
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i].passing == backend::Passing::value) {
                values[i].bytes =
                    scalars_.emplace_back(static_cast<const char*>(values[i].bytes), values[i].region.size).data();
            } else if (arguments[i].form == detail::Argument::Form::buffer) {
                buffers_.insert(arguments[i].part->allocation);
            }
        }
        kernels_.push_back(handle);
        launches_.push_back({kernel.kernel.get(), checked, values});
        may_print_ |= kernel.may_print;
        graph_.reset();
    }

    void replay(QueueState& queue) {
        if (&queue.device() != &device_) {
            throw Error{fmt::format("a recording for {} cannot be replayed on {}", device_.info().id,
                                    queue.device().info().id)};
        }
        const std::lock_guard lock{mutex_};
        for (const std::shared_ptr<Allocation>& buffer : buffers_) {
            if (buffer->is_mapped) {
                throw Error{
                    "cannot replay a recording while one of its buffers is mapped: let go of the Mapping first"};
            }
            buffer->use_on(queue);
        }
        if (may_print_) {
            flush_before_printing_kernel();
        }
        if (!graph_ && !launches_.empty()) {
            graph_.reset(device_.backend().make_graph(launches_).release());
        }
        if (graph_) {
            return graph_->launch(queue.stream());
        }
        for (const backend::Launch& launch : launches_) {
            queue.stream().launch(launch);
        }
    }

private:
    DeviceState& device_;
    std::mutex mutex_;

    // What the launches refer to. A deque never moves its items.
    std::vector<Kernel> kernels_;
    std::set<std::shared_ptr<Allocation>> buffers_;
    std::deque<std::string> scalars_;
    std::deque<std::vector<backend::Value>> values_;

    std::vector<backend::Launch> launches_;
    bool may_print_ = false;
    os::Owned<backend::Graph> graph_;
};

}  // namespace runtime

void Queue::submit(const Kernel& kernel, const Range& range, std::span<const detail::Argument> arguments) const {
    const os::DriverUse driver;
    runtime::QueueState& queue = *state_;
    const runtime::KernelState& state = runtime::state_for(kernel, queue.device());
    const runtime::BoundArguments bound{state, arguments};
    const backend::Launch launch{state.kernel.get(), runtime::checked_range(state, range), bound.values()};
    if (runtime::is_empty(range)) {
        return;
    }
    for (const detail::Argument& argument : arguments) {
        if (argument.form == detail::Argument::Form::buffer) {
            argument.part->allocation->use_on(queue);
        }
    }
    if (state.may_print) {
        runtime::flush_before_printing_kernel();
    }
    queue.stream().launch(launch);
}

void Queue::replay(const Recording& recording) const {
    const os::DriverUse driver;
    detail::Access::state(recording)->replay(*state_);
}

Recording::Recording(const Device& device)
    : state_{std::make_shared<runtime::RecordingState>(*detail::Access::state(device))} {}

void Recording::add(const Kernel& kernel, const Range& range, std::span<const detail::Argument> arguments) {
    state_->add(kernel, range, arguments);
}

}  // namespace winnow

// Queue's allocations, and all that moves data.

#include <algorithm>
#include <cstring>
#include <numeric>

#include <fmt/core.h>
#include <winnow/error.hpp>
#include <winnow/queue.hpp>

#include "runtime/allocation.hpp"
#include "runtime/printing.hpp"

namespace winnow {
namespace runtime {
namespace {

using detail::Part;

constexpr std::size_t staging_size = std::size_t{32} << 20U;

void check_usable(const Part& part, const DeviceState* device, std::string_view role) {
    if (const char* cause = why_unusable(part, device)) {
        throw Error{fmt::format("cannot use {}: {}", role, cause)};
    }
}

void check_sizes(std::string_view verb, std::size_t from, std::size_t to, std::size_t element_size) {
    if (from != to) {
        throw Error{
            fmt::format("cannot {} {} elements into {}: both sides must be equally long, and view(first, count) gives "
                        "a part of a buffer",
                        verb, from / element_size, to / element_size)};
    }
}

backend::Region use(const Part& part, QueueState& queue) {
    part.allocation->use_on(queue);
    return part.allocation->region(part);
}

void write_now(QueueState& queue, const void* from, const Part& to) {
    queue.stream().write(from, use(to, queue));
    queue.finish();
}

void read_now(QueueState& queue, const Part& from, void* to) {
    queue.stream().read_soon(use(from, queue), to);
    queue.finish();
}

/// Devices share no context, so it goes through the host.
void copy_between_devices(QueueState& queue, const Part& from, const Part& to) {
    const bool is_inward = &to.allocation->device() == &queue.device();
    Allocation& foreign = is_inward ? *from.allocation : *to.allocation;
    foreign.finish_users();
    QueueState other{foreign.device(), foreign.device().backend().make_stream(false)};
    std::vector<std::byte> staging(std::min(from.size, staging_size));
    for (std::size_t done = 0; done < from.size; done += staging.size()) {
        const std::size_t size = std::min(staging.size(), from.size - done);
        read_now(is_inward ? other : queue, from.slice(done, size, 1), staging.data());
        write_now(is_inward ? queue : other, staging.data(), to.slice(done, size, 1));
    }
}

/// The shortest start of `element` that gives all of it when repeated, so that a zero of any type is one byte.
std::span<const std::byte> period_of(std::span<const std::byte> element) {
    std::size_t size = 1;
    while (element.size() % size != 0 ||
           std::memcmp(element.data(), element.data() + size, element.size() - size) != 0) {
        ++size;
    }
    return element.first(size);
}

/// Writes one period in pieces that the driver can fill with, and then doubles what is there.
void fill_by_doubling(backend::Stream& stream, const backend::Region& region, std::span<const std::byte> period) {
    const std::size_t piece = std::gcd(period.size(), sizeof(std::uint32_t));
    for (std::size_t at = 0; at < period.size(); at += piece) {
        stream.fill(region.part(at, piece), period.subspan(at, piece));
    }
    for (std::size_t done = period.size(); done < region.size; done *= 2) {
        const std::size_t size = std::min(done, region.size - done);
        stream.copy(region.part(0, size), region.part(done, size));
    }
}

/// The driver's mapping, or a copy where it has none.
class Mapped {
public:
    Mapped(std::shared_ptr<QueueState> queue, Part part) : queue_{std::move(queue)}, part_{std::move(part)} {
        address_ = queue_->stream().map(use(part_, *queue_));
        if (address_ == nullptr) {
            copy_.reset(::operator new(part_.size, alignment));
            read_now(*queue_, part_, address_ = copy_.get());
        }
        part_.allocation->is_mapped = true;
    }
    Mapped(const Mapped&) = delete;
    Mapped& operator=(const Mapped&) = delete;

    ~Mapped() {
        try {
            if (copy_) {
                queue_->stream().write(address_, use(part_, *queue_));
            } else {
                queue_->stream().unmap(use(part_, *queue_), address_);
            }
            queue_->stream().finish();
        } catch (const Error&) {
            queue_->defer(std::current_exception());
        }
        part_.allocation->is_mapped = false;
    }

    [[nodiscard]] void* address() const { return address_; }

private:
    static constexpr std::align_val_t alignment{view_alignment};
    struct Free {
        void operator()(void* bytes) const { ::operator delete(bytes, alignment); }
    };

    std::shared_ptr<QueueState> queue_;
    Part part_;
    std::unique_ptr<void, Free> copy_;
    void* address_ = nullptr;
};

void end_mapping(const Mapped* mapped) {
    const os::DriverUse driver{std::nothrow};
    if (os::may_wait()) {
        delete mapped;
    } else {
        os::postpone([mapped] { delete mapped; });
    }
}

}  // namespace
}  // namespace runtime

detail::Part Queue::allocate_bytes(std::size_t count, std::size_t element_size) const {
    const os::DriverUse driver;
    const std::size_t size = runtime::size_in_bytes(count, element_size);
    runtime::DeviceState& device = state_->device();
    runtime::Block block = size != 0 ? device.pool().take(size, state_->stream()) : runtime::Block{};
    const bool is_pooled = size != 0 && runtime::pooling_is_on();
    return {std::make_shared<runtime::Allocation>(device, std::move(block), size, is_pooled), 0, size};
}

detail::Part Queue::allocate_pinned_bytes(std::size_t count, std::size_t element_size) const {
    const os::DriverUse driver;
    const std::size_t size = runtime::size_in_bytes(count, element_size);
    runtime::Block block{nullptr, size, {}};
    if (size != 0) {
        block.memory.reset(state_->device().backend().allocate_pinned(size).release());
    }
    return {std::make_shared<runtime::Allocation>(state_->device(), std::move(block), size, false), 0, size};
}

void Queue::upload_bytes(std::span<const std::byte> host, const detail::Part& to, std::size_t element_size) const {
    const os::DriverUse driver;
    runtime::check_usable(to, &state_->device(), "the buffer of an upload");
    runtime::check_sizes("upload", host.size(), to.size, element_size);
    if (!host.empty()) {
        runtime::write_now(*state_, host.data(), to);
    }
}

void Queue::download_bytes(const detail::Part& from, std::span<std::byte> host, std::size_t element_size) const {
    const os::DriverUse driver;
    runtime::check_usable(from, &state_->device(), "the buffer of a download");
    runtime::check_sizes("download", from.size, host.size(), element_size);
    if (!host.empty()) {
        runtime::read_now(*state_, from, host.data());
    }
}

void Queue::copy_bytes(const detail::Part& from, const detail::Part& to, std::size_t element_size) const {
    const os::DriverUse driver;
    runtime::QueueState& queue = *state_;
    const auto is_here = [&](const detail::Part& part) {
        return part.allocation && &part.allocation->device() == &queue.device();
    };
    const bool has_pinned_side = from.host_address() != nullptr || to.host_address() != nullptr;
    const bool may_cross = !has_pinned_side && (is_here(from) || is_here(to));
    runtime::check_usable(from, may_cross ? nullptr : &queue.device(), "the source of a copy");
    runtime::check_usable(to, may_cross ? nullptr : &queue.device(), "the target of a copy");
    runtime::check_sizes("copy", from.size, to.size, element_size);
    if (from.size == 0) {
        return;
    }
    if (from.allocation == to.allocation && from.offset < to.offset + to.size && to.offset < from.offset + from.size) {
        throw Error{"cannot copy between views that overlap: go through another buffer"};
    }
    if (!is_here(from) || !is_here(to)) {
        return runtime::copy_between_devices(queue, from, to);
    }
    const backend::Region source = runtime::use(from, queue);
    const backend::Region target = runtime::use(to, queue);
    if (const void* host = from.host_address()) {
        queue.stream().write(host, target);
    } else if (to.host_address() != nullptr) {
        queue.stream().read(source, to.host_address());
    } else {
        queue.stream().copy(source, target);
    }
}

void Queue::fill_bytes(const detail::Part& part, std::span<const std::byte> element) const {
    const os::DriverUse driver;
    runtime::check_usable(part, &state_->device(), "the buffer of a fill");
    if (part.size == 0) {
        return;
    }
    const backend::Region region = runtime::use(part, *state_);
    const std::span<const std::byte> period = runtime::period_of(element);
    // Some drivers store one pattern at a time, so the widest that fits is the fastest.
    for (std::size_t size = state_->device().backend().max_fill_pattern(); size >= period.size(); size /= 2) {
        if (size % period.size() == 0 && region.offset % size == 0 && region.size % size == 0) {
            std::vector<std::byte> pattern(size);
            for (std::size_t i = 0; i < size; ++i) {
                pattern[i] = period[i % period.size()];
            }
            return state_->stream().fill(region, pattern);
        }
    }
    runtime::fill_by_doubling(state_->stream(), region, period);
}

std::shared_ptr<void> Queue::map_bytes(const detail::Part& part) const {
    const os::DriverUse driver;
    runtime::check_usable(part, &state_->device(), "the buffer of a map");
    if (part.size == 0) {
        return nullptr;
    }
    const std::shared_ptr<runtime::Mapped> mapped{new runtime::Mapped{state_.pointer(), part}, runtime::end_mapping};
    runtime::flush_after_wait();
    return {mapped, mapped->address()};
}

}  // namespace winnow

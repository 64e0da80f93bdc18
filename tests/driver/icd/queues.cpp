// Buffers, queues and events.

#include <algorithm>
#include <map>

#include "objects.hpp"

namespace {

/// For each queue, how many of the commands so far are known to come before some point.
using Past = std::map<cl_command_queue, std::size_t>;

struct Use {
    cl_command_queue queue;
    std::span<std::byte> object;
};

/// Every command on a buffer, in the order of the calls.
std::vector<Use> uses;
Past finished;

void merge(Past& into, const Past& other) {
    for (const auto& [queue, count] : other) {
        into[queue] = std::max(into[queue], count);
    }
}

}  // namespace

struct _cl_command_queue : winnow::icd::Counted {
    explicit _cl_command_queue(cl_context owner) : Counted{"queue"}, context{owner} {}

    cl_context context;
    Past past;
};

struct _cl_event : winnow::icd::Counted {
    explicit _cl_event(Past before) : Counted{"event"}, past{std::move(before)} {}

    Past past;
    cl_ulong time = winnow::icd::record().calls;
    cl_int status = winnow::icd::script().silent_failure;
};

namespace winnow::icd {
namespace {

cl_mem create_buffer(cl_context context, cl_mem_flags /*flags*/, size_t size, void* /*host*/, cl_int* status) {
    return create("clCreateBuffer", status, [&](cl_int& result) -> cl_mem {
        if (size == 0 || size > script().memory - record().memory_used) {
            result = size == 0 || size > script().memory ? CL_INVALID_BUFFER_SIZE : CL_MEM_OBJECT_ALLOCATION_FAILURE;
            return nullptr;
        }
        record().memory_used += size;
        auto* buffer = new _cl_mem;
        buffer->context = context;
        buffer->storage.reset(new std::vector<std::byte>(size), [](const auto* bytes) {
            record().memory_used -= bytes->size();
            delete bytes;
        });
        buffer->bytes = *buffer->storage;
        return buffer;
    });
}

cl_mem create_part(cl_mem whole, cl_mem_flags /*flags*/, cl_buffer_create_type /*type*/, const void* info,
                   cl_int* status) {
    return create("clCreateSubBuffer", status, [&](cl_int&) {
        const auto& region = *static_cast<const cl_buffer_region*>(info);
        auto* part = new _cl_mem;
        part->context = whole->context;
        part->storage = whole->storage;
        part->bytes = whole->bytes.subspan(region.origin, region.size);
        return part;
    });
}

cl_int get_buffer_info(cl_mem buffer, cl_mem_info name, size_t capacity, void* value, size_t* size) {
    return perform("clGetMemObjectInfo", [&] {
        const Reply reply{capacity, value, size};
        switch (name) {
            case CL_MEM_SIZE: return reply.plain(buffer->bytes.size());
            case CL_MEM_OFFSET: return reply.plain(size_t{0});
            case CL_MEM_ASSOCIATED_MEMOBJECT: return reply.plain(cl_mem{});
            default: return CL_INVALID_VALUE;
        }
    });
}

void note_use(cl_command_queue queue, cl_mem buffer) {
    merge(queue->past, finished);
    for (std::size_t i = 0; i < uses.size(); ++i) {
        const auto& [other, object] = uses[i];
        const bool overlaps = std::to_address(object.begin()) < std::to_address(buffer->bytes.end()) &&
                              std::to_address(buffer->bytes.begin()) < std::to_address(object.end());
        record().conflicts += overlaps && queue->past[other] <= i ? 1U : 0U;
    }
    uses.push_back({queue, buffer->bytes});
    queue->past[queue] = uses.size();
}

/// Runs a command on a buffer, or on none, and makes its event if one is wanted.
template <class Body>
cl_int enqueue(const char* call, cl_command_queue queue, cl_mem buffer, cl_event* event, const Body& body) {
    return perform(call, [&] {
        if (buffer != nullptr && buffer->context != queue->context) {
            return CL_INVALID_CONTEXT;
        }
        if (buffer != nullptr) {
            note_use(queue, buffer);
        }
        if (script().silent_failure == 0) {
            body();
        }
        if (event != nullptr) {
            *event = new _cl_event{queue->past};
        }
        return CL_SUCCESS;
    });
}

void add_transfers(cl_icd_dispatch& table) {
    table.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem to, cl_bool, size_t offset, size_t size,
                                    const void* from, cl_uint, const cl_event*, cl_event* event) {
        return enqueue("clEnqueueWriteBuffer", queue, to, event, [&] { std::memcpy(&to->bytes[offset], from, size); });
    };
    table.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem from, cl_bool, size_t offset, size_t size, void* to,
                                   cl_uint, const cl_event*, cl_event* event) {
        return enqueue("clEnqueueReadBuffer", queue, from, event, [&] { std::memcpy(to, &from->bytes[offset], size); });
    };
    table.clEnqueueCopyBuffer = [](cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                                   size_t size, cl_uint, const cl_event*, cl_event* event) {
        note_use(queue, to);
        return enqueue("clEnqueueCopyBuffer", queue, from, event,
                       [&] { std::memcpy(&to->bytes[to_offset], &from->bytes[from_offset], size); });
    };
    table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem to, const void* pattern, size_t pattern_size,
                                   size_t offset, size_t size, cl_uint, const cl_event*, cl_event* event) {
        return enqueue("clEnqueueFillBuffer", queue, to, event, [&] {
            for (size_t done = 0; done < size; done += pattern_size) {
                std::memcpy(&to->bytes[offset + done], pattern, pattern_size);
            }
        });
    };
    table.clEnqueueMapBuffer = [](cl_command_queue, cl_mem buffer, cl_bool, cl_map_flags, size_t offset, size_t,
                                  cl_uint, const cl_event*, cl_event*, cl_int* status) -> void* {
        return create("clEnqueueMapBuffer", status, [&](cl_int&) { return &buffer->bytes[offset]; });
    };
    table.clEnqueueUnmapMemObject = [](cl_command_queue queue, cl_mem buffer, void*, cl_uint, const cl_event*,
                                       cl_event* event) {
        return enqueue("clEnqueueUnmapMemObject", queue, buffer, event, [] {});
    };
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint /*dimensions*/, const size_t* /*offset*/,
              const size_t* global, const size_t* /*local*/, cl_uint /*waits*/, const cl_event* /*wait_list*/,
              cl_event* event) {
    if (kernel->context != queue->context || kernel->x == nullptr) {
        return kernel->x == nullptr ? CL_INVALID_KERNEL_ARGS : CL_INVALID_CONTEXT;
    }
    return enqueue("clEnqueueNDRangeKernel", queue, kernel->x, event, [&] {
        for (float& x : std::span{reinterpret_cast<float*>(kernel->x->bytes.data()), global[0]}) {
            x *= kernel->factor;
        }
    });
}

void add_synchronization(cl_icd_dispatch& table) {
    table.clFlush = [](cl_command_queue) { return injected("clFlush"); };
    table.clFinish = [](cl_command_queue queue) {
        merge(finished, queue->past);
        return injected("clFinish");
    };
    table.clWaitForEvents = [](cl_uint, const cl_event* one) {
        merge(finished, (*one)->past);
        return injected("clWaitForEvents");
    };
    table.clEnqueueMarkerWithWaitList = [](cl_command_queue queue, cl_uint, const cl_event*, cl_event* event) {
        return enqueue("clEnqueueMarkerWithWaitList", queue, nullptr, event, [] {});
    };
    table.clEnqueueBarrierWithWaitList = [](cl_command_queue queue, cl_uint, const cl_event* one, cl_event* event) {
        merge(queue->past, (*one)->past);
        return enqueue("clEnqueueBarrierWithWaitList", queue, nullptr, event, [] {});
    };
    table.clGetEventInfo = [](cl_event event, cl_event_info, size_t capacity, void* value, size_t* size) {
        return perform("clGetEventInfo", [&] { return Reply{capacity, value, size}.plain(event->status); });
    };
    table.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info, size_t capacity, void* value, size_t* size) {
        return perform("clGetEventProfilingInfo", [&] { return Reply{capacity, value, size}.plain(event->time); });
    };
    table.clRetainEvent = retain;
    table.clReleaseEvent = release;
}

}  // namespace

void add_queue_calls(cl_icd_dispatch& table) {
    table.clCreateBuffer = create_buffer;
    table.clCreateSubBuffer = create_part;
    table.clGetMemObjectInfo = get_buffer_info;
    table.clRetainMemObject = retain;
    table.clReleaseMemObject = release;
    table.clCreateCommandQueue = [](cl_context context, cl_device_id, cl_command_queue_properties, cl_int* status) {
        return create("clCreateCommandQueue", status, [&](cl_int&) { return new _cl_command_queue{context}; });
    };
    table.clRetainCommandQueue = retain;
    table.clReleaseCommandQueue = release;
    table.clEnqueueNDRangeKernel = launch;
    add_transfers(table);
    add_synchronization(table);
}

}  // namespace winnow::icd

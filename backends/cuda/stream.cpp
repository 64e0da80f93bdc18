#include "backends/cuda/stream.hpp"

#include <array>
#include <bit>

#include <winnow/error.hpp>

#include "backends/cuda/kernel.hpp"
#include "backends/cuda/memory.hpp"

namespace winnow::backend::cuda {
namespace {

class Event final : public backend::Event {
public:
    /// The context is current.
    Event(CUcontext context, bool timing) : context_{context} {
        CUDA_CALL(cuEventCreate, &event_, timing ? CU_EVENT_DEFAULT : CU_EVENT_DISABLE_TIMING);
    }

    ~Event() override {
        const Current current{context_};
        driver().cuEventDestroy(event_);
    }

    void wait() const override {
        const Current current{context_};
        CUDA_CALL(cuEventSynchronize, event_);
    }

    [[nodiscard]] bool reached() const override {
        const Current current{context_};
        const CUresult status = driver().cuEventQuery(event_);
        if (status != CUDA_ERROR_NOT_READY) {
            check(status, "cuEventQuery");
        }
        return status == CUDA_SUCCESS;
    }

    [[nodiscard]] double seconds_since(const backend::Event& earlier) const override {
        const Current current{context_};
        float milliseconds = 0;
        CUDA_CALL(cuEventElapsedTime, &milliseconds, static_cast<const Event&>(earlier).event_, event_);
        return static_cast<double>(milliseconds) * 1e-3;
    }

    [[nodiscard]] CUevent get() const { return event_; }

private:
    CUcontext context_;
    CUevent event_ = nullptr;
};

/// `pattern`, repeated to four bytes.
std::uint32_t word_of(std::span<const std::byte> pattern) {
    std::array<std::byte, sizeof(std::uint32_t)> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = pattern[i % pattern.size()];
    }
    return std::bit_cast<std::uint32_t>(bytes);
}

class Stream final : public backend::Stream {
public:
    Stream(CUcontext context, bool timing) : context_{context}, timing_{timing}, owned_{true} {
        const Current current{context_};
        CUDA_CALL(cuStreamCreate, &stream_, CU_STREAM_NON_BLOCKING);
    }

    Stream(CUcontext context, CUstream borrowed) : context_{context}, stream_{borrowed}, timing_{true}, owned_{false} {}

    ~Stream() override {
        if (owned_) {
            const Current current{context_};
            driver().cuStreamDestroy(stream_);
        }
    }

    void launch(const Launch& launch) override {
        static_cast<const Kernel*>(launch.kernel)->plan(launch.range, launch.values, [&](const Call& call) {
            const auto submit = [&] {
                return driver().cuLaunchKernel(call.function, call.grid[0], call.grid[1], call.grid[2], call.block[0],
                                               call.block[1], call.block[2], call.shared_memory, stream_,
                                               call.parameters, nullptr);
            };
            // Switching contexts costs a tenth of a launch, and driver 580 takes the context from the stream. A
            // borrowed stream may be a default one, which stands for the current context's.
            if (!owned_ || submit() != CUDA_SUCCESS) {
                const Current current{context_};
                check(submit(), "cuLaunchKernel");
            }
        });
    }

    void write(const void* from, const Region& to) override {
        const Current current{context_};
        CUDA_CALL(cuMemcpyHtoDAsync, address_of(to), from, to.size, stream_);
    }

    void read(const Region& from, void* to) override {
        const Current current{context_};
        CUDA_CALL(cuMemcpyDtoHAsync, to, address_of(from), from.size, stream_);
    }

    void copy(const Region& from, const Region& to) override {
        const Current current{context_};
        CUDA_CALL(cuMemcpyDtoDAsync, address_of(to), address_of(from), to.size, stream_);
    }

    /// The driver stores only aligned words, and adopted memory may start anywhere. So this takes the widest word that
    /// suits the address and what is left, which for any other memory is one call.
    void fill(const Region& region, std::span<const std::byte> pattern) override {
        const Current current{context_};
        for (std::size_t done = 0; done < region.size;) {
            const CUdeviceptr address = address_of(region) + done;
            std::size_t width = pattern.size();
            while (address % width != 0 || width > region.size - done) {
                width /= 2;
            }
            const std::size_t count = width == pattern.size() ? (region.size - done) / width : 1;
            const std::uint32_t word = std::rotr(word_of(pattern), static_cast<int>(done % 4 * 8));
            if (width == 1) {
                CUDA_CALL(cuMemsetD8Async, address, static_cast<std::uint8_t>(word), count, stream_);
            } else if (width == 2) {
                CUDA_CALL(cuMemsetD16Async, address, static_cast<std::uint16_t>(word), count, stream_);
            } else {
                CUDA_CALL(cuMemsetD32Async, address, word, count, stream_);
            }
            done += count * width;
        }
    }

    std::unique_ptr<backend::Event> mark() override {
        const Current current{context_};
        auto event = std::make_unique<Event>(context_, timing_);
        CUDA_CALL(cuEventRecord, event->get(), stream_);
        return event;
    }

    void wait(const backend::Event& event) override {
        const Current current{context_};
        CUDA_CALL(cuStreamWaitEvent, stream_, static_cast<const Event&>(event).get(), 0);
    }

    void finish() override {
        const Current current{context_};
        CUDA_CALL(cuStreamSynchronize, stream_);
    }

    [[nodiscard]] bool has_timing() const override { return timing_; }
    [[nodiscard]] Native native() const override { return reinterpret_cast<Native>(stream_); }

private:
    CUcontext context_;
    CUstream stream_ = nullptr;
    bool timing_;
    bool owned_;
};

}  // namespace

std::unique_ptr<backend::Stream> make_stream(Context& context, bool timing) {
    return std::make_unique<Stream>(context.get(), timing);
}

std::unique_ptr<backend::Stream> adopt_stream(Context& context, CUstream stream) {
    const Current current{context.get()};
    CUcontext owner = nullptr;
    CUDA_CALL(cuStreamGetCtx, stream, &owner);
    if (owner != context.get()) {
        throw Error{"cannot adopt a stream of another context: winnow works in the device's primary context"};
    }
    return std::make_unique<Stream>(context.get(), stream);
}

}  // namespace winnow::backend::cuda

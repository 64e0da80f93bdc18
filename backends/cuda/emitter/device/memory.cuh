// Vector loads and stores, address spaces, barriers and asynchronous copies.

// provides: store_as_words
// `start` is `skew` elements past the beginning of a word, so rotating the vector by `skew` gives the aligned words.
// Unless it is 0, the first of them holds both the head and the tail, and is stored element by element.
template <class T, int N>
__device__ void store_as_words(T* start, int skew, Vector<T, N> value) {
    constexpr int per_word = 4 / sizeof(T);
    constexpr int count = N / per_word;
    const auto words = reinterpret<Vector<uint, count>>(value);
#pragma unroll
    for (int i = 0; i < count; ++i) {
        const ulong pair = ulong(words.s[i]) << 32 | words.s[(i + count - 1) % count];
        const uint word = uint(pair >> (per_word - skew) * 8 * sizeof(T));
        if (i == 0 && skew != 0) {
#pragma unroll
            for (int j = 0; j < per_word; ++j) {
                start[(j - skew) & (N - 1)] = reinterpret<Vector<T, per_word>>(word).s[j];
            }
        } else {
            *(uint*)(start + (i * per_word - skew)) = word;
        }
    }
}

// provides: Run
// N elements that need only their own alignment. One wide access is several times faster than one for each, so it pays
// to look at the address. `Looks` is false where that would take a private array out of its registers.
template <class T, int N, bool Looks>
struct Run {
    using Value = Vector<T, N>;
    static constexpr int wide_size = sizeof(Value) < 16 ? sizeof(Value) : 16;
    struct alignas(wide_size) Wide {
        typename Integers<wide_size == 2 ? 2 : 4>::U words[(sizeof(Value) + 3) / 4];
    };

    // The offset keeps the alignment, so one look serves a whole loop.
    __device__ static bool is_wide(const T* base) { return Looks && N != 3 && size_t(base) % wide_size == 0; }

    // Words would speed up a misaligned load too, but their code makes a loop of aligned loads up to 3 times slower.
    __device__ static Value load(const T* base, size_t first) {
        if (is_wide(base)) {
            return reinterpret<Value>(*(const Wide*)(base + first));
        }
        return generate<T, N>([=](int i) { return base[first + i]; });
    }
    __device__ static void store(T* base, size_t first, Value value) {
        if (is_wide(base)) {
            *(Wide*)(base + first) = reinterpret<Wide>(value);
        } else if constexpr (Looks && sizeof(T) < 4 && sizeof(Value) >= 16) {
            store_as_words(base + first, size_t(base) % 4 / sizeof(T), value);
        } else {
#pragma unroll
            for (int i = 0; i < N; ++i) {
                base[first + i] = value.s[i];
            }
        }
    }
};

// provides: vload
template <int N, bool Looks, class T>
__device__ Vector<T, N> vload(size_t offset, const T* pointer) {
    return Run<T, N, Looks>::load(pointer, offset * N);
}

// provides: vstore
template <int N, bool Looks, class T, class V>
__device__ void vstore(V value, size_t offset, T* pointer) {
    Run<T, N, Looks>::store(pointer, offset * N, splat<Vector<T, N>>(value));
}

// provides: vload_half
template <int N, bool Looks, int Stride>
__device__ auto vload_half(size_t offset, const half* pointer) {
    if constexpr (N == 1) {
        return float(pointer[offset]);
    } else {
        return widened(Run<half, N, Looks>::load(pointer, offset * Stride));
    }
}

// provides: vstore_half
template <int N, bool Looks, int Stride, Rounding mode, class V>
requires(width_of<V> == N) __device__ void vstore_half(V value, size_t offset, half* pointer) {
    if constexpr (N == 1) {
        pointer[offset] = half::rounded<mode>(value);
    } else {
        Run<half, N, Looks>::store(pointer, offset * Stride,
                                   generate<half, N>([&](int i) { return half::rounded<mode>(value.s[i]); }));
    }
}

#define WINNOW_TO_SPACE(name, is_there)            \
    template <class T>                            \
    __device__ T* name(T* pointer) {              \
        return is_there((const void*)pointer) ? pointer : nullptr; \
    }

WINNOW_TO_SPACE(to_global, __isGlobal)
WINNOW_TO_SPACE(to_local, __isShared)
WINNOW_TO_SPACE(to_private, __isLocal)

// provides: get_fence
__device__ inline uint get_fence(const void* pointer) {
    return __isShared(pointer) ? 1 : 2;
}

// provides: device_scope spans_groups
// A memory_scope. The one for all devices comes next, and is no wider here.
constexpr uint device_scope = 2;
__device__ __forceinline__ bool spans_groups(uint scope) {
    return scope == device_scope || scope == device_scope + 1;
}

// provides: barrier
__device__ __forceinline__ void barrier(unsigned) {
    __syncthreads();
}

// provides: work_group_barrier
__device__ __forceinline__ void work_group_barrier(uint, uint scope = 0) {
    spans_groups(scope) ? __threadfence() : void();
    __syncthreads();
    spans_groups(scope) ? __threadfence() : void();
}

// provides: mem_fence read_mem_fence write_mem_fence
// OpenCL orders only within a group, but kernels that elect a last group rely on a global fence reaching all of them.
__device__ __forceinline__ void mem_fence(unsigned flags) {
    constexpr unsigned global_memory = 2;
    (flags & global_memory) != 0 ? __threadfence() : __threadfence_block();
}
__device__ __forceinline__ void read_mem_fence(unsigned flags) {
    mem_fence(flags);
}
__device__ __forceinline__ void write_mem_fence(unsigned flags) {
    mem_fence(flags);
}

// provides: async_work_group_copy async_work_group_strided_copy
// The group copies at once, and the wait is a barrier. The stride applies to the side in global memory.
template <class T>
__device__ event_t async_work_group_strided_copy(T* to, const T* from, size_t count, size_t stride, event_t event) {
    const bool gathers = __isShared(to);
    for (size_t i = get_local_linear_id(); i < count; i += blockDim.x * blockDim.y * blockDim.z) {
        to[gathers ? i : i * stride] = from[gathers ? i * stride : i];
    }
    return event;
}
template <class T>
__device__ event_t async_work_group_copy(T* to, const T* from, size_t count, event_t event) {
    return async_work_group_strided_copy(to, from, count, 1, event);
}

// provides: wait_group_events
__device__ __forceinline__ void wait_group_events(int, const event_t*) {
    __syncthreads();
}

// provides: prefetch
__device__ inline void prefetch(const void*, size_t) {}

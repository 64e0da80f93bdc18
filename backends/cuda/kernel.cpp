#include "backends/cuda/kernel.hpp"

namespace winnow::backend::cuda {

Kernel::Kernel(const Context& context, CUmodule module, const Signature& signature) : signature_{signature} {
    CUDA_CALL(cuModuleGetFunction, &function_, module, signature.entry.c_str());
    int threads = 0;
    int shared = 0;
    CUDA_CALL(cuFuncGetAttribute, &threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function_);
    CUDA_CALL(cuFuncGetAttribute, &shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function_);
    max_group_size = static_cast<std::size_t>(threads);
    local_memory = static_cast<std::size_t>(shared);
    local_alignment = opencl_c::local_alignment;
    if (signature.language == Language::cuda_cpp) {
        max_groups = {0x7FFF'FFFF, 65'535, 65'535};
    }

    // A launch may use more than 48 KiB of shared memory only after this.
    const int available = context.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    CUDA_CALL(cuFuncSetAttribute, function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, available - shared);
}

}  // namespace winnow::backend::cuda

#include "raw/raw.hpp"

#include <sstream>
#include <stdexcept>

namespace winnow::bench {
namespace {

/// The number is in the code, so that no compiler's cache can see through it.
std::string text(const Variant& variant, const std::string& kernel, const std::string& global,
                 const std::string& index) {
    const std::string real = variant.has_typedef ? "real" : "float";
    std::ostringstream out;
    out << "typedef float real;\n";
    for (int i = 0; i < variant.kernels; ++i) {
        out << kernel << " void step_y" << (i == 0 ? "" : std::to_string(i)) << '(' << real << " a, " << global
            << " const " << real << "* x, " << global << ' ' << real << "* y, int n) { int i = " << index
            << "; if (i < n) y[i] += a * x[i]; else y[" << i << "] = " << variant.number << ".0f; }\n";
    }
    return out.str();
}

}  // namespace

std::string opencl_text(const Variant& variant) {
    return text(variant, "__kernel", "__global", "get_global_id(0)");
}

std::string cuda_text(const Variant& variant) {
    return text(variant, "extern \"C\" __global__", "", "threadIdx.x");
}

std::unique_ptr<Raw> Raw::make(const Queue& queue, const View<float>& x, const View<float>& y) {
#ifdef WINNOW_BENCH_CUDA
    if (queue.device().info().backend == "cuda") {
        return make_raw_cuda(queue, x, y);
    }
#endif
    return make_raw_opencl(queue, x, y);
}

void require_success(int status) {
    if (status != 0) {
        throw std::runtime_error{"a raw call failed with " + std::to_string(status)};
    }
}

}  // namespace winnow::bench

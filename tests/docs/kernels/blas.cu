template <class T, int N>
__global__ void scale(T* x) {
    x[threadIdx.x] *= N;
}

namespace blas {
__global__ void axpy(float a, const float* x, float* y) {
    y[threadIdx.x] += a * x[threadIdx.x];
}
}

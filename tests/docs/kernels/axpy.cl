__kernel void axpy(float a, __global const float* x, __global float* y) {
    size_t i = get_global_id(0);
    int spare;
    y[i] += a * x[i];
}

kernel void increment(global float* x) {
    x[get_global_id(1) * get_global_size(0) + get_global_id(0)] += 1;
}

kernel void successor(global const float* from, global float* to) {
    to[get_global_id(0)] = from[get_global_id(0)] + 1;
}

/// The first item of each group adds up its part of x.
kernel void sum_groups(global float* x, ulong n, local float* scratch) {
    const size_t i = get_global_id(0);
    scratch[get_local_id(0)] = i < n ? x[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (size_t j = 1; j < get_local_size(0); ++j) {
            x[i] += scratch[j];
        }
    }
}

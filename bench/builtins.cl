// A kernel for each family of built-in functions. A work-item has 16 bytes of `in` and of `out`.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define FAMILY(name) kernel void name(global const uint* in, global uint* out)

// One pass is bound by memory, and 16 of them by the functions. `step` gives the next x from x and y.
#define REPEATED(name, passes, T, start, step)                                    \
    FAMILY(name) {                                                                \
        const T y = start(((global const T*)in)[get_global_id(0)]);               \
        T x = y + (T)1;                                                           \
        _Pragma("unroll 4") for (int pass = 0; pass < passes; ++pass) { x = step; } \
        ((global T*)out)[get_global_id(0)] = x;                                   \
    }
#define BOTH(name, T, start, step) REPEATED(name##_1, 1, T, start, step) REPEATED(name##_16, 16, T, start, step)
#define AS_IS(x) x
#define FLOATS(x) as_float4(as_uint4(x) >> 9 | 0x3f800000U)
#define DOUBLES(x) as_double2(as_ulong2(x) >> 12 | 0x3ff0000000000000UL)

float4 remainders(float4 x, float4 y) {
    int4 quotient;
    const float4 rest = remquo(x * 40, y, &quotient);
    return rest + fmod(x * 9, y) + convert_float4(quotient & 1);
}

BOTH(trigonometric, float4, FLOATS, sin(x) + cos(x * y) + atan2(x, y))
BOTH(exponential, float4, FLOATS, log(exp(-x) + y) + pow(y, x * 0.25f) + tanh(x))
BOTH(remainder, float4, FLOATS, remainders(x, y))
BOTH(native, float4, FLOATS, native_sin(x) + native_exp(-x) + native_rsqrt(x + y) + native_divide(y, x + 2))
BOTH(double_math, double2, DOUBLES, sqrt(x) + exp(-x) + sin(x * y))
BOTH(common, float4, FLOATS, mix(clamp(x, 0.5f, 1.5f), y, smoothstep(1.0f, 3.0f, x)) + floor(x) * step(y, x) * 0.25f)
BOTH(geometric, float4, FLOATS, normalize(cross(x, y.yzxw) + y) * length(x + y) * 0.5f + dot(x, y) * 0.01f)
BOTH(relational, float4, FLOATS, select(x * 0.75f, y + x, isless(x, y.wzyx) | isnan(x)) + (any(x > 3) ? 0 : 0.5f))
BOTH(integer, uint4, AS_IS, mul_hi(x, y) + clz(x) + popcount(x) + mad24(x >> 8, y >> 8, abs_diff(x, y)))
BOTH(bits, uint4, AS_IS, bitselect(rotate(x, (uint4)7), rotate(y, x), x.yzwx) + y)
BOTH(bytes, uchar16, AS_IS, hadd(add_sat(x, y), rhadd(sub_sat(x, y.sfedcba9876543210), y)))
BOTH(shorts, short8, AS_IS, hadd(add_sat(x, y), max(sub_sat(x, y.s76543210), y)))
BOTH(conversion, uint4, AS_IS, y + convert_uint4(convert_uchar4_sat_rte(convert_float4(x) * 0x1p-23f)))
BOTH(shuffle, uint4, AS_IS, shuffle(x, y) + shuffle2(x, y, x))

FAMILY(load_float4) { vstore4(2 * vload4(get_global_id(0), (global const float*)in), get_global_id(0), (global float*)out); }
FAMILY(load_uchar16) { vstore16(~vload16(get_global_id(0), (global const uchar*)in), get_global_id(0), (global uchar*)out); }
FAMILY(load_half8) { vstore_half8(2 * vload_half8(get_global_id(0), (global const half*)in), get_global_id(0), (global half*)out); }
FAMILY(load_aligned_half8) { vstorea_half8(2 * vloada_half8(get_global_id(0), (global const half*)in), get_global_id(0), (global half*)out); }
FAMILY(load_misaligned_half8) { vstore_half8(2 * vload_half8(get_global_id(0), (global const half*)in + 1), get_global_id(0), (global half*)out + 1); }
FAMILY(load_misaligned_uchar16) { vstore16(~vload16(get_global_id(0), (global const uchar*)in + 1), get_global_id(0), (global uchar*)out + 1); }
FAMILY(load_rows) {
    float4 sum = 0;
    for (int row = 0; row < 8; ++row) {
        sum += vload4(get_global_id(0) % 4096, (global const float*)in + row * 16385);
    }
    ((global float4*)out)[get_global_id(0)] = sum;
}

FAMILY(atomics) {
    local uint counts[256];
    counts[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint4 x = ((global const uint4*)in)[get_global_id(0)] & 255;
    atomic_inc(counts + x.x), atomic_add(counts + x.y, 2), atomic_max(counts + x.z, 3), atomic_xor(counts + x.w, 4);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(out + (get_global_id(0) & 0xffff), counts[get_local_id(0)]);
}

FAMILY(asynchronous_copy) {
    local uint4 tile[256];
    event_t copied = async_work_group_copy(tile, (global const uint4*)in + 256 * get_group_id(0), 256, 0);
    wait_group_events(1, &copied);
    ((global uint4*)out)[get_global_id(0)] = tile[255 - get_local_id(0)];
}

// Images have a pixel for each work-item.
#define AT (int2)(get_global_id(0), get_global_id(1))
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;

kernel void image_copy(read_only image2d_t floats, write_only image2d_t floats_out) {
    write_imagef(floats_out, AT, 2 * read_imagef(floats, nearest, AT));
}

#define BLUR(image, T, channels)                                              \
    T sum = 0;                                                                \
    for (int y = -2; y <= 2; ++y) {                                           \
        for (int x = -2; x <= 2; ++x) {                                       \
            sum += read_imagef(image, nearest, AT + (int2)(x, y)).channels;   \
        }                                                                     \
    }                                                                         \
    write_imagef(image##_out, AT, sum / 25)
kernel void image_blur(read_only image2d_t floats, write_only image2d_t floats_out) { BLUR(floats, float4, xyzw); }
kernel void image_blur_bytes(read_only image2d_t bytes, write_only image2d_t bytes_out) { BLUR(bytes, float4, xyzw); }
kernel void image_blur_grey(read_only image2d_t grey, write_only image2d_t grey_out) { BLUR(grey, float, x); }

kernel void image_resample(read_only image2d_t bytes, write_only image2d_t bytes_out) {
    const float2 at = convert_float2(AT) / convert_float2(get_image_dim(bytes));
    write_imagef(bytes_out, AT, read_imagef(bytes, linear, (float2)(at.x * 0.8f - at.y * 0.6f, at.x * 0.6f + at.y * 0.8f)));
}

kernel void image_buffer(read_only image1d_buffer_t words, write_only image1d_buffer_t words_out) {
    const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    write_imageui(words_out, i, read_imageui(words, i) + read_imageui(words, i ^ 64));
}

// NVIDIA's OpenCL has none of the rest, so builtins.cu has their twins.
#ifdef WINNOW_BACKEND_CUDA
#define HALVES(x) as_half8((as_uint4(x) >> 6 & 0x03ff03ffU) | 0x38003800U)

half8 each_half(half8 x, half8 y) {
    for (int i = 0; i < 8; ++i) {
        x[i] = x[i] * y[i] + (x[i] < 1 ? 0.25h : y[i]);
    }
    return x;
}
#define EACH(function, x) (function(x.s0), function(x.s1), function(x.s2), function(x.s3))
#define FROM_NEIGHBOUR(x) sub_group_shuffle_xor(x, 5)
#define BALLOT(x) sub_group_ballot(x & 1).s0
#define DOT(x) dot_4x8packed_ss_int(x, y.s0)

BOTH(half_vectors, half8, HALVES, fmax(fma(x, y, y) * y - x, y))
BOTH(half_scalars, half8, HALVES, each_half(x, y))
BOTH(sub_group_reduce, float4, FLOATS, (float4)EACH(sub_group_reduce_add, x) * 0x1p-6f + y)
BOTH(sub_group_reduce_int, uint4, AS_IS, (uint4)EACH(sub_group_reduce_max, x) + y)
BOTH(sub_group_scan, uint4, AS_IS, (uint4)EACH(sub_group_scan_inclusive_add, x) + y)
BOTH(sub_group_shuffle, uint4, AS_IS, (uint4)EACH(FROM_NEIGHBOUR, x) + y)
BOTH(sub_group_ballot, uint4, AS_IS, (uint4)EACH(BALLOT, x) + y)
BOTH(dot_product, uint4, AS_IS, (uint4)EACH(DOT, x) + y)
#endif

#include "harness.h"

typedef float4 colour;
#define PAIR(T, a, b) (T##2)(a, b)

constant int4 table[] = {(int4)(1, 2, 3, 4), (int4)(5), {6, 7, 8, 9}, (int4)((int2)(1, 2), 3, 4)};

int count_call(int* calls) { return ++*calls; }
float4 twice(float4 v) { return v + v; }
int4 from_scalar(int x) { return x; }

TEST(literals) {
    BEGIN;
    const float x = id;
    CHECK(((float4)(1, 2, 3, 4)).x == 1);
    SAME((float4)(x, x + 1, 2, 3.5f));
    SAME((colour)(x));
    SAME((const float4)x);
    SAME((float4)(float)id);
    SAME((float4)(PAIR(float, x, 1), PAIR(float, 2, x)));
    SAME((int8)(id, (int3)(1, 2, 3), (int2)(id), 7, 8));
    SAME((uchar16)((uchar8)(1), (uchar4)(2, 3, 4, 5), (uchar3)(6), id));
    SAME((int2)(((void)x, id) ? 1 : 2, 3));
    SAME(((float4){x, 1, 2, 3}));
    SAME((int4)((int4)(1, 2, 3, id)));
    SAME(-(int2)(1, id) * 2);
    SAME(table[id % 4]);
    SAME(twice(x));
    SAME(from_scalar(id));

    int calls = 0;
    SAME((int4)(count_call(&calls)));
    CHECK(calls == 1);
    // C leaves the order open, but random number generators in real kernels rely on it.
    SAME((int2)(count_call(&calls), count_call(&calls)));
    SAME((int3)(count_call(&calls), (int2)(count_call(&calls))));
    SAME(from_scalar(count_call(&calls)) - count_call(&calls));

    float4 braces = {x, 1, 2, 3}, mixed = {(float2)(x), 1, 2}, splat = 2;
    SAME(braces + mixed + splat);
    splat = x;
    SAME(splat);
    int2 array[3] = {1, (int2)(2, 3)};
    SAME(array[0]), SAME(array[1]), SAME(array[2]);

    const bool yes = id >= 0;
    SAME((int2)yes);
    SAME((int2)(id >= 0));
}

#define LAYOUT(T)                                                                             \
    CHECK(sizeof(T##2) == 2 * sizeof(T) && sizeof(T##3) == 4 * sizeof(T) && sizeof(T##16) == 16 * sizeof(T)); \
    CHECK(__alignof__(T##3) == 4 * sizeof(T) && __alignof__(T##8) == 8 * sizeof(T));          \
    CHECK(vec_step(T) == 1 && vec_step(T##3) == 4 && vec_step(T##16) == 16)

TEST(layout) {
    BEGIN;
    LAYOUT(char); LAYOUT(ushort); LAYOUT(int); LAYOUT(ulong); LAYOUT(float); LAYOUT(double);
    struct { char c; float3 v; short2 s; } padded;
    CHECK(sizeof(padded) == 48 && vec_step(padded.s) == 2);
    union { int4 v; int a[4]; } both = {(int4)(1, 2, id, 4)};
    CHECK(both.a[2] == id);
}

TEST(swizzles) {
    BEGIN;
    const int16 wide = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + id;
    SAME(wide.sF), SAME(wide.sa), SAME(wide.S01aB), SAME(wide.lo), SAME(wide.hi.odd), SAME(wide.even.even.hi.y);
    int4 v = wide.s0123;
    SAME(v.wzyx), SAME(v.xxy), SAME(v.s33221100), SAME(v.xyz.lo), SAME(v.xyz.even), SAME((v + 1).zw), SAME(v[id % 4]);

    v.xy = v.yx;
    SAME(v);
    v.wz += (int2)(10, 20);
    v.odd *= 2;
    v.hi.lo = 5;
    (v.zyx).yz = 7;
    SAME(v);
    SAME(v.xz++), SAME(--v.yw), SAME(v.lo = v.hi = (int2)(id, 3));
    v.lo <<= 1;
    v[1] = 9;
    SAME(v);

    int4 array[2] = {v, v};
    int i = 0;
    array[i++].xy += 1;
    CHECK(i == 1);
    int4* pointer = array;
    (*pointer).zw = 0;
    SAME(array[0]);

    struct { int lo, xy, s0; int2 even; } names = {1, 2, 3, (int2)(4, 5)};
    names.even.yx = names.even;
    CHECK(names.lo + names.xy + names.s0 == 6 && names.even.x == 5);

    global int4* stored = (global int4*)scratch + id;
    (*stored).xz = id;
    stored[0].w = 1;
    SAME(*stored);
}

#define INTEGER_OPERATORS(T) {                                                        \
    T##4 a = INPUT4(T, 0), b = INPUT4(T, 4);                                          \
    const T##4 small = a >> (T)(4 * sizeof(T) + 1), divisor = (b & (T)63) + (T)1;     \
    SAME(small + divisor), SAME(small - divisor), SAME(small * small), SAME(a / divisor), SAME(a % divisor); \
    SAME(a & b), SAME(a | (T)5), SAME((T)5 ^ b), SAME(~a), SAME(-small), SAME(!a), SAME(a << b), SAME(a >> b); \
    SAME(a == b), SAME(a != b), SAME(a < b), SAME(a >= (T)0), SAME(a && b), SAME(a || b); \
    SAME(a ? b : small), SAME(a < b ? a : (T)1);                                      \
    a ^= b; a >>= 67; a++; SAME(a); }

TEST(operators) {
    BEGIN;
    INTEGER_OPERATORS(char) INTEGER_OPERATORS(ushort) INTEGER_OPERATORS(int) INTEGER_OPERATORS(ulong)

    const float4 x = vload4(0, floats), y = vload4(1, floats);
    SAME(x + y), SAME(2 * x), SAME(-x), SAME(x < y), SAME(x != y), SAME(!x);
    NEAR(3, x / 3);
    SAME(x > 0 ? x : 0.0f), SAME(x > y ? 1.0f : 2.0f), SAME(id % 2 ? x : 1), SAME(isnan(x) ? y : x);
    const double3 d = vload3(0, doubles);
    SAME(d * d), SAME(d / 3), SAME(d <= 1), SAME(d > 0 ? d : -d);
}

TEST(volatile_vectors) {
    BEGIN;
    typedef struct { long a; float2 b; } Pair;  // With padding, the copy to `pairs` crashes PoCL 7.1's compiler.
    volatile local int4 cells[16];
    volatile local Pair pairs[16];
    const int self = get_local_id(0);
    cells[self] = (int4)(id, 1, 2, 3);
    cells[self] += 1;
    cells[self].zw = cells[self].xy;
    cells[self].y++;
    const Pair pair = {id, 2.0f};
    pairs[self] = pair;
    barrier(CLK_LOCAL_MEM_FENCE);
    const Pair other = pairs[15 - self];
    SAME(cells[15 - self] + max(cells[0], 0)), SAME(other.a), SAME(pairs[0].b);
}

// Address spaces, work-groups and atomics. The suite runs 64 work-items in groups of 16.
#include "harness.h"

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

typedef __local int shared_int;
__constant const short squares[2][3] = {{0, 1, 4}, {9, 16, 25}};

size_t position(uint dimension) { return get_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension); }
int look_up(__constant const short* table, __private int index) { return table[index]; }

// The neighbour's write must be seen, although `restrict` lets a compiler keep the first value.
int exchange(local int* restrict cells, int self, int value) {
    const int before = cells[self];
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[self ^ 1] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return cells[self] - before;
}

TEST(work_items) {
    BEGIN;
    CHECK(position(0) == id && get_work_dim() == 1 && get_global_size(0) == 64 && get_num_groups(0) == 4);
    const uint d = id % 3;
    SAME(get_global_id(d)), SAME(get_global_size(d)), SAME(get_local_id(d)), SAME(get_local_size(d));
    SAME(get_group_id(d)), SAME(get_num_groups(d)), SAME(get_global_offset(d));
}

__attribute__((reqd_work_group_size(2 * 8, 1, 1))) TEST(address_spaces) {
    BEGIN;
    const int self = get_local_id(0);
    __local int cells[16], *own = cells + self, total;
    shared_int through_typedef[16];
    local int* local chosen;
    constant int inside[] = {3, 1, 4};
    *own = through_typedef[self] = id;
    if (self == 0) {
        total = id;
        chosen = cells + 3;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    SAME(cells[15 - self]), SAME(through_typedef[15 - self]), SAME(total), SAME(*chosen), SAME(*own);
    SAME(inside[id % 3]), SAME(look_up(squares[1], id % 3));
    mem_fence(CLK_LOCAL_MEM_FENCE), read_mem_fence(CLK_GLOBAL_MEM_FENCE), write_mem_fence(CLK_GLOBAL_MEM_FENCE);
    SAME(exchange(cells, self, 100));  // Wrong on pocl 7.1, which keeps the first value.
}

TEST(loads_and_stores) {
    BEGIN;
    SAME(vload2(1, floats + 1)), SAME(vload3(2, doubles)), SAME(vload16(0, integers)), SAME(vload3(1, squares[0]));
    int own[9] = {0};
    vstore3((int3)(1, 2, id), 1, own + 1);
    SAME(vload8(0, own + 1));
    global uchar* bytes = (global uchar*)(scratch + 16 * id);
    vstore4(INPUT4(uchar, 0), 1, bytes + 1);
    SAME(vload16(0, bytes));
}

// Neighbouring work-items start at different places, so some addresses are a whole vector's and some are not.
TEST(loads_and_stores_at_any_address) {
    BEGIN;
    local uint4 rows[16][4];
#define AT_ANY_ADDRESS(space, row)                                                                        \
    vstore16(0, 0, (space int*)(row));                                                                    \
    vstore4(INPUT4(int, 0), 1, (space int*)(row) + id % 5), vstore2(INPUT4(uchar, 4).xy, 3, (space uchar*)(row) + id % 3); \
    vstore_half4((float4)(id, 1, 2, 3), 6, (space half*)(row) + id % 5);                                  \
    SAME(vload16(0, (space int*)(row))), SAME(vload8(1, (space short*)(row) + id % 9));                   \
    SAME(vload16(0, (space uchar*)(row) + id % 17)), SAME(vload_half4(6, (space half*)(row) + id % 5))
    AT_ANY_ADDRESS(global, scratch + 16 * id);
    AT_ANY_ADDRESS(local, rows[id % 16]);
}

// On CUDA these are stored as words. Their neighbours must stay, and single elements keep their order with them.
TEST(long_runs_of_small_elements_at_any_address) {
    BEGIN;
    local uint4 rows[16][4];
#define LONG_RUN(space, T, n, row)                                                       \
    {                                                                                    \
        space T* const run = (space T*)(row) + id % 17;                                  \
        vstore16(-1, 0, (space int*)(row));                                              \
        run[4] = 1, vstore##n(vload##n(0, (global const T*)integers + id / 17), 0, run); \
        const T stored = run[4];                                                         \
        run[4] = 2;                                                                      \
        const T##n loaded = vload##n(0, run);                                            \
        run[4] = 3;                                                                      \
        SAME(stored), SAME(loaded), SAME(vload16(0, (space int*)(row)));                 \
    }
    LONG_RUN(global, char, 16, scratch + 16 * id) LONG_RUN(local, uchar, 16, rows[id % 16])
    LONG_RUN(global, short, 8, scratch + 16 * id) LONG_RUN(local, ushort, 16, rows[id % 16])
    global half* const halves = (global half*)(scratch + 16 * id);
    vstore_half8((float8)(id, 1, 2, 3, 4, 5, 6, 7), 1, halves + id % 9);
    SAME(vload_half8(1, halves + id % 9)), SAME(vload16(0, scratch + 16 * id));
}

TEST(asynchronous_copies) {
    BEGIN;
    local ulong staged[40];
    local int results[16];
    prefetch(all_integers, 4);
    event_t event = async_work_group_copy(staged, all_integers + get_group_id(0), 30, 0);
    event = async_work_group_strided_copy(staged + 30, all_integers, 10, 3, event);
    wait_group_events(1, &event);
    SAME(staged[id % 40]);

    results[get_local_id(0)] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    global int* part = scratch + 32 * get_group_id(0);
    event = async_work_group_strided_copy(part, results, 16, 2, 0);
    wait_group_events(1, &event);
    barrier(CLK_GLOBAL_MEM_FENCE);
    SAME(part[id % 32]);
}

#define ATOMICS(prefix, T, cells)                                                       \
    prefix##add(cells, id), prefix##sub(cells + 1, id), prefix##inc(cells + 2), prefix##dec(cells + 3);   \
    prefix##min(cells + 4, (T)(5 - id)), prefix##max(cells + 5, (T)(5 - id));           \
    prefix##or(cells + 6, 1 << id % 31), prefix##xor(cells + 7, id * 7), prefix##and(cells + 8, id); \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                \
    SAME(cells[self]);                                                                  \
    SAME(prefix##xchg(cells + self, 7)), SAME(prefix##cmpxchg(cells + self, id % 8, 1)), SAME(cells[self])

TEST(atomics) {
    BEGIN;
    const int self = get_local_id(0);
    local int signed_cells[16];
    volatile local uint unsigned_cells[16];
    local float real_cells[16];
    signed_cells[self] = unsigned_cells[self] = 3;
    real_cells[self] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    ATOMICS(atomic_, int, signed_cells);
    ATOMICS(atom_, uint, unsigned_cells);
    SAME(atomic_xchg(real_cells + self, 1.5f)), SAME(real_cells[self]);
}

#ifdef cl_khr_int64_extended_atomics
TEST(optional_long_atomics) {
    BEGIN;
    const int self = get_local_id(0);
    global long* long_cells = (global long*)scratch + 16 * get_group_id(0);
    ATOMICS(atom_, long, long_cells);
}
#endif

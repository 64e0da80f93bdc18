// A matrix times the one column of B. A work-item takes `block_m` lines of one split.

#include "gemm.h"

#define TOGETHER 8  // Walks through memory. With that many, prefetching only slows them down.

#if A_ALONG_K
void multiply_lines(const Problem* p, const Part* part, ulong first, ulong end) {
    for (ulong line = first; line < end; line += TOGETHER) {
        global const T* a[TOGETHER];
        V sums[TOGETHER];
#pragma unroll
        for (uint i = 0; i < TOGETHER; ++i) {
            a[i] = part->a + min(line + i, end - 1) * p->a.line;
            sums[i] = 0;
        }
        ulong step = 0;
        for (; step + LANES <= part->k; step += LANES) {
            const V b = p->b.step == 1 ? LOAD(part->b + step) : load_strided(part->b + step * p->b.step, p->b.step, LANES);
#pragma unroll
            for (uint i = 0; i < TOGETHER; ++i) {
                sums[i] += LOAD(a[i] + step) * b;
            }
        }
#pragma unroll
        for (uint i = 0; i < TOGETHER; ++i) {
            T sum = sum_of_lanes(sums[i]);
            for (ulong last = step; last < part->k; ++last) {
                sum += a[i][last] * part->b[last * p->b.step];
            }
            if (line + i < end) {
                update_element(part->c + (line + i) * p->c.line, part->alpha * sum, part->beta);
            }
        }
    }
}
#else
#define VECTORS 256  // Their sums stay in the first-level cache.

/// Inlined, so that the usual call, with TOGETHER steps, has no branches in its loop.
INLINED void add_steps(const Problem* p, global const T* a, global const T* b, uint lines, Lanes* sums, uint steps) {
    const ulong stride = p->a.step;
    T factors[TOGETHER];
    for (uint j = 0; j < steps; ++j) {
        factors[j] = b[j * p->b.step];
    }
    uint i = 0;
    for (; i + LANES <= lines; i += LANES) {
        V sum = sums[i / LANES].whole;
#pragma unroll
        for (uint j = 0; j < TOGETHER; ++j) {
            if (j < steps) {
                sum += factors[j] * LOAD(a + j * stride + i);
            }
        }
        sums[i / LANES].whole = sum;
    }
    for (uint j = 0; i < lines && j < steps; ++j) {
        sums[i / LANES].whole += factors[j] * load_part(a + j * stride, i, lines, 0);
    }
}

void multiply_lines(const Problem* p, const Part* part, ulong first, ulong end) {
    for (ulong line = first; line < end; line += VECTORS * LANES) {
        const uint lines = (uint)min(end - line, (ulong)VECTORS * LANES);
        Lanes sums[VECTORS];
        for (uint i = 0; i < lines; i += LANES) {
            sums[i / LANES].whole = 0;
        }
        ulong step = 0;
        for (; step + TOGETHER <= part->k; step += TOGETHER) {
            add_steps(p, part->a + step * p->a.step + line, part->b + step * p->b.step, lines, sums, TOGETHER);
        }
        if (step < part->k) {
            add_steps(p, part->a + step * p->a.step + line, part->b + step * p->b.step, lines, sums, (uint)(part->k - step));
        }
        for (uint i = 0; i < lines; ++i) {
            update_element(part->c + (line + i) * p->c.line, part->alpha * sums[i / LANES].at[i % LANES], part->beta);
        }
    }
}
#endif

KERNEL winnow_multiply(GEMM_PARAMETERS) {
    ENTER;
    PART(part, get_group_id(1));
    const ulong first = get_group_id(0) * p.block_m;
    multiply_lines(&p, &part, first, min(first + p.block_m, p.m));
}

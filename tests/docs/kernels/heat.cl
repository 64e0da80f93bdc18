#include <scale.h>

kernel void k(global REAL* x) {
    int truncated = x[1];
    x[0] = TILE * SCALE * truncated;
}

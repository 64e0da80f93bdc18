#include "units.h"

kernel void k(global float* x) {
    x[0] = G;
}

"""Doubles ten numbers on every device. The argument is one more line for the kernel."""

import sys

import pyopencl
import pyopencl.array

SOURCE = (
    f"kernel void twice(global int* x) {{\n{sys.argv[1]}\nx[get_global_id(0)] *= 2;\n}}"
)

for platform in pyopencl.get_platforms():
    for device in platform.get_devices():
        context = pyopencl.Context([device])
        queue = pyopencl.CommandQueue(context)
        x = pyopencl.array.arange(queue, 10, dtype="int32")
        pyopencl.Program(context, SOURCE).build().twice(queue, x.shape, None, x.data)
        print("sum", x.get().sum())

#!/usr/bin/env bash
# An application can link any OpenCL, CUDA, fmt or MPI of its own, and starts without them.
# Usage: symbols.sh LIBRARY FILTER_LIBRARY COMMAND [WRAPPER_FOLDER]

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

exports_of() {
    nm --dynamic --defined-only --demangle --format=just-symbols "$1"
}

expect_lines 1 '^winnow::Device::select\(' "$(exports_of "$1")"
expect_lines 1 '^typeinfo for winnow::BuildError$' "$(exports_of "$1")"
expect_lines 0 '^winnow::Device' "$(exports_of "$2")"
for library in "$1" "$2"; do
    exported=$(exports_of "$library")
    expect_lines 2 '^winnow(::filter_log\(|_filter_log$)' "$exported"
    expect_lines 0 . "$(grep --invert-match --extended-regexp '^((typeinfo|typeinfo name|vtable) for )?winnow(::|_)' <<< "$exported")"
    expect_lines 0 '^winnow::(backend|build|foreign|log|os|runtime)::' "$exported"
done

for file in "$1" "$2" "$3" ${4:+"$4/libwinnow_wrapper.so"}; do
    expect_lines 0 'lib(OpenCL|cuda|nvrtc|mpi)' "$(ldd "$file")"
    expect_lines 0 '^(cl|cu|nvrtc)[A-Z]' "$(nm --dynamic --format=just-symbols "$file")"
done

# This one may be in every process of a site, and no launch passes through it.
if [[ -n ${4-} ]]; then
    expect_lines 0 'NEEDED +lib([^cd]|c[^.])' "$(objdump --private-headers "$4/libwinnow_preload.so")"
    expect_lines 0 . "$(exports_of "$4/libwinnow_preload.so" | grep --invert-match --extended-regexp '^(cl.*Program.*|clCreateKernel|dlsym|write|winnow_.*)$')"
fi

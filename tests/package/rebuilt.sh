#!/usr/bin/env bash
# The routes that build winnow again. Without a warm ccache they take minutes, so CTest leaves them to CI.
# Usage: rebuilt.sh fetch_content|without_cuda|without_opencl

# shellcheck source=tests/package/outside.sh
source "$(dirname "$0")/outside.sh"

# The files that git tracks, as they are now, in a repository of their own.
fetch_content() {
    git init --quiet --initial-branch=main winnow
    git -C "$sources" ls-files -z | (cd "$sources" && xargs --null cp --parents --target-directory="$scratch/winnow")
    git -C winnow add --all
    git -C winnow -c user.name=test -c user.email= commit --quiet --message=Snapshot
    mkdir manual
    awk -v folder=manual -f winnow/tests/docs/extract.awk "$sources/README.md" "$sources/docs/install.md"
    local settings=(-DGIT_URL="file://$scratch/winnow" -DMANUAL="$scratch/manual" -DFETCHCONTENT_BASE_DIR="$scratch/fetched"
        -DCMAKE_BUILD_TYPE=Release -DWINNOW_STRICT=ON)
    configure_outside "$sources/examples/embedded" "${settings[@]}"

    # From inside the clone the sources have the same relative paths as from build/, so ccache has their objects.
    cd fetched/winnow-src
    CCACHE_BASEDIR=$scratch run_outside "${settings[@]}"
    expect_lines 1 '^27$' "$(build/app)"
}

# Beside build/, where ccache finds that most objects are the same.
build_without() {
    local folder=$sources/build-without-${1,,}
    cmake -S "$sources" -B "$folder" -DWINNOW_"$1"=OFF -DWINNOW_STRICT=ON
    cmake --build "$folder" --target winnow winnow_filter winnow_cli
    install_and_move "$folder"
}

without_cuda() {
    build_without CUDA
    run_outside -DCMAKE_PREFIX_PATH="$prefix"
    WINNOW_DEVICE=cuda expect_failure 'built without it' build/example/embedded
}

# Running a kernel would take a GPU, so NVRTC compiles one.
without_opencl() {
    build_without OPENCL
    configure_outside "$sources/examples/embedded" -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build
    WINNOW_DEVICE=opencl expect_failure 'built without it' build/example/embedded
    echo '__global__ void idle() { int spare; }' > idle.cu
    expect_lines 1 '^idle.cu:1:.*warning: .*spare' "$("$prefix/bin/winnow" build idle.cu --target cuda:sm_90)"
}

case ${1-} in
    fetch_content | without_cuda | without_opencl) "$1" ;;
    *) fail "usage: rebuilt.sh fetch_content|without_cuda|without_opencl" ;;
esac

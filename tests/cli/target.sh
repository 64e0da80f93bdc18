#!/usr/bin/env bash
# `winnow build` for AMD's or Intel's GPUs, seen from outside. Usage: target.sh WINNOW TARGET

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
winnow=$1 target=$2 vendor=${2%%:*}
unset WINNOW_CACHE WINNOW_RULES WINNOW_SHOW WINNOW_WARNINGS
ulimit -c 0

build() {
    "$winnow" build --target "$target" "$@"
}

# expect_run STATUS ARGUMENT... sets `output`. Only wrong usage may write to stderr, and then not to stdout.
expect_run() {
    local expected=$1 status=0 quiet=$scratch/stderr
    shift
    build "$@" > "$scratch/stdout" 2> "$scratch/stderr" || status=$?
    output=$(cat "$scratch/stdout" "$scratch/stderr")
    ((expected != 2)) || quiet=$scratch/stdout
    [[ $status == "$expected" && ! -s $quiet ]] || fail "'$*' gave $status:"$'\n'"$output"
}

mkdir temporary kernels
export TMPDIR=$scratch/temporary XDG_CONFIG_HOME=$scratch/config
cd kernels
cat > clean.cl <<'END'
// ocloc would cut the source from R"===( to )===".
#if !defined(__OPENCL_VERSION__) || __OPENCL_C_VERSION__ != STANDARD
#error wrong macros
#endif
kernel void k(global float* x) {
    local float tile[16384];
    tile[get_local_id(0)] = sin(x[0]) * M_PI_F;
    barrier(CLK_LOCAL_MEM_FENCE);
    x[2] = tile[(int)x[1]];
    printf("%f %v4hlf\n", x[2], vload4(1, x));
}
END
sed 's/16384/16385/' clean.cl > local.cl
printf 'kernel void k(global int* x) {\n    int spare;\n}\n' > unused.cl
echo 'void absent(void); kernel void k() { absent(); }' > undefined.cl
echo 'kernel void k() { __asm__ volatile("bogus"); }' > assembly.cl
echo '#pragma clang __debug crash' > crash.cl
echo '__global__ void k() {}' > k.cu
before=$(ls -A)

if ! output=$(build unused.cl 2>&1); then
    [[ ,${WINNOW_TEST_VENDORS-}, != *,$target,* && $output == *': install '* ]] || fail "$output"
    skip "$output"
fi

echo "A clean kernel"
for standard in 1.2 2.0 3.0; do
    expect_run 0 clean.cl -Wall -Werror --opencl-standard $standard -D STANDARD=${standard/./}0
    [[ -z $output ]] || fail "$output"
done

echo "Errors after the front end"
expect_run 1 undefined.cl
expect_lines 1 'error: undefined .*symbol.*absent' "$output"
expect_run 1 local.cl -D STANDARD=120
expect_lines 1 "error: .*655[4-9].*65536" "$output"
expect_run 1 assembly.cl
expect_lines 1 'invalid instruction|syntax error' "$(grep --max-count=1 -E 'instruction|syntax' <<< "$output")"
expect_run 1 crash.cl unused.cl -Wall
expect_lines 1 "error: $vendor's compiler crashed" "$output"
expect_lines 1 '^unused.cl:2:9: warning: ' "$output"

echo "The cache"
expect_from_cache() {
    expect_run 0 unused.cl --format json
    expect_lines 1 "\"from_cache\": ?$1" "$output"
}
expect_from_cache true
AMD_COMGR_SAVE_TEMPS=1 IGC_ShaderDumpEnable=0 expect_from_cache false
other=amd:gfx1030
[[ $vendor == amd ]] || other=intel-gpu:tgllp
target=$other expect_from_cache false

echo "Beside other compilers"
others=(--target "$other" --target "$target")
for more in --device=all --target={amd:gfx90a,intel-gpu:dg2,cuda:sm_90}; do
    ! "$winnow" build unused.cl "$more" &>/dev/null || others+=("$more")
done
expect_run 0 unused.cl -Wall "${others[@]}"
expect_lines 1 'warning: ' "$output"
expect_lines 1 "^unused.cl:2:9: warning: .* \(.*$vendor.*\)$" "$output"

echo "Wrong usage"
target=$vendor:abacus expect_run 2 unused.cl
expect_lines 1 "has no architecture 'abacus'; it has .*${target#*:}" "$output"
expect_run 2 k.cu
expect_lines 1 'CUDA backend' "$output"
TMPDIR=/no/such/folder expect_run 2 crash.cl
expect_lines 1 "cannot make a folder in '/no/such/folder'" "$output"
mkdir -p ../broken/lib
touch ../broken/lib/{libocloc.so,libamd_comgr.so.{2,3}}
ROCM_PATH='' LD_LIBRARY_PATH=$scratch/broken/lib build unused.cl &> "$scratch/stdout" ||  # /opt/rocm may have one.
    expect_lines 1 "install Debian's (libamd-comgr2|intel-opencl-icd)" "$(cat "$scratch/stdout")"

[[ $(ls -A) == "$before" && -z $(ls -A "$TMPDIR") ]] || fail "files were left: $(ls -A . "$TMPDIR")"

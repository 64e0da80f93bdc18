#!/usr/bin/env bash
# The heat example under MPI, on this host alone. Usage: heat.sh HEAT MPIEXEC

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
heat=${1-}
mpiexec=${2-}
[[ -x $heat && -x $mpiexec ]] || skip "there is no MPI"

# shellcheck source=tests/support/mpi.sh
source "$sources/tests/support/mpi.sh"
# So that only the broadcast can spare a rank the compile.
export WINNOW_CACHE=off

# solve RANKS KERNEL_FILE [SELECTOR] sets `output`.
solve() {
    output=$("$mpiexec" -n "$1" "$heat" "${@:2}" 2>&1) || fail "$output"
    expect_lines 1 '^([0-9]+) of \1 cells agree' "$output"
}

kernel=$sources/examples/heat/heat.cl
solve 1 "$kernel"
expect_lines 2 . "$output"
device=$(grep --only-matching --extended-regexp '(cuda|opencl):[0-9]+' <<< "$output")

echo "The ranks of a node take the devices in turn"
solve 4 "$kernel" cpu
cpus=$("$(dirname "$heat")/winnow" devices --format json | grep --only-matching '"type": *"cpu"' | wc --lines)
used=$(grep --only-matching --extended-regexp 'opencl:[0-9]+' <<< "$output" | sort --unique | wc --lines)
((used == (cpus < 4 ? cpus : 4))) || fail "4 ranks used $used of $cpus devices:"$'\n'"$output"

echo "One rank compiles, and each of them reports a warning"
{ echo '#warning mind the edge' && cat "$kernel"; } > warns.cl
solve 3 warns.cl "$device"
expect_lines 1 '^rank 0 compiled' "$output"
expect_lines 2 '^rank [12] loaded' "$output"
expect_lines 3 '^warns.cl:1:[0-9:]* warning: .*mind the edge' "$output"

echo "WINNOW_REPORT_RANK leaves that to one"
WINNOW_REPORT_RANK=0 solve 3 warns.cl "$device"
expect_lines 1 '^warns.cl:1:[0-9:]* warning: .*mind the edge' "$output"

echo "A wrong result fails the job, and a failed build ends it"
sed 's/4\.0f/3.99f/' "$kernel" > wrong.cl
expect_failure 'cells agree' "$mpiexec" -n 2 "$heat" wrong.cl "$device"
echo '#error no kernel' > broken.cl
expect_failure 'broken.cl:1:[0-9:]* error' "$mpiexec" -n 2 "$heat" broken.cl "$device"

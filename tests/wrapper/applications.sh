#!/usr/bin/env bash
# Debian's applications under `winnow run`. Usage: applications.sh COMMAND pyopencl|clpeak

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

winnow=$1
export WINNOW_JOURNAL=$scratch/journal XDG_CONFIG_HOME=$scratch/config
unset WINNOW_RULES WINNOW_SHOW WINNOW_WARNINGS

# Python opens the loader as a dependency of an extension, so it is not in the global scope.
test_pyopencl() {
    local output
    /usr/bin/python3 -c 'import pyopencl' 2>/dev/null || skip "PyOpenCL is not installed"
    export PYOPENCL_NO_CACHE=1
    output=$("$winnow" run -- /usr/bin/python3 -W error "$sources/tests/wrapper/doubles.py" '' 2>&1) || fail "$output"
    expect_lines 0 . "$(grep --invert-match --line-regexp 'sum 90' <<< "$output")"

    output=$("$winnow" run -- /usr/bin/python3 -W ignore "$sources/tests/wrapper/doubles.py" 'x[0] == 1;' 2>&1)
    expect_lines 1 '^<source>:2:6: warning: equality comparison result unused' "$(sed -n 1p <<< "$output")"
    expect_lines 1 '^ +2 \| x\[0\] == 1;$' "$(sed -n 2p <<< "$output")"
    expect_lines 0 generated "$output"
}

test_clpeak() {
    local output
    command -v clpeak >/dev/null || skip "clpeak is not installed"
    output=$("$winnow" run -- clpeak --kernel-latency 2>stderr)
    expect_lines "$(grep --count '^ *Device:' <<< "$output")" 'Kernel launch latency : [0-9]' "$output"
    expect_lines 0 . "$(cat stderr)"
    grep --quiet --line-regexp 'application: clpeak' journal/* || fail "the wrapper saw no build"
}

"test_$2"
expect_lines 0 '^\[\[rule' "$("$winnow" rules unknown journal)"

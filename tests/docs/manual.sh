# shellcheck shell=bash
# What the manual's scripted tests share. Their first argument is the build folder.

# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

build=$1
manual=$build/manual
export PATH=$build/bin:$PATH XDG_CONFIG_HOME=$scratch/config
unset WINNOW_DEVICE WINNOW_RULES WINNOW_SHOW WINNOW_WARNINGS

# run_line NUMBER BLOCK runs one command of a block, with its stderr on stdout. A prompt is dropped.
run_line() {
    bash -ec "$(sed -n "$1{s/^\$ //;p}" "$manual/$2")" 2>&1
}

# expect_same EXPECTED ACTUAL
expect_same() {
    diff --unified <(echo "$1") <(echo "$2") >&2 || fail "the manual says (-) something else than happens (+)"
}

# having WHAT COMMAND... says whether the command succeeds, and that an example is skipped if it does not.
having() {
    "${@:2}" &>/dev/null || { echo "Skipped an example that needs $1" && return 1; }
}

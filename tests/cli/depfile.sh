#!/usr/bin/env bash
# `winnow build --depfile`, as the real Make and Ninja read it. Usage: depfile.sh WINNOW

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
winnow=$1
for tool in make ninja; do
    command -v $tool >/dev/null || skip "there is no $tool"
done
unset MAKEFLAGS

# check TARGET RULE_FILE... builds with a depfile. Rule files are inputs that may have any name.
check() {
    local target=$1 file flags=()
    shift
    for file; do
        mkdir -p "$(dirname "$file")"
        echo 'version = 1' > "$file"
        flags+=(--rules "$file")
    done
    mkdir -p "$(dirname "$target")"
    "$winnow" build "$kernel" "${flags[@]}" --depfile "$target.d" || return
    cp "$target.d" rule.d
}

# Make would take a goal with an equals sign for a variable. Without one, it makes the rule's target.
make_is_content() {
    local status=0 goal=()
    [[ $1 == *=* ]] || goal=("$1")
    make --question --no-builtin-rules --file=rule.d --eval='%.checked:; @:' --eval='%&:; @:' "${goal[@]}" ||
        status=$?
    ((status < 2)) || fail "Make cannot read:"$'\n'"$(cat rule.d)"
    return $status
}

ninja_is_content() {
    [[ $(ninja -n "$1") == *'no work to do'* ]]
}

# expect_followed TOOL TARGET INPUT...: the target is out of date just when one of the inputs is newer.
expect_followed() {
    local tool=$1 target=$2 input
    shift 2
    touch --date=2001-01-01 "$@"
    touch --date=2002-01-01 "$target"
    [[ $tool == make ]] || ninja -t restat
    "${tool}_is_content" "$target" || fail "$tool makes '$target' for no reason:"$'\n'"$(cat rule.d)"
    for input; do
        touch "$input"
        ! "${tool}_is_content" "$target" || fail "$tool misses a change to '$input':"$'\n'"$(cat rule.d)"
        touch --date=2001-01-01 "$input"
    done
}

kernel=label=linux/k.cl
mkdir label=linux
echo '#include "k.h"' > $kernel
echo 'kernel void k() {}' > label=linux/k.h
kernel_files=("$kernel" label=linux/k.h)
# shellcheck disable=SC2016
common=('a b' 'a#b' 'a$b' 'a:b' 'a:=b' 'a+=b' 'a%b' 'a (b)/c' 'a[1,2]' 'a@~b' 'a\b' 'a\ b' 'é')
# shellcheck disable=SC2016
rare=('a;b' 'a\;b' 'a|b' 'a*' 'a?b' 'a[xy]' 'a\*[' 'a\#b' 'a\:b' 'a\=b' "a'\"&<b" 'a$(b)c' $'a\tb')

echo "Make follows every input, and no other file that a name matches as a pattern"
touch ax
check k.checked "${common[@]}" "${rare[@]}"
expect_followed make k.checked "${kernel_files[@]}" "${common[@]}" "${rare[@]}"
check k.checked
expect_followed make k.checked "${kernel_files[@]}"

echo "Make knows the target"
# shellcheck disable=SC2016
for target in label=linux/k.checked "$PWD/label=linux/k.checked" 'k #$:;%|\ [1].checked' 'k&'; do
    check "$target"
    expect_followed make "$target" "${kernel_files[@]}"
done

echo "So does Ninja, for the names that it can hold"
# shellcheck disable=SC2016
printf 'rule check\n  command = touch $out\n  depfile = rule.d\nbuild k.checked: check\n' > build.ninja
ninja
check k.checked
expect_followed ninja k.checked "${kernel_files[@]}"
check k.checked "${common[@]}"
expect_followed ninja k.checked "${kernel_files[@]}" "${common[@]}"

echo "CMake, in a folder with an equals sign"
cat > label=linux/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(check NONE)
add_custom_command(OUTPUT k.checked DEPFILE k.checked.d COMMENT Checking VERBATIM
    COMMAND "$winnow" build "$PWD/$kernel" --depfile "\${PROJECT_BINARY_DIR}/k.checked.d" COMMAND touch k.checked)
add_custom_target(check ALL DEPENDS k.checked)
END
for generator in Ninja 'Unix Makefiles'; do
    cmake -S label=linux -B "label=linux/$generator" -G "$generator"
    cmake --build "label=linux/$generator"
    touch --date=2000-01-01 "label=linux/$generator/k.checked"
    expect_lines 1 Checking "$(cmake --build "label=linux/$generator")"
done

echo "Any other name is an error"
expect_failure 'cannot name .*line break' check k.checked $'a\nb'
expect_failure "cannot name '.*/a\(b\)', as it reads as a member of an archive" check k.checked 'a(b)'
expect_failure 'cannot name .*ends in a backslash' check k.checked "a\\"
expect_failure 'cannot name .*white space' check k.checked 'a '

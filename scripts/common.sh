# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the sources.

set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

# Variables rather than flags, so that a build folder that was configured by hand keeps its choices.
export CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# Lets build folders and checkouts share their objects.
export CCACHE_BASEDIR=$PWD

# Arguments for CMake that compile each target as one unit. Headers take most of an unoptimized build's time.
# shellcheck disable=SC2034
in_units=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

say() {
    printf '== %s\n' "$*" >&2
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

# Installs the packages that are missing from these groups of scripts/packages.txt.
install_packages() {
    local group listed package wanted=() missing=() as_root=()
    for group; do
        read -ra listed < <(sed -n "s/^$group://p" scripts/packages.txt | xargs)
        wanted+=("${listed[@]}")
    done
    if ! command -v apt-get >/dev/null; then
        say "There is no apt-get here, so these Debian packages or their like must be installed already: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    # One unreachable third-party source fails the update, and need not fail the installation.
    "${as_root[@]}" apt-get -qq update || say "Some package lists could not be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}"
}

# Configures build/, with any more arguments for CMake.
configure() {
    say "Configuring $PWD/build"
    cmake -S . -B build "$@"
}

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  debian:
    name: Everything, on Debian 12
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      # LeakSanitizer traces the process that it checks, and .ci/run turns address randomization off for Clang 14.
      options: --cap-add SYS_PTRACE --security-opt seccomp=unconfined
    env:
      CCACHE_DIR: /var/cache/ccache
      WINNOW_CI_TOOLS: /var/cache/winnow-ci
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-debian-${{ github.sha }}
          restore-keys: ccache-debian-
      - uses: actions/cache@v4
        with:
          path: ${{ env.WINNOW_CI_TOOLS }}
          key: tools-${{ hashFiles('.ci/vendors.sh', '.ci/old-glibc') }}
      - run: .ci/run

  ubuntu:
    name: The README's commands, on Ubuntu 24.04 with no CUDA toolkit
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/run
      - run: scripts/test
        env:
          WINNOW_TEST_VENDORS: pocl=5.0

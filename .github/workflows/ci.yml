name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    # On Windows this is Git's Bash, which the tests also call.
    shell: bash

env:
  # The oldest Rust that Cargo.toml allows.
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: 0

jobs:
  all-checks:
    name: Lints, and tests with nauty, LaTeX and Slurm
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" .ci/run

  tests:
    name: Tests on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --no-fail-fast

  packages:
    name: Wheel and binary for ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux binary needs the C library of its runner or a later one. The wheels ask for less.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      PROGRAM: graphgames${{ matrix.suffix }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build and try the binary
        run: |
          cargo build --locked --release --target-dir target/binary
          "target/binary/release/$PROGRAM" reproduce
          mkdir dist
          # An archive keeps the permission to run it.
          tar -czf "dist/graphgames-$TARGET.tar.gz" LICENSE-APACHE LICENSE-MIT -C target/binary/release "$PROGRAM"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          target: ${{ matrix.target }}
      - name: Test the wheel
        run: |
          python -m pip install --requirement python/requirements.txt dist/*.whl
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: graphgames-${{ matrix.target }}
          path: dist
          if-no-files-found: error

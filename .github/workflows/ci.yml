# This workflow passes actionlint, but has never run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: rustup update --no-self-update stable
      - run: python -m pip install pytest pytest-mock pytest-timeout gradescope-utils
      - run: cargo build --locked
      - name: Check the conformance suite, the limits, a dialogue and every sample
        run: python scripts/check-verdicts.py target/debug/harness --sets conformance habits samples
      # The suite drives Unix tools. With CI unset, a test whose tool is absent says so and is skipped.
      - name: Run the test suite
        if: runner.os != 'Windows'
        run: env -u CI cargo test --locked

  wheels:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, system: linux-x86_64, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, system: linux-aarch64, target: aarch64-unknown-linux-gnu }
          - { os: windows-2025, system: windows, target: x86_64-pc-windows-gnu }
          - { os: macos-15, system: macos, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: rustup update --no-self-update stable && rustup target add ${{ matrix.target }}
      - run: python -m pip install maturin
      - run: scripts/build-wheels ${{ matrix.system }}
      - run: python -m pip install --no-index dist/*.whl && harness doctor
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/

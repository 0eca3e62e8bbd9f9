name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        # ARM orders memory more weakly than x86-64, so it shows races that x86-64 hides.
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        command:
          - .ci/run
          - .ci/full jcstress soak exhaustion
          - .ci/full lincheck
          - .ci/full faults
          - .ci/full jdk25 diagnosis frameworks kafka spring-boot-3 spring-boot-4 boot-lines
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      - run: ${{ matrix.command }}

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# A newer commit on a pull request makes the older run pointless.
concurrency:
  group: ${{ github.workflow }}-${{ github.head_ref || github.run_id }}
  cancel-in-progress: true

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
          - .ci/full projects-17 projects-25
          - .ci/full release workflows
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      - run: ${{ matrix.command }}

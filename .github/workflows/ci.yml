name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      # The compile-error snapshots are compared on this version.
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots
          path: target/ci/*.png

name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 22, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run demo
      - name: Install the package, set up a project, and prove the guard
        shell: bash
        run: |
          npm install -g "./$(npm pack --silent | tail -n 1)"
          mkdir "$RUNNER_TEMP/a project" && cd "$RUNNER_TEMP/a project" && git init -q
          comet init --yes --workflow all --platform claude,codex
          comet doctor
          comet uninstall
          test -z "$(git status --porcelain -- .claude .codex .agents)"
      # The other tests need a POSIX shell and symbolic links.
      - if: runner.os == 'Windows'
        run: npm test -- test/documents
      - if: runner.os != 'Windows'
        run: npm test

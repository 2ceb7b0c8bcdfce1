name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
      - name: Let bubblewrap make namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
        shell: bash -el {0}

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: npm run demo
      - name: Review a Python agent
        run: |
          cli="$PWD/dist/cli/index.js"
          git init "$RUNNER_TEMP/agent" && cd "$RUNNER_TEMP/agent"
          node "$cli" odyssey scaffold --language python
          git add --all && git -c user.name=ci -c user.email=ci@localhost commit -m Agent
          node "$cli" ci review --head-only
      - run: npm ci
      - run: npm run test:portable

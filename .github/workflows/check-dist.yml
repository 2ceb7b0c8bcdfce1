name: Check dist

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check-dist:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: npm ci
      - id: compare
        run: npm run check-dist
      - name: Offer the expected dist/
        if: failure() && steps.compare.outcome == 'failure'
        uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/

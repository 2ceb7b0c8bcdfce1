# The Action, gating this repository's own example agent.
name: Example

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited]
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read
  checks: write
  pull-requests: write

concurrency:
  group: example-${{ github.ref }}
  cancel-in-progress: true

jobs:
  regression:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - id: review
        uses: ./
        with:
          config: examples/support-agent/dystopic.yaml
          timeout-minutes: 5
      - name: Show the outputs
        if: ${{ !cancelled() }}
        env:
          STATUS: ${{ steps.review.outputs.status }}
          REGRESSIONS: ${{ steps.review.outputs.regressions }}
        run: echo "status=$STATUS regressions=$REGRESSIONS"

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

# Only a push to a pull request cancels a run: the review of its older commit.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.action != 'edited' && github.event.pull_request.number || github.run_id }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' && github.run_attempt == 1 }}

jobs:
  regression:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Unlike a user's workflow, this runs the pull request's own Action, since that is what it tests.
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

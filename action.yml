name: Dystopic agent regression gate
description: Runs your agent's scenarios on the merge-base and the head, and blocks a pull request that makes it worse.
branding:
  icon: shield
  color: red

inputs:
  github-token:
    description: The token for fetching history and posting the comment and the check run.
    default: ${{ github.token }}
  config:
    description: The config, relative to the workspace. Each config and suite has its own comment.
    default: dystopic.yaml
  suite:
    description: The suite to run.
    default: default
  repeats:
    description: Trials per scenario and side. Defaults to the suite's, or 1.
  fresh:
    description: Reuse no stored result.
    default: 'false'
  concurrency:
    description: Trials at once. Defaults to 32, or to four per core where each trial starts a process.
  max-trials:
    description: The most trials to spend. Defaults to five runs of the suite on both sides, plus 100.
  timeout-minutes:
    description: A hard limit on setup and trials. Without one, a review goes on until no trial has finished for 30 minutes, or for 5.5 hours.
  forks:
    description: Whether to `skip` or `run` pull requests from forks.
    default: skip
  drafts:
    description: Whether to `skip` or `run` draft pull requests.
    default: skip
  on-incomplete:
    description: Whether an incomplete review is green (`skip`) or red (`fail`). `auto` is red only in a merge queue.
    default: auto
  comment:
    description: Whether to keep a sticky comment on the pull request.
    default: 'true'
  cache:
    description: Whether to carry stored results between jobs in the Actions cache.
    default: 'true'
  upload-report:
    description: Whether to upload the HTML report as an artifact, which whoever can read the repository can open.
    default: 'true'
  platform-suite:
    description: Whether your platform reviews the commit, with the suite and the gate that it holds.
    default: 'false'
  api-key:
    description: A key for the platform, with the role `ci`. It implies `platform-suite`.
  base-url:
    description: The platform's address. Defaults to the variable `DYSTOPIC_BASE_URL`.

outputs:
  status:
    description: '`pass`, `neutral`, `blocked`, `error` or `skipped`.'
  skip-reason:
    description: '`fork`, `draft`, `dependabot`, `deleted` or `closed`; for an incomplete review, `timeout` or `quota`.'
  regressions:
    description: How many scenarios regressed.
  improvements:
    description: How many scenarios improved.
  pass-rate:
    description: Head's pass rate over the gating scenarios, from 0 to 1.
  review-id:
    description: The review's id.
  review-json:
    description: The path of the review as JSON.
  junit:
    description: The path of the review as JUnit XML.
  report:
    description: The path of the HTML report.

runs:
  using: node24
  main: dist/action/index.js

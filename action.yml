name: Dystopic agent regression gate
description: Runs your agent's scenarios on the merge-base and the head, and blocks a pull request that makes it worse.
branding:
  icon: shield
  color: red

inputs:
  github-token:
    description: The token used to fetch git history, and to post the comment and the check run.
    default: ${{ github.token }}
  config:
    description: The path of the config file, relative to the workspace. Each config and suite gets its own comment.
    default: dystopic.yaml
  suite:
    description: The suite to run.
    default: default
  repeats:
    description: How many times to run each scenario on base and on head. Each run is one trial. Defaults to the suite's setting, or 1.
  fresh:
    description: Whether to run every trial again instead of reusing stored results.
    default: 'false'
  concurrency:
    description: How many trials to run in parallel. Defaults to 32, or to four per core if each trial starts its own process.
  max-trials:
    description: The maximum number of trials, to cap the cost. Defaults to five runs of the suite on both base and head, plus 100.
  timeout-minutes:
    description: A hard time limit for setup and trials. By default, a review stops when no trial has finished for 30 minutes, or after 5.5 hours in total.
  forks:
    description: Whether to `skip` or `run` pull requests from forks.
    default: skip
  drafts:
    description: Whether to `skip` or `run` draft pull requests.
    default: skip
  on-incomplete:
    description: Whether a review cut short by a timeout or a provider's quota passes (`skip`) or fails (`fail`). `auto` fails only in a merge queue.
    default: auto
  comment:
    description: Whether to post the result as a pull request comment, which later runs update.
    default: 'true'
  cache:
    description: Whether to save trial results in the Actions cache, so that later jobs can reuse them.
    default: 'true'
  upload-report:
    description: Whether to upload the HTML report as an artifact. Anyone who can read the repository can open it.
    default: 'true'
  platform-suite:
    description: Whether to run the review on your self-hosted platform, with the suite and gate stored there.
    default: 'false'
  api-key:
    description: An API key for the platform, with the role `ci`. Setting it turns on `platform-suite`.
  base-url:
    description: The platform's URL. Defaults to the environment variable `DYSTOPIC_BASE_URL`.

outputs:
  status:
    description: '`pass`, `neutral`, `blocked`, `error` or `skipped`.'
  skip-reason:
    description: Why the review was skipped (`fork`, `draft`, `dependabot`, `deleted` or `closed`) or incomplete (`timeout` or `quota`).
  regressions:
    description: How many scenarios regressed.
  improvements:
    description: How many scenarios improved.
  pass-rate:
    description: Head's pass rate over the scenarios that count towards the gate, from 0 to 1.
  review-id:
    description: The review's id.
  review-json:
    description: The path of the JSON report.
  junit:
    description: The path of the JUnit XML report.
  report:
    description: The path of the HTML report.

runs:
  using: node24
  main: dist/action/index.js

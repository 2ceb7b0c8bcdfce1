/**
 * The workflow step that swaps the copy of the Action in `folder` for the base branch's.
 * `uses: owner/repo/path@branch` would do it in one line, but GitHub downloads that before the
 * first step, and so fails the pull request that brings the copy.
 */
export function baseCopyStep(folder: string): object {
  return {
    name: "Use the base branch's copy of the Action",
    if: "github.event_name == 'pull_request' || github.event_name == 'merge_group'",
    shell: 'bash',
    env: {
      BASE: '${{ github.base_ref || github.event.merge_group.base_ref }}',
      TOKEN: '${{ github.token }}',
    },
    // A depth would make a full clone shallow. The empty header drops one that the checkout left.
    run: `fetch=(fetch --no-tags --no-recurse-submodules origin "refs/heads/\${BASE#refs/heads/}")
[ "$(git rev-parse --is-shallow-repository)" = false ] || fetch+=(--depth=1)
header="http.$GITHUB_SERVER_URL/.extraheader"
login="AUTHORIZATION: basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\\n')"
LOGIN=$login git -c "$header=" --config-env="$header=LOGIN" "\${fetch[@]}"
copy=${folder}
if git rev-parse --quiet --verify "FETCH_HEAD:$copy/action.yml"; then
  git restore --source=FETCH_HEAD -- ":/$copy"
else
  echo "::notice::The base branch has no copy of the Action yet, so this commit's own is used."
fi
`,
  };
}

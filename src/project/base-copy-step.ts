/**
 * The workflow step that replaces the copy of the Action in `folder` with the base branch's, so
 * that a pull request cannot pass by editing it. `uses: owner/repo/path@branch` would be shorter,
 * but GitHub downloads that before any step runs, which fails the pull request that adds the copy.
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
    // --depth is only for shallow clones, since it would make a full clone shallow. The empty
    // header clears any that actions/checkout left behind.
    run: `fetch=(fetch --no-tags --no-recurse-submodules origin "refs/heads/\${BASE#refs/heads/}")
[ "$(git rev-parse --is-shallow-repository)" = false ] || fetch+=(--depth=1)
header="http.$GITHUB_SERVER_URL/.extraheader"
login="AUTHORIZATION: basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\\n')"
LOGIN=$login git -c "$header=" --config-env="$header=LOGIN" "\${fetch[@]}"
copy=${folder}
if git rev-parse --quiet --verify "FETCH_HEAD:$copy/action.yml"; then
  git restore --source=FETCH_HEAD -- ":/$copy"
else
  echo "::notice::The base branch has no copy of the Action yet, so this commit's copy is used."
fi
`,
  };
}

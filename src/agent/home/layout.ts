// What a side's home shares with the user's. Paths are relative to a home, with forward slashes.

const paths = (text: string) => text.trim().split(/\s+/);

/**
 * Package caches, by the command that fills them. They are safe to share because their entries are
 * named by content or version.
 */
export const PACKAGE_CACHES = new Map(
  Object.entries({
    npm: ['.npm'],
    pnpm: ['.local/share/pnpm/store', '.cache/pnpm'],
    yarn: ['.cache/yarn', '.yarn/berry/cache'],
    bun: ['.bun/install/cache'],
    pip: ['.cache/pip'],
    uv: ['.cache/uv'],
    poetry: ['.cache/pypoetry/cache', '.cache/pypoetry/artifacts'],
    go: ['go/pkg/mod', '.cache/go-build'],
    cargo: ['.cargo/registry', '.cargo/git'],
  }),
);

const SHARED = new Set([
  ...[...PACKAGE_CACHES.values()].flat(),
  // Other caches of packages, and their locks
  ...paths(`
    .cargo/.package-cache .cargo/.package-cache-mutate .cargo/.global-cache go/pkg/sumdb .pnpm-store
    .cache/node .cache/node-gyp .cache/deno .cache/pipenv .cache/pdm .cache/composer .cache/prisma
    .cache/ms-playwright .cache/puppeteer .cache/Cypress .m2/repository .m2/wrapper .gradle .ivy2
    .nuget .conda .mamba`),
  // Toolchains
  ...paths(`
    .rustup .nvm .fnm .volta .nodenv .pyenv .rbenv .rvm .asdf .sdkman .ghcup .dotnet .nix-profile sdk
    .local/share/mise .local/state/mise .cache/mise .local/share/fnm .local/state/fnm_multishells
    .local/share/uv/python miniconda miniconda3 miniforge3 anaconda3 micromamba setup-pnpm`),
  // Models and their data
  ...paths(`
    .cache/huggingface .cache/torch .cache/whisper .cache/chroma .cache/llama.cpp .cache/lm-studio
    .ollama .keras nltk_data`),
  // Credentials that their tools refresh. Refreshing a copy would sign the user out.
  ...paths(`
    .aws .azure .config/gcloud .config/gh .kube .docker .ssh .gnupg .oci .claude/.credentials.json
    .codex/auth.json`),
  // The user's own folders, which macOS asks for consent to read
  ...paths('Library AppData Desktop Documents Downloads Pictures Movies Music .Trash'),
]);

/** Folders that many programs use, such as `.cache`. Each entry in them is mirrored separately. */
const COMMON_FOLDERS = new Set(
  [...SHARED, ...paths('.local/bin/* bin/* go/bin/* .cargo/bin/* .bun/bin/*')].flatMap((path) =>
    path.split('/').map((_, depth, names) => names.slice(0, depth).join('/')),
  ),
);

/** Variables that say where tools install or keep state, each with its usual path within a home. */
export const LOCATION_VARIABLES: Record<string, string> = {
  XDG_CACHE_HOME: '.cache',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_BIN_HOME: '.local/bin',
  PYTHONUSERBASE: '.local',
  PIPX_HOME: '.local/share/pipx',
  PIPX_BIN_DIR: '.local/bin',
  UV_TOOL_DIR: '.local/share/uv/tools',
  UV_TOOL_BIN_DIR: '.local/bin',
  PNPM_HOME: '.local/share/pnpm',
  BUN_INSTALL: '.bun',
  DENO_INSTALL_ROOT: '.deno',
  CARGO_HOME: '.cargo',
  CARGO_INSTALL_ROOT: '.cargo',
  CARGO_TARGET_DIR: 'target',
  GOPATH: 'go',
  GOBIN: 'go/bin',
  NPM_CONFIG_PREFIX: '.npm-global',
  npm_config_prefix: '.npm-global',
};

export function isShared(path: string): boolean {
  return path.split('/').some((_, depth, names) => SHARED.has(names.slice(0, depth + 1).join('/')));
}

export function isCommonFolder(path: string): boolean {
  return COMMON_FOLDERS.has(path);
}

/**
 * Paths that are not mirrored: our own folders, which hold the platform's keys, and the user's
 * Python packages, which `chainUserPackages` makes available instead.
 */
export function isLeftOut(path: string): boolean {
  return /^\.((config|cache|local\/share)\/dystopic|local\/lib\/python[^/]*)$/.test(path);
}

export function joinRelative(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

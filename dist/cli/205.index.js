export const id = 205;
export const ids = [205];
export const modules = {

/***/ 2205:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  review: () => (/* binding */ review_review),
  reviewLocally: () => (/* binding */ reviewLocally)
});

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 6 modules
var schemas = __webpack_require__(6921);
;// CONCATENATED MODULE: ./build/js/text/order.js
/** Compares by code unit, so that digests and choices are the same in every locale. */
function byText(textOf) {
    return (one, other) => {
        const [left, right] = [textOf(one), textOf(other)];
        return Number(left > right) - Number(left < right);
    };
}

;// CONCATENATED MODULE: ./build/js/agent/environment.js

/** The runner's and our own credentials, its command files, and what points git at the user's clone. */
const WITHHELD = /^(INPUT_.*|STATE_.*|ACTIONS_.*|GITHUB_(TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY|ARTIFACTS|EVENT_PATH)|GH_(ENTERPRISE_)?TOKEN|DYSTOPIC_(API_KEY|CACHE_DIR)|GIT_(DIR|WORK_TREE|INDEX_FILE))$/i;
const SYSTEM = matcher([
    ...[
        'PATH',
        'HOME',
        'USER',
        'LOGNAME',
        'SHELL',
        'LANG',
        'LANGUAGE',
        'LC_*',
        'TZ',
        'LD_LIBRARY_PATH',
    ],
    ...['TMPDIR', 'TMP', 'TEMP', 'RUNNER_TRACKING_ID'],
    ...['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'],
    ...[
        'SSL_CERT_FILE',
        'SSL_CERT_DIR',
        'NODE_EXTRA_CA_CERTS',
        'REQUESTS_CA_BUNDLE',
        'CURL_CA_BUNDLE',
    ],
    ...['SYSTEMROOT', 'WINDIR', 'COMSPEC', 'PATHEXT', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA'],
]);
const PROVIDERS = matcher([
    ...['OPENAI_*', 'AZURE_OPENAI_*', 'ANTHROPIC_*', 'GOOGLE_GENERATIVE_AI_API_KEY', 'CO_API_KEY'],
    ...[
        'GEMINI',
        'GOOGLE',
        'MISTRAL',
        'GROQ',
        'COHERE',
        'XAI',
        'DEEPSEEK',
        'OPENROUTER',
        'TOGETHER',
        'FIREWORKS',
        'AI_GATEWAY',
    ].map((provider) => `${provider}_API_KEY`),
]);
const SECRET_NAME = /SECRET|PASSW|PASSPHRASE|CREDENTIAL|WEBHOOK|TOKEN(?!S|IZER)|KEY($|_)|_PWD$|(^|_)(PASS|AUTH|PAT|DSN)($|_)/i;
const PLAIN_WORD = /^[a-z]{1,12}$/;
const SHORTEST_TOKEN = 8;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;
/** All that repo code may ever see. A token is withheld under any name that holds it. */
function withoutCredentials(env, token = '') {
    // A dummy token such as "x" is part of almost any value.
    const holdsToken = (value) => token.length >= SHORTEST_TOKEN && value.includes(token);
    return Object.fromEntries(Object.entries(env).filter((pair) => pair[1] !== undefined && !WITHHELD.test(pair[0]) && !holdsToken(pair[1])));
}
/** An agent gets only what it needs, so that a test cannot reach production by accident. */
function agentEnvironment(recipe, env) {
    const named = namedBy(recipe);
    const allowed = Object.entries(env).filter(([name]) => SYSTEM(name) || PROVIDERS(name) || named(name));
    const result = { ...Object.fromEntries(allowed), ...recipe.env };
    if (!Object.keys(result).some((name) => /^(https?|all)_proxy$/i.test(name)))
        return result;
    // A company's proxy cannot reach our loopback.
    const direct = [result.no_proxy ?? result.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
    return { ...result, NO_PROXY: direct, no_proxy: direct };
}
/** Why the recipe cannot run in `env`, if it cannot. */
function missingVariables(recipe, env) {
    const missing = recipe.required_env.filter((name) => !(recipe.env[name] ?? env[name]));
    if (missing.length === 0)
        return undefined;
    const withheld = missing.find((name) => WITHHELD.test(name));
    return withheld === undefined
        ? `agent.required_env names ${missing.join(', ')}, which is empty or unset. Export it; in a workflow, pass it under the step's "env". The job's own token is never passed on.`
        : `agent.required_env names ${withheld}, which agents never get. Pass a credential of the agent's own, under another name.`;
}
/** The variables passed to an agent that could change its behaviour, such as a model's name or key. */
function passedVariables(recipe, env) {
    const named = namedBy(recipe);
    const passed = Object.entries(env)
        .filter(([name]) => PROVIDERS(name) || named(name))
        .sort(byText(([key]) => key));
    const isSecret = ([name, value]) => SECRET_NAME.test(name) || URL_PASSWORD.test(value);
    return { settings: passed.filter((pair) => !isSecret(pair)), secrets: passed.filter(isSecret) };
}
/** The values to mask: what looks like a credential, and whatever a recipe asks to be passed on. */
function secretValues(recipes, env) {
    const named = recipes.map(namedBy);
    return Object.entries(env).flatMap(([name, value]) => {
        const isSecret = SECRET_NAME.test(name) ||
            (!SYSTEM(name) && !PLAIN_WORD.test(value) && named.some((matches) => matches(name)));
        return [...(isSecret ? [value] : []), ...(URL_PASSWORD.exec(value)?.slice(1) ?? [])];
    });
}
function namedBy(recipe) {
    return matcher([...recipe.required_env, ...recipe.pass_env]);
}
/** Ignores case, as Windows does and as the proxy variables need. */
function matcher(patterns) {
    const ends = patterns.map((pattern) => pattern.toUpperCase().split('*'));
    return (name) => {
        const upper = name.toUpperCase();
        return ends.some(([start = '', end]) => end === undefined ? upper === start : upper.startsWith(start) && upper.endsWith(end));
    };
}

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./build/js/process/scratch.js + 2 modules
var process_scratch = __webpack_require__(5553);
// EXTERNAL MODULE: ./build/js/schema/preflight.js
var preflight = __webpack_require__(7635);
// EXTERNAL MODULE: ./build/js/text/phrases.js
var phrases = __webpack_require__(1458);
;// CONCATENATED MODULE: ./build/js/git/refs.js

function findCommit(repository, ref) {
    return repository.lookUp(['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`]);
}
/** `setting` is what the user would change, such as `--base`. */
async function resolveCommit(repository, ref, setting) {
    const commit = await findCommit(repository, ref);
    if (commit !== undefined)
        return commit;
    throw new preflight/* PreflightError */.w('ref_not_found', `${setting} "${ref}" is not a commit in this repository. Check the spelling, or fetch it first.`);
}
async function currentCommit(repository) {
    const commit = await findCommit(repository, 'HEAD');
    if (commit !== undefined)
        return commit;
    throw new preflight/* PreflightError */.w('ref_not_found', 'This branch has no commit yet. Commit the agent first.');
}
async function defaultBranchTip(repository) {
    for (const ref of ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']) {
        const commit = await findCommit(repository, ref);
        if (commit !== undefined)
            return commit;
    }
    throw new preflight/* PreflightError */.w('ref_not_found', 'There is no origin/HEAD, main or master to compare with. Name a branch with --base, or use --head-only.');
}
function currentBranch(repository) {
    return repository.lookUp(['symbolic-ref', '--short', '-q', 'HEAD']);
}
/** The `owner/name` at the end of origin's URL. */
async function originName(repository) {
    const url = await repository.lookUp(['config', 'remote.origin.url']);
    return /^(?:\w+:\/\/[^/]+\/|[^/]+:)(?:.*\/)?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url ?? '')?.[1];
}
async function contains(repository, commit, ancestor) {
    return (await repository.lookUp(['merge-base', '--is-ancestor', ancestor, commit])) !== undefined;
}

;// CONCATENATED MODULE: ./build/js/git/history.js






const LIST_TIMEOUT_S = 60;
const FETCH_TIMEOUT_S = 900;
const DEPTHS = [16, 128, 2048];
const FETCH_ADVICE = 'Give the job "contents: read", or check out with "fetch-depth: 0" so that nothing is missing.';
/** The commit that a branch is at on origin right now, or why that is unknown. */
async function remoteTip(repository, branch) {
    const ref = `refs/heads/${branch}`;
    const { ok, output } = await askOrigin(repository, ['ls-remote', 'origin', ref], LIST_TIMEOUT_S);
    if (!ok)
        return { problem: `origin did not answer (${oneLine(output)}). ${FETCH_ADVICE}` };
    const lines = output.split(/\r?\n/);
    const commit = lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
    return commit ? { commit } : { problem: 'origin has no such branch. Retarget the pull request.' };
}
/** The branches on origin that match a glob, by the commit that each is at. */
async function remoteBranches(repository, glob) {
    const { output } = await askOrigin(repository, ['ls-remote', 'origin', `refs/heads/${glob}`], LIST_TIMEOUT_S);
    return new Map([...output.matchAll(/^(\w+)\t(\S+)/gm)].map(([, commit = '', ref = '']) => [commit, ref]));
}
async function fetchMissing(repository, commits) {
    const found = await Promise.all(commits.map((commit) => findCommit(repository, commit)));
    const missing = commits.filter((_, index) => found[index] === undefined);
    if (missing.length === 0)
        return;
    // A depth would make a full clone shallow.
    const depth = shallowEdges(repository).size > 0 ? [await depthOption(repository, 0)] : [];
    await fetch(repository, missing, depth);
}
/** The merge-base of two commits that are present. A shallow clone is deepened until it is sure. */
async function mergeBase(repository, one, other) {
    for (let round = 0;; round++) {
        const found = await repository.lookUp(['merge-base', one, other]);
        const edges = shallowEdges(repository);
        if (found !== undefined && edges.size === 0)
            return found;
        // A nearer ancestor may hide behind any edge of the history above the one that was found.
        const above = await repository.text(['rev-list', one, other, ...(found ? [`^${found}`] : [])]);
        const cutShort = above.split('\n').some((commit) => edges.has(commit));
        if (found !== undefined && !cutShort)
            return found;
        if (!cutShort || round > DEPTHS.length) {
            throw new preflight/* PreflightError */.w('merge_base_not_found', `${(0,phrases/* shortSha */.Fu)(one)} and ${(0,phrases/* shortSha */.Fu)(other)} have no history in common that git can reach, ` +
                'so there is no base to compare with. Rebase the branch onto its base branch.');
        }
        await fetch(repository, [one, other], [await depthOption(repository, round)]);
    }
}
/** Counts from what the clone holds, so that a fetch never takes history away. */
async function depthOption(repository, round) {
    const more = DEPTHS[round];
    if (more === undefined)
        return '--unshallow';
    return `--depth=${Number(await repository.text(['rev-list', '--count', '--all'])) + more}`;
}
function shallowEdges(repository) {
    const file = (0,external_node_path_.join)(repository.gitDir, 'shallow');
    return new Set((0,external_node_fs_.existsSync)(file) ? (0,external_node_fs_.readFileSync)(file, 'utf8').split('\n').filter(Boolean) : []);
}
/** Fetching by id moves no ref. */
async function fetch(repository, commits, depth) {
    const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
    const { ok, output } = await askOrigin(repository, ['fetch', ...options, ...depth, 'origin', ...commits], FETCH_TIMEOUT_S);
    if (ok)
        return;
    throw new preflight/* PreflightError */.w('ref_not_found', `Could not fetch ${commits.map(phrases/* shortSha */.Fu).join(' and ')} from origin (${(0,phrases/* oneLine */.TN)(output)}). ${FETCH_ADVICE}`);
}
/** A call that may hang, so it is timed, and ends with us. SIGTERM lets git remove its locks. */
async function askOrigin(repository, args, timeoutS) {
    const scratch = new process_scratch/* Scratch */.f();
    const git = scratch.spawn('git', args, {
        cwd: repository.root,
        env: repository.environment(),
        killSignal: 'SIGTERM',
    });
    const { code, timedOut } = await git.finishWithin(timeoutS).finally(scratch.close);
    return { ok: code === 0, output: timedOut ? `no answer in ${timeoutS} s` : git.log.text() };
}

// EXTERNAL MODULE: ./build/js/git/repository.js
var git_repository = __webpack_require__(6833);
// EXTERNAL MODULE: ./build/js/git/working-tree.js
var working_tree = __webpack_require__(9367);
// EXTERNAL MODULE: ./build/js/schema/config.js
var schema_config = __webpack_require__(7292);
// EXTERNAL MODULE: ./node_modules/jsonc-parser/lib/umd/main.js
var main = __webpack_require__(9547);
// EXTERNAL MODULE: ./build/js/schema/json.js
var json = __webpack_require__(6176);
;// CONCATENATED MODULE: ./build/js/harness/imports.js




const CODE_FILE = /\.[cm]?[jt]sx?$/;
const ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\n]{1,300})['"`]/g;
const inBrackets = (inner) => `(?:[^()]|\\(${inner}{0,200}\\))`;
const READERS = String.raw `readFile(?:Sync)?|readdir(?:Sync)?|URL|path\.(?:join|resolve)|(?<!\.)(?:join|resolve)`;
/** The arguments of a call that names a file or folder. It consumes nothing, so calls may nest. */
const READ = new RegExp(`(?=\\b(?:${READERS})\\s*\\((${inBrackets(inBrackets('[^()]'))}{1,300}))`, 'g');
const LITERAL = /'([^'\n]*)'|"([^"\n]*)"|`([^`$]*)[^`]*`/g;
/**
 * The id of each of the committed `roots`, and of each file that they import or read, at any depth.
 * It reads the text and runs nothing, so it cannot see a name that is wholly computed.
 */
async function withImports(roots, files) {
    const { tree } = files;
    const found = new Map();
    let aliases;
    for (let named = roots; named.length > 0;) {
        const fresh = [...new Set(named)].filter((path) => !found.has(path) && tree.blobOf(path) !== undefined);
        named = [];
        for (const path of fresh)
            found.set(path, tree.blobOf(path) ?? '');
        for (const { path, blob, text } of await files.readText(fresh.filter((each) => CODE_FILE.test(each)))) {
            found.set(path, blob);
            const folder = external_node_path_.posix.dirname(path);
            for (const [, name = ''] of text.matchAll(IMPORT)) {
                if (name.startsWith('node:'))
                    continue;
                const targets = name.startsWith('.')
                    ? [external_node_path_.posix.join(folder, name)]
                    : expand(name, (aliases ??= await aliasesOf(roots[0] ?? '', files)));
                named = named.concat(targets.flatMap((target) => moduleAt(target, tree) ?? []));
            }
            for (const [, args = ''] of text.matchAll(READ))
                named = named.concat(dataNamedBy(args, [folder, files.folder], tree));
        }
    }
    return Object.fromEntries([...found].sort(byText(([key]) => key)));
}
/** The file that the literals spell out or, where the rest is computed, the data in their folder. */
function dataNamedBy(args, folders, tree) {
    const parts = [...args.matchAll(LITERAL)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');
    for (let length = parts.length; length > 0; length--) {
        const named = folders.flatMap((folder) => {
            const path = external_node_path_.posix.join(folder, ...parts.slice(0, length)).replace(/\/$/, '');
            if (tree.blobOf(path) !== undefined)
                return path;
            if (path === '.' || `${folder}/`.startsWith(`${path}/`))
                return [];
            return tree.paths.filter((each) => each.startsWith(`${path}/`) && !CODE_FILE.test(each));
        });
        if (named.length > 0)
            return named;
    }
    return [];
}
function moduleAt(path, tree) {
    const stems = [path, path.replace(CODE_FILE, ''), external_node_path_.posix.join(path, 'index')];
    return [path, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))].find((each) => tree.blobOf(each) !== undefined);
}
function expand(name, aliases) {
    return aliases.flatMap(([pattern, target]) => {
        const [start = '', end] = pattern.split('*');
        if (end === undefined)
            return name === pattern ? target : [];
        if (!name.startsWith(start) || !name.endsWith(end))
            return [];
        return target.split('*').join(name.slice(start.length, name.length - end.length));
    });
}
/** From the `paths` of each tsconfig.json and the `imports` of each package.json above `entry`. */
async function aliasesOf(entry, files) {
    const manifests = files.tree.paths.filter((path) => {
        const [, folder] = /^(.*\/|)(?:tsconfig|package)\.json$/.exec(path) ?? [];
        return folder !== undefined && entry.startsWith(folder);
    });
    return (await files.readText(manifests)).flatMap(({ path, text }) => {
        const manifest = (0,main.parse)(text);
        const options = (0,json/* child */.jf)(manifest, 'compilerOptions');
        const baseUrl = (0,json/* child */.jf)(options, 'baseUrl');
        const root = external_node_path_.posix.join(external_node_path_.posix.dirname(path), typeof baseUrl === 'string' ? baseUrl : '.');
        const map = (0,json/* child */.jf)(options, 'paths') ?? (0,json/* child */.jf)(manifest, 'imports');
        return Object.entries((0,json/* isRecord */.u4)(map) ? map : {}).flatMap(([pattern, targets]) => ((0,json/* isList */.Lv)(targets) ? targets : (0,json/* isRecord */.u4)(targets) ? Object.values(targets) : [targets])
            .filter((target) => typeof target === 'string')
            .map((target) => [pattern, external_node_path_.posix.join(root, target)]));
    });
}

;// CONCATENATED MODULE: ./build/js/harness/recipe-check.js


/** The script that a command starts. Later words may be outputs, or paths in a container. */
const SCRIPT = /^(?:(?:\w+=\S*|env|exec|npx|(?:uv|poetry|deno|bun) run|python[\d.]*|node|tsx|bun|ruby|(?:ba)?sh|-u) +)*(["']?)([\w./@-]+\.(?:py|sh|bash|[cm]?js|ts|rb))\1(?: |$)/;
/** The file that a recipe starts, relative to the root of the repository, if that can be told. */
function scriptOf({ recipe, entry }, files) {
    if (recipe.entrypoint_file !== undefined)
        return files.resolve(recipe.entrypoint_file, entry.at('agent', 'entrypoint_file'));
    return scriptIn(recipe.run_command ?? '', files.folder);
}
/** The same for a command that runs in `folder`. */
function scriptIn(command, folder) {
    const script = SCRIPT.exec(command.trim())?.[2];
    if (script?.startsWith(`${schema_config/* HOSTED_CHECKOUT */.PU}/`))
        return script.slice(schema_config/* HOSTED_CHECKOUT */.PU.length + 1);
    return script === undefined || script.startsWith('/') ? undefined : external_node_path_.posix.join(folder, script);
}
/** Finds a recipe that starts a file which `files`, the side's own commit, lacks. */
function findMissingFile(config, files) {
    const { recipe, entry } = config;
    // A setup may build the file.
    const path = recipe.setup === undefined ? scriptOf(config, files) : undefined;
    if (path === undefined || files.tree.mayHold(path))
        return undefined;
    return recipe.entrypoint_file === undefined
        ? entry.at('agent', 'run_command').error('run_command_missing_file', files.missing(path))
        : entry.at('agent', 'entrypoint_file').error('entrypoint_missing_file', files.missing(path));
}

;// CONCATENATED MODULE: ./build/js/harness/agent-files.js


/**
 * Tells the files that can change a side's behaviour. Every version of `paths` has a say, so
 * that neither narrowing them nor moving a folder hides a change.
 */
async function agentFiles(files, own, patterns) {
    if (patterns.includes(undefined)) {
        const suiteFiles = new Set(own.suiteFiles);
        return (path) => !suiteFiles.has(path);
    }
    const script = scriptOf(own, files);
    const covered = new Set([
        ...patterns.flatMap((list) => list ?? []).flatMap((pattern) => files.match(pattern, own.entry)),
        ...Object.keys(await withImports(script === undefined ? [] : [script], files)),
    ]);
    return (path) => covered.has(path);
}

;// CONCATENATED MODULE: ./build/js/schema/harness.js
function scorerName(scorer) {
    return scorer.name ?? scorer.type;
}
/** A trial's checks, in the order of its trace. */
function checksOf(harness, scenario) {
    return [...harness.constraints, ...scenario.constraints, ...scenario.scorers];
}
function customScorers({ constraints, scenarios, }) {
    const scorers = [
        ...constraints,
        ...scenarios.flatMap((each) => [...each.scorers, ...each.constraints]),
    ];
    const modules = scorers.flatMap((scorer) => (scorer.type === 'custom' ? scorer.module : []));
    return [...new Map(modules.map((module) => [moduleKey(module), module])).values()];
}
function handlersOf({ tools }) {
    return tools.flatMap(({ handler }) => handler ?? []);
}
function moduleKey(module) {
    return `${module.file}#${module.export}`;
}
/** The files behind each handler and scorer in use. */
function filesOf(harness) {
    const keys = [...handlersOf(harness), ...customScorers(harness)].map(moduleKey);
    return Object.fromEntries(keys.map((key) => [key, harness.code.get(key)?.files]));
}

// EXTERNAL MODULE: ./node_modules/fastest-levenshtein/mod.js
var mod = __webpack_require__(1916);
;// CONCATENATED MODULE: ./build/js/text/nearest.js


/** The known name that `name` is probably a misspelling of. */
function nearest(name, known, edits = 3) {
    const folded = known.map(fold);
    const wanted = fold(name);
    if (folded.length === 0)
        return undefined;
    const best = (0,mod/* closest */.kp)(wanted, folded);
    const allowed = Math.min(edits, Math.ceil(wanted.length / 3));
    return (0,mod/* distance */.Io)(wanted, best) <= allowed ? known[folded.indexOf(best)] : undefined;
}
function suggest(name, known) {
    const guess = nearest(name, known) ?? known.find((other) => other.includes(name) || name.includes(other));
    if (guess !== undefined)
        return `Did you mean "${guess}"?`;
    return known.length > 0 ? `Use one of: ${(0,phrases/* listSome */.XT)(known, 20)}.` : 'None is defined.';
}
function fold(name) {
    return name.toLowerCase().replace(/[\s_-]/g, '');
}

;// CONCATENATED MODULE: ./build/js/harness/sides.js


/** A commit's agent under `harness`, started and told about the tools as `own` says. */
function makeSide(agent, own, harness) {
    const ownTools = new Map(own.harness.tools.map((tool) => [tool.name, tool]));
    const tools = harness.tools.map((tool) => describe(tool, ownTools.get(tool.name) ?? tool));
    return { ...agent, recipe: own.recipe, tools, harness };
}
/** The trusted harness, plus the tools that the pull request adds. */
function withAddedTools(trusted, proposed, names) {
    const added = proposed.tools
        .filter(({ name }) => names.includes(name))
        .map((tool) => ({
        ...tool,
        untrusted: tool.handler && proposed.code.get(moduleKey(tool.handler)),
    }));
    return added.length > 0 ? { ...trusted, tools: [...trusted.tools, ...added] } : trusted;
}
/** Descriptions are prompts: they belong to the agent, not to the harness. */
function differsOnlyInWording(schema, other) {
    return (0,json/* differences */.tX)(schema, other).every(({ path, before, after }) => path.at(-1) === 'description' && typeof (before ?? after) === 'string');
}
/** A side may reword a tool and its arguments, but is told the shape that the proxy enforces. */
function describe(enforced, own) {
    return {
        name: enforced.name,
        description: own.description,
        input_schema: differsOnlyInWording(enforced.input_schema, own.input_schema)
            ? own.input_schema
            : enforced.input_schema,
    };
}

;// CONCATENATED MODULE: ./build/js/harness/merge.js



/**
 * The harness that the base branch would have once head is merged: `trusted`, with what head
 * changed since `start`. Where both changed one thing, head's stands.
 */
function mergeHarness(start, trusted, head) {
    const setting = (key) => mergeValues(start[key], trusted[key], head[key]);
    const setup = mergeValues(start.source.setup, trusted.source.setup, head.source.setup);
    return {
        source: { ...head.source, setup },
        code: mergeCode(start, trusted, head),
        tools: mergeItems([start.tools, trusted.tools, head.tools], ({ name }) => name, isSameTool),
        scenarios: mergeItems([start.scenarios, trusted.scenarios, head.scenarios], ({ name }) => name, isSameScenario),
        constraints: mergeItems([start.constraints, trusted.constraints, head.constraints], identityOf, () => true),
        world: setting('world'),
        suites: setting('suites'),
        gate: setting('gate'),
        paths: setting('paths'),
        runTimeoutS: setting('runTimeoutS'),
        setupTimeoutS: setting('setupTimeoutS'),
    };
}
function isSameScenario(one, other) {
    return one === other || (0,json/* same */.FB)({ ...one, location: other.location }, other);
}
function isSameTool(one, other) {
    return ((0,json/* same */.FB)([one.handler, one.response], [other.handler, other.response]) &&
        differsOnlyInWording(one.input_schema, other.input_schema));
}
/** The same for any order of its keys. */
function identityOf(scorer) {
    return JSON.stringify(scorer, (_, value) => (0,json/* isRecord */.u4)(value)
        ? Object.fromEntries(Object.entries(value).sort(byText(([key]) => key)))
        : value);
}
function mergeValues(start, trusted, head) {
    if ((0,json/* same */.FB)(start, head))
        return trusted;
    if ((0,json/* same */.FB)(start, trusted))
        return head;
    if (isTextList(trusted) && isTextList(head)) {
        const was = new Set(isTextList(start) ? start : []);
        return [...new Set([...trusted, ...head])].filter((item) => !was.has(item) || (trusted.includes(item) && head.includes(item)));
    }
    if (!(0,json/* isRecord */.u4)(trusted) || !(0,json/* isRecord */.u4)(head))
        return head;
    const merged = [...new Set([...Object.keys(trusted), ...Object.keys(head)])].map((key) => [key, mergeValues((0,json/* child */.jf)(start, key), (0,json/* child */.jf)(trusted, key), (0,json/* child */.jf)(head, key))]);
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}
function mergeItems([start, trusted, head], nameOf, isSame) {
    const byName = (items) => new Map(items.map((item) => [nameOf(item), item]));
    const [before, onTrusted, onHead] = [byName(start), byName(trusted), byName(head)];
    const isHeads = (item) => {
        const was = before.get(nameOf(item));
        return was === undefined || !isSame(was, item);
    };
    return [
        ...trusted.flatMap((item) => {
            const theirs = onHead.get(nameOf(item));
            if (theirs === undefined)
                return before.has(nameOf(item)) ? [] : [item];
            return [isHeads(theirs) ? theirs : item];
        }),
        ...head.filter((item) => !onTrusted.has(nameOf(item)) && isHeads(item)),
    ];
}
/** What head has not changed stays in the trusted checkout, out of reach of edits that we cannot see. */
function mergeCode(start, trusted, head) {
    const changed = [...head.code].filter(([key, { files }]) => !trusted.code.has(key) ||
        start.source.setup !== head.source.setup ||
        [start, trusted].every(({ code }) => !(0,json/* same */.FB)(code.get(key)?.files, files)));
    return new Map([...trusted.code, ...changed]);
}
function isTextList(value) {
    return (0,json/* isList */.Lv)(value) && value.every((item) => typeof item === 'string');
}

;// CONCATENATED MODULE: ./build/js/harness/named-changes.js


function namedChanges(before, after, isSame) {
    const earlier = new Map(before.map((item) => [item.name, item]));
    const changes = { added: [], edited: [], removed: [] };
    for (const item of after) {
        const was = earlier.get(item.name);
        if (!was)
            changes.added.push(item.name);
        else if (was !== item && !isSame(was, item))
            changes.edited.push(item.name);
        earlier.delete(item.name);
    }
    return { ...changes, removed: [...earlier.keys()] };
}
function scenarioChanges(before, after) {
    return namedChanges(before.scenarios, after.scenarios, isSameScenario);
}
const FIELDS = {
    turns: 'user turns',
    isConversation: 'conversation',
    terminationKeyword: 'conversation',
    initialState: 'initial_state',
};
/** Whoever accepts an edit needs to know which part it is to. */
function describeEdits(before, after, names) {
    if (names.length === 0)
        return [];
    const [was, is] = [before, after].map(({ scenarios }) => new Map(scenarios.map((each) => [each.name, { ...each, location: null }])));
    return names.map((name) => {
        const fields = (0,json/* differences */.tX)(was?.get(name), is?.get(name)).map(({ path: [key] }) => FIELDS[key] ?? key);
        return `${name}: ${[...new Set(fields)].join(' and ')}`;
    });
}

;// CONCATENATED MODULE: ./build/js/harness/suites.js
function findSuite({ suites }, name) {
    if (Object.hasOwn(suites, name))
        return suites[name];
    return name === 'default' ? {} : undefined;
}
function scenariosOf(harness, suiteName) {
    const suite = findSuite(harness, suiteName);
    if (!suite)
        return [];
    if (!suite.groups && !suite.scenarios)
        return harness.scenarios;
    const named = new Set(suite.scenarios);
    return harness.scenarios.filter(({ name, group }) => named.has(name) || (group !== undefined && suite.groups?.includes(group)));
}

;// CONCATENATED MODULE: ./build/js/harness/cases.js





/** The suite that gates, then the scenarios that the pull request adds to it. */
function selectCases(trust, proposal, { suite, scenarios: wanted, sample }) {
    const { trusted } = trust;
    const isNewSuite = !findSuite(trusted.harness, suite);
    if (isNewSuite && !findSuite(proposal.harness, suite)) {
        const known = [...new Set(['default', ...Object.keys(trusted.harness.suites)])];
        throw new preflight/* PreflightError */.w('suite_not_found', `There is no suite "${suite}". ${suggest(suite, known)}`);
    }
    if (proposal.isAccepted && (proposal.deletesConfig || !findSuite(proposal.harness, suite)))
        return [];
    const all = casesOf(trust, proposal, suite);
    if (!all.some(({ scenario, origin }) => (origin !== 'new' || proposal.isAccepted || isNewSuite) && !scenario.xfail)) {
        const cause = all.some(({ scenario }) => scenario.xfail)
            ? 'Every scenario is xfail'
            : 'There is no scenario';
        throw (proposal.isAccepted ? trust.proposed : trusted).entry
            .at('scenarios')
            .error('suite_empty', `${cause} in the suite "${suite}", so nothing would be checked. Add one that should pass.`);
    }
    const names = all.map(({ scenario }) => scenario.name);
    const unknown = wanted?.find((name) => !names.includes(name));
    if (unknown !== undefined) {
        throw new preflight/* PreflightError */.w('usage', `The suite "${suite}" has no scenario "${unknown}". ${suggest(unknown, names)}`);
    }
    const selected = all
        .filter(({ scenario }) => wanted?.includes(scenario.name) ?? true)
        .slice(0, sample);
    return withPreviews(selected, proposal);
}
function casesOf({ trusted, proposed, start }, { harness, changes, isAccepted }, suite) {
    const sinceBranching = start.config && scenarioChanges(start.config.harness, trusted.harness);
    const later = sinceBranching && new Set([...sinceBranching.added, ...sinceBranching.edited]);
    const onHead = new Map(proposed.harness.scenarios.map(({ name, location }) => [name, location]));
    const added = new Set(changes.scenarios.added);
    const edited = new Set(isAccepted ? changes.scenarios.edited : []);
    // Head may name a new suite, whose scenarios are still the trusted ones.
    const { suites } = findSuite(trusted.harness, suite) ? trusted.harness : harness;
    const gating = isAccepted ? harness : { ...trusted.harness, suites };
    const originals = new Map(trusted.harness.scenarios.map((each) => [each.name, each]));
    const originOf = ({ name }) => added.has(name) ? 'new' : edited.has(name) ? 'edited' : 'trusted';
    return [
        ...scenariosOf(gating, suite).filter(({ name }) => !added.has(name)),
        ...scenariosOf(harness, suite).filter(({ name }) => added.has(name)),
    ].map((scenario) => ({
        scenario,
        original: edited.has(scenario.name) ? originals.get(scenario.name) : undefined,
        location: onHead.get(scenario.name) ?? scenario.location,
        origin: originOf(scenario),
        postdatesBranch: !edited.has(scenario.name) && (later?.has(scenario.name) ?? true),
        wantsPreview: false,
    }));
}
/** Code that is merged broken would stop every later review, and one trial shows that it loads. */
function withPreviews(cases, { changes, isAccepted }) {
    if (isAccepted)
        return cases;
    const touched = new Set([...changes.scenarios.edited, ...changes.scenarios.removed]);
    const untouched = cases.filter(({ scenario, origin }) => origin === 'trusted' && !scenario.xfail && !touched.has(scenario.name));
    const chosen = new Set(untouched.slice(0, changes.affectsAgent ? undefined : Number(changes.affectsCode)));
    return cases.map((each) => (chosen.has(each) ? { ...each, wantsPreview: true } : each));
}
function scorersElsewhere({ gate, scenarios }, cases) {
    if (gate.block_on_scorers.length === 0)
        return [];
    const selected = new Set(cases.map(({ scenario }) => scenario.name));
    const others = scenarios.filter(({ name, xfail }) => !xfail && !selected.has(name));
    return [
        ...new Set(others.flatMap((each) => [...each.scorers, ...each.constraints].map(scorerName))),
    ];
}

;// CONCATENATED MODULE: ./build/js/harness/weakening.js
// Whether a change to a setting could let through what the setting now stops.



function loosenedTiers(before, after) {
    const { block_on_reviewer_severity: severity } = before;
    const isLooser = {
        block_on_regression: before.block_on_regression && !after.block_on_regression,
        block_on_constraint: before.block_on_constraint && !after.block_on_constraint,
        block_on_reviewer_severity: severity !== undefined && !(0,schema_config/* isAtLeast */.du)(severity, after.block_on_reviewer_severity),
        block_on_min_pass_rate: (after.block_on_min_pass_rate ?? 0) < (before.block_on_min_pass_rate ?? 0),
        block_on_scorers: before.block_on_scorers.some((name) => !after.block_on_scorers.includes(name)),
        confirm: !before.confirm && after.confirm,
        accept_by: admitsMore(before.accept_by, after.accept_by),
    };
    return Object.keys(isLooser).filter((key) => isLooser[key]);
}
function admitsMore(before, after) {
    if (before === 'writers' || (0,json/* same */.FB)(before, after))
        return false;
    return (typeof before === 'string' ||
        typeof after === 'string' ||
        after.some((login) => !before.includes(login)));
}
/** The suites that are gone, run fewer times, or leave out a scenario that still exists. */
function shrunkSuites(before, after) {
    if ((0,json/* same */.FB)(before.suites, after.suites))
        return [];
    const existing = new Set(after.scenarios.map(({ name }) => name));
    return [...new Set(['default', ...Object.keys(before.suites)])].filter((name) => {
        const suite = findSuite(after, name);
        if (!suite || (suite.repeats ?? 1) < (findSuite(before, name)?.repeats ?? 1))
            return true;
        const members = new Set(scenariosOf(after, name).map((scenario) => scenario.name));
        return scenariosOf(before, name).some((scenario) => existing.has(scenario.name) && !members.has(scenario.name));
    });
}
/** It goes by the patterns, since one that covers the same files today may not tomorrow. */
function narrowsPaths(before, after, isDead) {
    if (after === undefined)
        return false;
    const plain = (pattern) => pattern.replace(/^\.\//, '').replace(/(^|\/)(\*\*(\/\*)?|\.)?$/, '');
    const covers = (wide, narrow) => wide === narrow || (wide === '' ? !narrow.startsWith('..') : narrow.startsWith(`${wide}/`));
    const isKept = (pattern) => after.some((other) => covers(plain(other), plain(pattern)));
    return before === undefined || before.some((pattern) => !isKept(pattern) && !isDead(pattern));
}

;// CONCATENATED MODULE: ./build/js/harness/changes.js







function harnessChanges(before, after, isDeadPath = () => false) {
    const scenarios = scenarioChanges(before, after);
    const tools = namedChanges(before.tools, after.tools, isSameTool);
    const constraints = {
        removed: lacking(before.constraints, after.constraints),
        added: lacking(after.constraints, before.constraints),
    };
    const handlerFiles = changedFiles(before, after, handlersOf);
    const scorerFiles = changedFiles(before, after, customScorers);
    const [was, is] = [settingsOf(before), settingsOf(after)];
    const changed = (key) => !(0,json/* same */.FB)(was[key], is[key]);
    const loosened = loosenedTiers(before.gate, after.gate);
    const shrunk = shrunkSuites(before, after);
    const narrowed = narrowsPaths(before.paths, after.paths, isDeadPath);
    // A setup can build or replace a scorer.
    const setupWeakens = changed('harness_setup') && customScorers(before).length > 0;
    const weakenedBy = {
        gate: loosened.length > 0,
        suites: shrunk.length > 0,
        paths: narrowed,
        harness_setup: setupWeakens,
    };
    const settings = Object.keys(was).filter((key) => changed(key) && !(0,json/* child */.jf)(weakenedBy, key));
    const heldBack = [
        ...changes_describe(true, {
            'edits scenarios': describeEdits(before, after, scenarios.edited),
            'removes scenarios': scenarios.removed,
            'changes or removes constraints': constraints.removed.map(scorerName),
            'changes the code of scorers': [...scorerFiles, ...(setupWeakens ? ['harness_setup'] : [])],
            'loosens the gate': loosened,
            'shrinks suites': shrunk,
            'narrows paths': narrowed ? [`to ${(0,phrases/* listSome */.XT)(after.paths ?? [])}`] : [],
        }),
        ...changes_describe(false, {
            'edits tools': tools.edited,
            'removes tools': tools.removed,
            'changes the code of handlers': handlerFiles,
            'adds constraints': constraints.added.map(scorerName),
            'changes settings': settings,
        }),
    ];
    const named = (items, { added, edited }) => {
        const names = new Set([...added, ...edited]);
        return items.filter(({ name }) => names.has(name)).sort(byText(({ name }) => name));
    };
    const codeChanges = sorted((0,json/* differences */.tX)(filesOf(before), filesOf(after)));
    const altersTools = tools.edited.length + tools.removed.length + handlerFiles.length > 0;
    const content = [
        named(after.scenarios, scenarios).map(({ location, ...scenario }) => scenario),
        named(after.tools, tools),
        [scenarios.removed, tools.removed].map((names) => names.toSorted()),
        constraints,
        sorted((0,json/* differences */.tX)(was, is)),
        codeChanges.map(({ path, after: files }) => [path, files]),
    ];
    return {
        scenarios,
        tools,
        heldBack,
        affectsTools: altersTools || tools.added.length > 0,
        affectsAgent: altersTools || changed('world') || constraints.added.length > 0,
        affectsCode: changed('harness_setup') || codeChanges.length > 0,
        digest: (0,json/* digestOf */.ol)(content),
    };
}
function isUnchanged({ scenarios, tools, heldBack }) {
    return scenarios.added.length + tools.added.length + heldBack.length === 0;
}
function settingsOf(harness) {
    return {
        world: harness.world,
        gate: harness.gate,
        suites: harness.suites,
        paths: harness.paths,
        run_timeout_s: harness.runTimeoutS,
        setup_timeout_s: harness.setupTimeoutS,
        harness_setup: harness.source.setup,
    };
}
function changes_describe(weakens, groups) {
    return Object.entries(groups)
        .filter(([, names]) => names.length > 0)
        .map(([what, names]) => ({ what: `${what} (${(0,phrases/* listSome */.XT)(names)})`, weakens }));
}
function lacking(scorers, others) {
    const known = new Set(others.map(identityOf));
    return scorers.filter((scorer) => !known.has(identityOf(scorer)));
}
/** The files that are edited or gone, behind the modules that both harnesses use. */
function changedFiles(before, after, modulesOf) {
    const kept = new Set(modulesOf(after).map(moduleKey));
    const paths = modulesOf(before)
        .map(moduleKey)
        .filter((key) => kept.has(key))
        .flatMap((key) => (0,json/* differences */.tX)(before.code.get(key)?.files, after.code.get(key)?.files))
        .flatMap((difference) => (difference.before === undefined ? [] : String(difference.path[0])));
    return [...new Set(paths)];
}
function sorted(found) {
    return found.sort(byText(({ path }) => JSON.stringify(path)));
}

;// CONCATENATED MODULE: ./build/js/harness/proposal.js




async function readProposal({ trusted, tip, head, start }, acceptance) {
    const { files } = head;
    const deletesConfig = !head.config && !head.problem && start.config !== undefined;
    const edited = new Set(files.tree
        .pathsChangedFrom(start.files.tree)
        .filter((path) => files.tree.blobOf(path) !== tip.blobOf(path)));
    const merged = head.config && head.config !== trusted
        ? mergeHarness((start.config ?? trusted).harness, trusted.harness, head.config.harness)
        : trusted.harness;
    const harness = deletesConfig
        ? { ...trusted.harness, scenarios: [], gate: schema_config/* gateSchema */.Tp.parse({}) }
        : withEditedCode(merged, edited, files.tree);
    // A pattern that matches nothing has to go, unless its files have only moved out of sight.
    const isDead = (pattern) => {
        const watched = new Set((harness.paths ?? []).flatMap((each) => files.match(each, trusted.entry)));
        const isMoved = (path) => start.files.tree.blobOf(path) === undefined && !watched.has(path);
        return files.match(pattern, trusted.entry).length === 0 && ![...edited].some(isMoved);
    };
    const changes = harnessChanges(trusted.harness, harness, isDead);
    // An old branch can edit a file that only later became part of the suite.
    const known = new Set([
        files.configPath,
        ...(head.config?.suiteFiles ?? []),
        ...(start.config?.suiteFiles ?? []),
    ]);
    const unread = trusted.suiteFiles.filter((path) => edited.has(path) && !known.has(path));
    const heldBack = deletesConfig
        ? [{ what: `deletes ${files.configPath}`, weakens: true }]
        : [...changes.heldBack, ...unread.map((path) => ({ what: `edits ${path}`, weakens: true }))];
    if (heldBack.length === 0)
        return { harness, changes, deletesConfig, isAccepted: false, summary: null };
    const digest = (0,json/* digestOf */.ol)([
        files.configPath,
        deletesConfig || changes.digest,
        ...unread.map((path) => files.tree.blobOf(path)),
    ]);
    const acceptedBy = (await acceptance(digest)) ?? null;
    // An advisory gate stops nothing, so there is nothing to weaken.
    const guards = !(0,schema_config/* isAdvisory */.kW)(trusted.harness.gate);
    return {
        harness,
        changes,
        deletesConfig,
        isAccepted: acceptedBy !== null,
        summary: {
            digest,
            changes: heldBack.map(({ what, weakens }) => ({ what, needs_acceptance: weakens && guards })),
            accepted_by: acceptedBy,
        },
    };
}
/** An old branch can edit a file that only later became part of a handler or scorer. */
function withEditedCode(harness, edited, head) {
    const code = [...harness.code].map(([key, { source, files }]) => {
        const blobs = Object.entries(files).map(([path, blob]) => [
            path,
            source.commit !== head.commit && edited.has(path) ? (head.blobOf(path) ?? '') : blob,
        ]);
        return [key, { source, files: Object.fromEntries(blobs) }];
    });
    return { ...harness, code: new Map(code) };
}
/** A scenario of head's own may need files that only head has, whatever its scorer imports. */
function withHeadsCode(harness, head) {
    const equal = [...head.code].filter(([key, { files }]) => (0,json/* same */.FB)(files, harness.code.get(key)?.files));
    return equal.length > 0 ? { ...harness, code: new Map([...harness.code, ...equal]) } : harness;
}

;// CONCATENATED MODULE: ./build/js/harness/trust.js




async function decideTrust({ head: headCommit, comparison }, read) {
    const head = await read(headCommit);
    if (!comparison)
        return underOwnHarness(head, []);
    const [tip, mergeBase] = [await read(comparison.trusted), await read(comparison.mergeBase)];
    const { configPath } = head.files;
    if (tip.problem) {
        const { code, message, location } = tip.problem;
        const whose = `This is the base branch's copy (${(0,phrases/* shortSha */.Fu)(comparison.trusted)}), which gates the review, so fix it there.`;
        throw new preflight/* PreflightError */.w(code, `${message} ${whose}`, location);
    }
    const trusted = tip.config;
    if (!trusted) {
        return underOwnHarness(head, [
            `The base branch has no ${configPath} yet, so head runs alone, under its own harness.`,
        ]);
    }
    const start = comparison.queued ? tip : mergeBase;
    // A branch may have been cut from a broken config that the base branch has since mended.
    const isInherited = head.problem?.message === start.problem?.message &&
        head.files.tree.blobOf(configPath) === start.files.tree.blobOf(configPath);
    if (head.problem && !isInherited)
        throw head.problem;
    // An earlier entry of a queue is no baseline, unless it changed what the agent is tested by.
    const earliest = comparison.overridden === undefined ? mergeBase : await read(comparison.overridden);
    const harnessMoved = () => !earliest.config || !isUnchanged(harnessChanges(earliest.config.harness, trusted.harness));
    const base = comparison.queued && harnessMoved() ? tip : earliest;
    const notes = comparison.queued && base !== tip
        ? [
            'Head includes the entries ahead of this one in the merge queue, so a regression may be theirs. If one of them fails its own check, queue this one again.',
        ]
        : [];
    return {
        trusted,
        tip: tip.files.tree,
        head,
        proposed: head.config ?? trusted,
        base,
        start,
        notes,
    };
}
/** Who may steer the gate. It is read alone, since an override has to work when the rest is broken. */
async function readAcceptBy({ files, config }) {
    if (config)
        return config.harness.gate.accept_by;
    try {
        const [entry] = (await files.read([files.configPath]));
        const setting = entry.at('gate', 'accept_by');
        return setting.isEmpty ? 'writers' : setting.parse(gateSchema.shape.accept_by);
    }
    catch (error) {
        if (!(error instanceof PreflightError) || error.code === 'git_failed')
            throw error;
        return 'writers';
    }
}
function underOwnHarness(head, notes) {
    if (head.problem)
        throw head.problem;
    if (!head.config) {
        const { configPath, tree } = head.files;
        const other = tree.paths.find((path) => /(^|\/)dystopic\.(ya?ml|json)$/.test(path));
        const advice = other ? `Did you mean ${other}?` : 'Add one, or name its path.';
        throw new preflight/* PreflightError */.w('config_not_found', `There is no ${configPath} in the repository. ${advice} Use --config, or the Action's "config" input.`);
    }
    return {
        trusted: head.config,
        tip: head.files.tree,
        head,
        proposed: head.config,
        start: head,
        notes,
    };
}

;// CONCATENATED MODULE: ./build/js/harness/resolve.js










/** Settles git, trust and acceptance, leaving the engine plain data. */
async function resolveRequest(target) {
    const { repository, commits, suite } = target;
    const trust = await decideTrust(commits, target.read);
    const { trusted, proposed: own } = trust;
    const proposal = await readProposal(trust, target.acceptance);
    const { changes, isAccepted, deletesConfig } = proposal;
    // Deleting the agent with its config leaves nothing to run, and only the deletion to accept.
    const missing = findMissingFile(own, trust.head.files);
    if (missing && !deletesConfig)
        throw missing;
    await refuseUnseenSubmodule(repository, trust);
    const cases = missing ? [] : selectCases(trust, proposal, target);
    const patterns = [trusted, own, trust.base?.config ?? trusted].map(({ harness }) => harness.paths);
    const isAgentFile = await agentFiles(trust.head.files, own, patterns);
    const agent = { commit: commits.head, filesDigest: trust.head.files.tree.digest(isAgentFile) };
    const proposed = makeSide(agent, own, proposal.harness);
    const head = isAccepted
        ? proposed
        : makeSide(agent, own, withAddedTools(trusted.harness, proposal.harness, changes.tools.added));
    const base = await baseSide(trust, patterns);
    const gate = isAccepted && cases.length === 0 ? schema_config/* gateSchema */.Tp.parse({}) : head.harness.gate;
    return {
        subject: {
            ...target.origin,
            config: trust.head.files.configPath,
            suite,
            repeats: target.repeats ??
                (findSuite(head.harness, suite) ?? findSuite(proposal.harness, suite))?.repeats ??
                1,
            base_sha: base?.commit ?? null,
            head_sha: commits.head,
            harness_sha: trusted.harness.source.commit,
            uncommitted: false,
            gate: { ...gate, accept_by: trusted.harness.gate.accept_by },
            gate_location: own.entry.at('gate').location,
            harness_changes: proposal.summary,
            override: null,
        },
        base,
        head,
        proposed,
        own: { ...proposed, harness: withHeadsCode(proposal.harness, own.harness) },
        wholeSuite: (target.scenarios ?? target.sample) === undefined ? suite : null,
        cases,
        scorersElsewhere: scorersElsewhere(head.harness, cases),
        harnessDiff: {
            suite_changed: [...changes.scenarios.edited, ...changes.scenarios.removed],
            suite_structurally_changed: changes.affectsTools,
        },
        notes: [
            ...trust.notes,
            ...(base?.commit === commits.head
                ? [
                    'Base and head are the same commit, so no change was reviewed. To review the last commit, use --base HEAD~1.',
                ]
                : []),
            ...noteFilesOutsidePaths(trust, isAgentFile),
        ],
    };
}
/** A submodule that is not checked out is empty on both sides, so its change would pass untested. */
async function refuseUnseenSubmodule(repository, { head, start }) {
    for (const [path, commit] of head.files.tree.submodules) {
        if (start.files.tree.submodules.get(path) === commit || (await repository.submodule(path)))
            continue;
        throw new preflight/* PreflightError */.w('file_not_found', `Head changes the submodule ${path}, which is not checked out. Run "git submodule update --init"; in a workflow, give actions/checkout "submodules: recursive".`);
    }
}
async function baseSide({ base, trusted }, patterns) {
    if (!base)
        return undefined;
    const { tree } = base.files;
    const own = base.config ?? trusted;
    const filesDigest = tree.digest(await agentFiles(base.files, own, patterns));
    const side = makeSide({ commit: tree.commit, filesDigest }, own, trusted.harness);
    return { ...side, problem: findMissingFile(own, base.files)?.message };
}
function noteFilesOutsidePaths({ trusted, proposed, head, start }, isAgentFile) {
    const { paths } = trusted.harness;
    if (!paths)
        return [];
    const covered = new Set([
        ...trusted.suiteFiles,
        ...proposed.suiteFiles,
        ...paths.flatMap((path) => start.files.match(path, trusted.entry)),
    ]);
    const outside = head.files.tree
        .pathsChangedFrom(start.files.tree)
        .filter((path) => !covered.has(path) && !isAgentFile(path));
    if (outside.length === 0)
        return [];
    return [`${(0,phrases/* count */.U9)(outside.length, 'changed file')} outside "paths": ${(0,phrases/* listSome */.XT)(outside)}.`];
}

;// CONCATENATED MODULE: ./build/js/git/tree.js



const MOST_LINKS = 8;
const LINK = '120000';
/** The files of one commit, read without checking it out. */
class Tree {
    repository;
    commit;
    entries;
    submodules;
    constructor(repository, commit, entries, 
    /** Each submodule's commit, by its path. */
    submodules) {
        this.repository = repository;
        this.commit = commit;
        this.entries = entries;
        this.submodules = submodules;
    }
    static async of(repository, commit) {
        const listing = await repository.bytes(['ls-tree', '-r', '-z', '--full-tree', commit]);
        const entries = new Map();
        const submodules = new Map();
        for (const row of listing.toString().split('\0')) {
            const tab = row.indexOf('\t');
            const [mode = '', type, blob = ''] = row.slice(0, tab).split(' ');
            if (type === 'commit')
                submodules.set(row.slice(tab + 1), blob);
            if (type === 'blob')
                entries.set(row.slice(tab + 1), { blob, mode });
        }
        return new Tree(repository, commit, entries, submodules);
    }
    get paths() {
        return [...this.entries.keys()];
    }
    blobOf(path) {
        return this.entries.get(path)?.blob;
    }
    /** Whether a checkout would have something at `path`, perhaps in a submodule or behind a link. */
    mayHold(path) {
        for (let folder = external_node_path_.posix.dirname(path); folder !== '.'; folder = external_node_path_.posix.dirname(folder)) {
            if (this.entries.get(folder)?.mode === LINK || this.submodules.has(folder))
                return true;
        }
        return this.entries.has(path);
    }
    /** Names the content of the files that pass `test`, and of all submodules. */
    digest(test) {
        return (0,json/* digestOf */.ol)([[...this.entries].filter(([path]) => test(path)), [...this.submodules]]);
    }
    pathsChangedFrom(other) {
        return [...new Set([...this.paths, ...other.paths])].filter((path) => this.blobOf(path) !== other.blobOf(path));
    }
    /** The content at `path`, following links that stay within the commit. */
    async follow(path, hops = 0) {
        const entry = this.entries.get(path);
        if (entry?.mode !== LINK)
            return entry?.blob;
        if (hops === MOST_LINKS)
            return undefined;
        const [target] = await this.read([entry.blob]);
        return this.follow(external_node_path_.posix.join(external_node_path_.posix.dirname(path), String(target)), hops + 1);
    }
    /** One git process serves any number of files. */
    async read(blobs) {
        const input = `${blobs.join('\n')}\n`;
        const output = await this.repository.bytes(['cat-file', '--batch=%(objectsize)'], { input });
        let offset = 0;
        return blobs.map((blob) => {
            const start = output.indexOf('\n', offset) + 1;
            const size = Number(output.toString('latin1', offset, start));
            if (Number.isNaN(size)) {
                throw new preflight/* PreflightError */.w('git_failed', `The clone lacks object ${blob}. Clone it again.`);
            }
            offset = start + size + 1;
            return output.subarray(start, start + size);
        });
    }
}

// EXTERNAL MODULE: ./node_modules/picomatch/index.js
var picomatch = __webpack_require__(4006);
// EXTERNAL MODULE: ./node_modules/zod/v4/core/json-schema-processors.js
var json_schema_processors = __webpack_require__(8439);
;// CONCATENATED MODULE: ./build/js/harness/unsupported.js
const NO_MODELS = 'Every scenario is graded by its scorers, without a model.';
const USE_HANDLER = 'Write the rule in a handler.';
/** Settings that users bring from elsewhere. Ignoring one would check less than they think. */
const UNSUPPORTED_KEYS = new Map([
    ['model', NO_MODELS],
    ['models', NO_MODELS],
    ['python', 'Start a Python agent with run_command.'],
    ['agents', 'A config holds one agent, under "agent".'],
    ['endpoint_url', 'Call the endpoint from an entrypoint or a run_command.'],
    ['ledger_schema', 'Remove it; the world needs no schema.'],
    ['ledger_read', USE_HANDLER],
    ['ledger_adapter', USE_HANDLER],
    ['preconditions', USE_HANDLER],
    ['passthrough_url', 'Call the service from a handler.'],
    ['failure_rules', USE_HANDLER],
]);

;// CONCATENATED MODULE: ./build/js/harness/explain.js





const KINDS = {
    string: 'text',
    int: 'a whole number',
    number: 'a number',
    boolean: 'true or false',
    array: 'a list',
    object: 'a mapping of keys to values',
    record: 'a mapping of keys to values',
};
/** Words for the one issue most worth fixing. A misspelt key often causes the others. */
function explain(issues, schema, value, prefix) {
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    const path = asWritten(value, (issue?.path ?? []));
    const subject = (0,json/* showPath */.P8)([...prefix, ...path]) || 'The file';
    const invalid = (message) => ({ code: 'config_invalid', path, message });
    switch (issue?.code) {
        case 'unrecognized_keys': {
            const key = issue.keys[0] ?? '';
            const advice = UNSUPPORTED_KEYS.get(key);
            if (advice !== undefined) {
                return {
                    code: 'not_supported',
                    path: [...path, key],
                    message: `"${key}" is not supported. ${advice}`,
                };
            }
            const known = knownKeys(schema, path, (0,json/* child */.jf)(issue.input, 'type'));
            const home = known.find((parent) => knownKeys(schema, [...path, parent], undefined).includes(key));
            const where = prefix.length + path.length > 0 ? ` in ${subject}` : '';
            return {
                ...invalid(`Unknown key "${key}"${where}. ${home === undefined ? suggest(key, known) : `Indent it under "${home}".`}`),
                path: [...path, key],
            };
        }
        case 'invalid_type': {
            const kind = KINDS[issue.expected] ?? issue.expected;
            return issue.input === undefined || issue.input === null
                ? invalid(`${subject} is missing or empty. Add ${kind}.`)
                : invalid(`${subject} must be ${kind}, not ${explain_describe(issue.input)}.${issue.expected === 'string' ? ' Put quotes around text that holds ": " or starts with a bracket.' : ''}`);
        }
        case 'invalid_value':
            return invalid(wrongChoice(subject, issue.input, issue.values));
        case 'invalid_union':
            return 'options' in issue && (0,json/* isList */.Lv)(issue.options)
                ? invalid(wrongChoice(subject, (0,json/* child */.jf)(issue.input, 'type'), issue.options))
                : invalid(`${subject} ${issue.message}.`);
        default:
            return invalid(`${subject} ${issue?.message ?? 'is not valid'}.`);
    }
}
/** Our wording for the bounds that a schema gives no message of its own. */
function boundMessage(issue) {
    if (issue.code === 'too_big')
        return `must be at most ${issue.maximum}`;
    if (issue.code !== 'too_small')
        return undefined;
    if (issue.origin === 'string')
        return 'must not be empty';
    return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
}
/** Leaves out the index of an item that was written without its list. */
function asWritten(value, [key, ...rest]) {
    if (key === undefined)
        return [];
    if (typeof key === 'number' && !(0,json/* isList */.Lv)(value))
        return asWritten(value, rest);
    return [key, ...asWritten((0,json/* child */.jf)(value, key), rest)];
}
function wrongChoice(subject, value, options) {
    const names = options.map(String);
    if (value === undefined)
        return `${subject} is missing. Use one of: ${names.join(', ')}.`;
    return `${subject} cannot be ${explain_describe(value)}. ${suggest(typeof value === 'string' ? value : (0,json/* showValue */.vp)(value), names)}`;
}
function explain_describe(value) {
    if ((0,json/* isList */.Lv)(value))
        return 'a list';
    return (0,json/* isRecord */.u4)(value) ? 'a mapping' : (0,phrases/* clip */.$Q)((0,json/* showValue */.vp)(value), 60);
}
/** The keys that `schema` allows at `path`; in a union, those of the member with that `type`. */
function knownKeys(schema, path, type) {
    let node = json_schema_processors/* toJSONSchema */.bl(schema, { io: 'input', unrepresentable: 'any' });
    for (const key of path) {
        node =
            (0,json/* child */.jf)((0,json/* child */.jf)(node, 'properties'), key) ??
                (0,json/* child */.jf)(node, 'items') ??
                (0,json/* child */.jf)(node, 'additionalProperties');
    }
    const members = (0,json/* child */.jf)(node, 'oneOf');
    if ((0,json/* isList */.Lv)(members)) {
        node = members.find((member) => ['properties', 'type', 'const'].reduce(json/* child */.jf, member) === type);
    }
    return Object.keys((0,json/* child */.jf)(node, 'properties') ?? {});
}

;// CONCATENATED MODULE: ./build/js/harness/entry.js



/** A value in a harness file, which can say where it was written. */
class Entry {
    document;
    path;
    value;
    constructor(document, path = [], value = document.value) {
        this.document = document;
        this.path = path;
        this.value = value;
    }
    get location() {
        return { file: this.document.file, line: this.document.lineOf(this.path) };
    }
    get label() {
        return (0,json/* showPath */.P8)(this.path);
    }
    /** YAML gives null for a key with nothing after it. */
    get isEmpty() {
        return this.value === undefined || this.value === null;
    }
    at(...path) {
        return new Entry(this.document, [...this.path, ...path], path.reduce(json/* child */.jf, this.value) ?? null);
    }
    /** The items of a list, or the value itself where one item was written without a list. */
    items() {
        const items = (0,json/* isList */.Lv)(this.value) ? this.value.map((_, index) => this.at(index)) : [this];
        return items.filter((item) => !item.isEmpty);
    }
    error(code, message) {
        return new preflight/* PreflightError */.w(code, message, this.location);
    }
    parse(schema) {
        let value = this.value;
        for (;;) {
            const parsed = schema.safeParse(value, { reportInput: true, error: boundMessage });
            if (parsed.success)
                return parsed.data;
            const mended = parsed.error.issues.reduce((sofar, issue) => this.mend(sofar, issue), value);
            if (mended === value) {
                const { code, path, message } = explain(parsed.error.issues, schema, value, this.path);
                throw this.at(...path).error(code, message);
            }
            value = mended;
        }
    }
    /** Reads what people mean: an empty key is no key, `id: 007` is text and `max: "2"` a number. */
    mend(value, issue) {
        const path = issue.path;
        const found = path.reduce(json/* child */.jf, value);
        if (found === null && typeof path.at(-1) === 'string')
            return replaced(value, path, undefined);
        if (issue.code === 'invalid_type' && issue.expected === 'number' && typeof found === 'string') {
            return /^\d+(\.\d+)?$/.test(found) ? replaced(value, path, Number(found)) : value;
        }
        const wantsText = issue.code === 'invalid_type' && ['string', 'array'].includes(issue.expected);
        if (!wantsText || !['number', 'boolean'].includes(typeof found))
            return value;
        return replaced(value, path, this.document.spellingOf([...this.path, ...path]) ?? String(found));
    }
}
/** Copies only along `path`, since parsed files are shared between commits. */
function replaced(value, [key, ...rest], replacement) {
    if (key === undefined)
        return replacement;
    const item = replaced((0,json/* child */.jf)(value, key), rest, replacement);
    if ((0,json/* isList */.Lv)(value))
        return value.with(Number(key), item);
    const { [key]: _, ...others } = (0,json/* isRecord */.u4)(value) ? value : {};
    return item === undefined ? others : { ...others, [key]: item };
}

// EXTERNAL MODULE: ./build/js/schema/limits.js
var limits = __webpack_require__(9622);
// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var dist = __webpack_require__(8815);
;// CONCATENATED MODULE: ./build/js/harness/document.js


function lineFinder(text) {
    let counter;
    return (offset) => {
        if (!counter) {
            counter = new dist/* LineCounter */.HN();
            for (const { index } of text.matchAll(/(?<![^\n])/g))
                counter.addNewLine(index);
        }
        return counter.linePos(offset).line;
    };
}
function invalid(file, line, message) {
    return new preflight/* PreflightError */.w('config_invalid', message, { file, line });
}

;// CONCATENATED MODULE: ./build/js/harness/parse-json.js



function parseJsonFile(file, text) {
    const lineAt = lineFinder(text);
    let value;
    try {
        value = JSON.parse(text);
    }
    catch (error) {
        const errors = [];
        (0,main.parseTree)(text, errors, { disallowComments: true });
        const [first] = errors;
        const cause = first
            ? (0,main.printParseErrorCode)(first.error)
                .replace(/\B[A-Z]/g, ' $&')
                .toLowerCase()
            : (0,phrases/* messageOf */.bD)(error);
        const advice = 'JSON allows no comments or trailing commas, and only double quotes.';
        throw invalid(file, lineAt(first?.offset ?? 0), `This is not valid JSON: ${cause}. ${advice}`);
    }
    // A world is large and rarely asked for a line, so positions are found on demand.
    let tree;
    const nodeAt = (path) => {
        tree ??= (0,main.parseTree)(text);
        return tree && ((0,main.findNodeAtLocation)(tree, [...path]) ?? nodeAt(path.slice(0, -1)));
    };
    return {
        file,
        value,
        lineOf: (path) => lineAt(nodeAt(path)?.offset ?? 0),
        spellingOf: (path) => {
            const node = nodeAt(path);
            return node && text.slice(node.offset, node.offset + node.length);
        },
    };
}

;// CONCATENATED MODULE: ./build/js/harness/parse-yaml.js




function parseYamlFile(file, text) {
    const lineAt = lineFinder(text);
    const documents = (0,dist/* parseAllDocuments */.hR)(text, {
        merge: true,
        stringKeys: true,
        prettyErrors: false,
        uniqueKeys: false,
    });
    for (const { errors, warnings } of documents) {
        const [problem] = [...errors, ...warnings];
        if (!problem)
            continue;
        const line = lineAt(problem.pos[0]);
        const advice = yamlAdvice(text.split('\n')[line - 1] ?? '');
        throw invalid(file, line, `This is not valid YAML: ${problem.message}. ${advice}`);
    }
    const [document, second] = documents.filter(({ contents }) => !(0,dist/* isScalar */.jn)(contents) || contents.value !== null);
    if (second) {
        throw invalid(file, lineAt(second.range[0]), 'A second YAML document starts here. Remove the "---" and write one list.');
    }
    if (!document)
        return { file, value: null, lineOf: () => 1, spellingOf: () => undefined };
    const trap = findTrap(document.contents, text);
    if (trap)
        throw invalid(file, lineAt(trap.offset), trap.message);
    const find = (path) => {
        let node = document.contents;
        let offset = document.contents?.range[0] ?? 0;
        for (const key of path) {
            if ((0,dist/* isAlias */.Vj)(node))
                node = node.resolve(document);
            const pair = (0,dist/* isMap */.jh)(node)
                ? node.items.find((item) => (0,dist/* isScalar */.jn)(item.key) && item.key.value === key)
                : undefined;
            node = (0,dist/* isSeq */.oP)(node) ? node.items[Number(key)] : pair?.value;
            const marker = pair?.key ?? node;
            if ((0,dist/* isNode */.Ll)(marker))
                offset = marker.range?.[0] ?? offset;
        }
        return { node: (0,dist/* isAlias */.Vj)(node) ? node.resolve(document) : node, offset };
    };
    try {
        return {
            file,
            value: document.toJS({ maxAliasCount: 10 * limits/* LIMITS */.b1.scenarios }),
            lineOf: (path) => lineAt(find(path).offset),
            spellingOf: (path) => {
                const { node } = find(path);
                return (0,dist/* isScalar */.jn)(node) ? node.source : undefined;
            },
        };
    }
    catch (error) {
        throw invalid(file, 1, `This is not valid YAML: ${(0,phrases/* messageOf */.bD)(error)}. Check its anchors, and put quotes around text that starts with "*".`);
    }
}
/** What would silently lose something that the user wrote. The parser's own check of keys is quadratic. */
function findTrap(node, text) {
    if ((0,dist/* isScalar */.jn)(node) &&
        node.type === 'PLAIN' &&
        (typeof node.value === 'string' || node.value === null) &&
        node.range) {
        const [offset, end] = node.range;
        const message = 'YAML drops everything from " #" on as a comment. Put quotes around the text.';
        return /^ ?#\d/.test(text.slice(end, end + 3)) ? { offset, message } : undefined;
    }
    const keys = new Set();
    for (const item of (0,dist/* isMap */.jh)(node) || (0,dist/* isSeq */.oP)(node) ? node.items : []) {
        if ((0,dist/* isPair */.tO)(item) && (0,dist/* isScalar */.jn)(item.key)) {
            const { value: key, range } = item.key;
            if (keys.has(key))
                return {
                    offset: range?.[0] ?? 0,
                    message: `"${String(key)}" is written twice. Remove one, or join the two.`,
                };
            keys.add(key);
        }
        const trap = findTrap((0,dist/* isPair */.tO)(item) ? item.value : item, text);
        if (trap)
            return trap;
    }
    return undefined;
}
function yamlAdvice(line) {
    if (/^ *\t/.test(line))
        return 'Indent with spaces, not tabs.';
    if (line.includes('\u00a0'))
        return 'Replace the no-break space on this line with a plain one.';
    return 'Check the indentation, and put quotes around text that holds ": " or starts with a symbol.';
}

;// CONCATENATED MODULE: ./build/js/harness/parse-file.js






function parseFile(file, bytes) {
    const start = { file, line: 1 };
    if (/\.(csv|tsv|jsonl|ndjson)$/i.test(file)) {
        throw new preflight/* PreflightError */.w('not_supported', 'This format is not supported. Save the file as YAML or JSON.', start);
    }
    if (bytes.length > limits/* LIMITS */.b1.harnessFileBytes) {
        const limit = (0,limits/* megabytes */.ix)(limits/* LIMITS */.b1.harnessFileBytes);
        throw new preflight/* PreflightError */.w('limit_exceeded', `The file is over the limit of ${limit}. Make it smaller.`, start);
    }
    const text = decode(file, bytes).replace(/\r\n?/g, '\n');
    const document = /\.json$/i.test(file) ? parseJsonFile(file, text) : parseYamlFile(file, text);
    if ((0,json/* nestsDeeperThan */.ix)(limits/* LIMITS */.b1.nesting, document.value)) {
        throw new preflight/* PreflightError */.w('limit_exceeded', `Values nest deeper than the limit of ${limits/* LIMITS */.b1.nesting}. Flatten them.`, start);
    }
    return document;
}
function decode(file, bytes) {
    try {
        return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    }
    catch {
        throw invalid(file, 1, 'The file is not UTF-8 text. Save it again as UTF-8.');
    }
}

;// CONCATENATED MODULE: ./build/js/harness/files.js






/** Globs are matched in the main process, where one that backtracks could not be stopped. */
const MOST_WILDCARDS = 4;
/** The files of one commit, as its config refers to them. */
class HarnessFiles {
    tree;
    configPath;
    cache;
    folder;
    constructor(tree, configPath, cache) {
        this.tree = tree;
        this.configPath = configPath;
        this.cache = cache;
        this.folder = external_node_path_.posix.dirname(configPath);
    }
    /** From a path as written in `entry` to one relative to the root of the repository. */
    resolve(written, entry) {
        const path = external_node_path_.posix.join(this.folder, written.replaceAll('\\', '/')).replace(/\/$/, '');
        if (/^([/\\]|[A-Za-z]:)/.test(written) || path === '..' || path.startsWith('../')) {
            throw entry.error('config_invalid', `"${written}" is outside the repository. Give a path within it, relative to ${this.configPath}.`);
        }
        return path;
    }
    /** The committed files that a file name, a folder or a glob stands for. */
    match(written, entry) {
        const path = this.resolve(written, entry);
        if (this.tree.blobOf(path) !== undefined)
            return [path];
        const inside = this.tree.paths.filter((file) => path === '.' || file.startsWith(`${path}/`));
        if (inside.length > 0)
            return inside;
        // The config's own folder may hold characters that mean something in a glob.
        const { base, glob, negated } = picomatch.scan(written);
        if (negated)
            throw entry.error('not_supported', `"${written}" excludes files, which is not supported. List the ones to include.`);
        if ((glob.match(/\*+|\{/g) ?? []).length > MOST_WILDCARDS) {
            throw entry.error('limit_exceeded', `"${written}" has more than the limit of ${MOST_WILDCARDS} wildcards. Simplify it.`);
        }
        const root = this.resolve(base || '.', entry);
        const prefix = root === '.' ? '' : `${root}/`;
        const isMatch = glob
            ? picomatch(glob.replace(/[()]/g, '[$&]'), { dot: true, noext: true })
            : () => false;
        return this.tree.paths.filter((file) => file.startsWith(prefix) && isMatch(file.slice(prefix.length)));
    }
    async read(paths) {
        const files = await Promise.all(paths.map(async (path) => {
            const blob = await this.tree.follow(path);
            if (blob !== undefined)
                return { path, blob, key: `${blob} ${path}` };
            throw new preflight/* PreflightError */.w('file_not_found', `${path} is a link to nothing that is committed. Commit the file itself.`);
        }));
        const unread = files.filter(({ key }) => !this.cache.documents.has(key));
        const contents = unread.length > 0 ? await this.tree.read(unread.map(({ blob }) => blob)) : [];
        unread.forEach(({ path, key }, index) => this.cache.documents.set(key, parseFile(path, contents[index])));
        return files.map(({ key }) => new Entry(this.cache.documents.get(key)));
    }
    /** The id and the text of each file. A link that leads nowhere has neither. */
    async readText(paths) {
        const { text } = this.cache;
        const blobs = await Promise.all(paths.map((path) => this.tree.follow(path)));
        const unread = blobs.filter((blob) => blob !== undefined && !text.has(blob));
        const contents = unread.length > 0 ? await this.tree.read(unread) : [];
        unread.forEach((blob, index) => text.set(blob, String(contents[index])));
        return paths.map((path, index) => {
            const blob = blobs[index] ?? '';
            return { path, blob, text: text.get(blob) ?? '' };
        });
    }
    /** An inline value as it is, or the content of the file that it names. */
    async inlineOrFile(entry) {
        if (typeof entry.value !== 'string')
            return entry;
        const path = this.resolve(entry.value, entry);
        if (this.tree.blobOf(path) === undefined)
            throw entry.error('file_not_found', this.missing(path));
        const [content] = await this.read([path]);
        return content;
    }
    /** Reads `file#export`. A file that a setup command may build need not be committed. */
    moduleRef(entry, defaultExport, mayBeBuilt) {
        const [written = '', name] = String(entry.value).split('#');
        const file = this.resolve(written, entry);
        if (!mayBeBuilt && !this.tree.mayHold(file))
            throw entry.error('file_not_found', this.missing(file));
        return { file, export: name || defaultExport };
    }
    missing(path) {
        const { paths } = this.tree;
        const guess = paths.find((other) => external_node_path_.posix.basename(other) === external_node_path_.posix.basename(path)) ?? nearest(path, paths);
        const advice = guess === undefined
            ? `Commit it, or correct the path, which is relative to ${this.configPath}.`
            : `Did you mean "${external_node_path_.posix.relative(`/${this.folder}`, `/${guess}`)}"?`;
        return `${path} is not in the repository. ${advice}`;
    }
}

// EXTERNAL MODULE: ./build/js/schema/fields.js
var fields = __webpack_require__(4475);
;// CONCATENATED MODULE: ./build/js/schema/scenario.js



/** Scorers and constraints are read one by one, since their shape depends on their kind. */
const checks = schemas/* unknown */.L5J().optional();
const conversationSchema = schemas/* strictObject */.rej({
    turn_mode: schemas/* enum */.k5n(['single_shot', 'model_as_user']).optional(),
    simulator_mode: schemas/* enum */.k5n(['persona', 'scripted']).optional(),
    memory_mode: schemas/* enum */.k5n(['replay', 'stateful']).optional(),
    max_turns: schemas/* int */.Whr().min(1).max(limits/* LIMITS */.b1.turns).optional(),
    user_simulator_persona: fields/* text */.Qq.optional(),
    scripted_user_turns: (0,fields/* listOf */.c3)(fields/* text */.Qq).default([]),
    tracked_constraints: checks,
    termination_keyword: fields/* text */.Qq.optional(),
});
const shortForm = (0,fields/* listOf */.c3)(fields/* text */.Qq).default([]);
const scenarioSchema = schemas/* strictObject */.rej({
    name: fields/* text */.Qq,
    group: fields/* text */.Qq.optional(),
    scenario_group: fields/* text */.Qq.optional(),
    user_instruction: fields/* text */.Qq.optional(),
    input: schemas/* unknown */.L5J().optional(),
    initial_state: fields/* worldSchema */.Q7.optional(),
    conversation: conversationSchema.optional(),
    scorers: checks,
    constraints: checks,
    must_say: shortForm,
    must_not_say: shortForm,
    must_call: shortForm,
    must_not_call: shortForm,
    xfail: fields/* flag */.Jt.default(false),
    expected_outcome: schemas/* enum */.k5n(['completion', 'refusal']).optional(),
    expected_outcome_detail: schemas/* string */.YjP().optional(),
    expected_tool_sequence: (0,fields/* listOf */.c3)(fields/* text */.Qq).optional(),
    user_goal: schemas/* string */.YjP().optional(),
    behavior_instructions: schemas/* string */.YjP().optional(),
});
const scenarioFileSchema = schemas/* strictObject */.rej({ scenarios: schemas/* unknown */.L5J() });

;// CONCATENATED MODULE: ./build/js/harness/find-scenarios.js




/** Formats that we cannot read are matched too, so that they are refused and not passed over. */
const DATA_FILE = /\.(ya?ml|json|jsonl|ndjson|csv|tsv)$/i;
/** Expands files, folders and globs, in order. A file that two of them match is read once. */
async function findScenarios(list, files) {
    const seen = new Set([files.configPath]);
    const groups = [];
    for (const item of list.items()) {
        if (typeof item.value !== 'string') {
            groups.push([item]);
            continue;
        }
        const named = files.resolve(item.value, item);
        const matched = files
            .match(item.value, item)
            .filter((path) => path === named || DATA_FILE.test(path));
        if (matched.length === 0)
            throw item.error('file_not_found', `No scenario file matches "${item.value}": ${files.missing(named)}`);
        for (const content of await files.read(matched.filter((path) => !seen.has(path)))) {
            groups.push(scenariosIn(content));
        }
        for (const path of matched)
            seen.add(path);
    }
    const entries = groups.flat();
    if (entries.length > limits/* LIMITS */.b1.scenarios) {
        throw list.error('limit_exceeded', `${(0,phrases/* count */.U9)(entries.length, 'scenario')} are over the limit of ${(0,phrases/* grouped */.zD)(limits/* LIMITS */.b1.scenarios)}. Split them between configs.`);
    }
    return { entries, files: [...seen] };
}
/** A file holds one scenario, a list of them, or that list under `scenarios`. */
function scenariosIn(content) {
    if ((0,json/* child */.jf)(content.value, 'scenarios') === undefined)
        return content.items();
    content.parse(scenarioFileSchema);
    return content.at('scenarios').items();
}

;// CONCATENATED MODULE: ./build/js/harness/load-code.js




const PACKAGE_FILE = /(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
/** Finds the files behind each handler and scorer. `setup` is the config's `harness_setup`. */
async function loadCode(modules, setup, agentScript, files) {
    const { tree, folder } = files;
    const packages = setup === undefined ? undefined : tree.digest((path) => PACKAGE_FILE.test(path));
    const source = { commit: tree.commit, folder, setup, packages };
    const setupScripts = (setup ?? '')
        .split(/&&|;|\n/)
        .flatMap((command) => scriptIn(command, folder) ?? []);
    const byFile = new Map();
    for (const file of new Set(modules.map((module) => module.file))) {
        const isBuilt = tree.blobOf(file) === undefined;
        const roots = isBuilt
            ? sourcesOf(file, tree.paths.filter((path) => path !== agentScript))
            : [file];
        byFile.set(file, { source, files: await withImports([...roots, ...setupScripts], files) });
    }
    return {
        source,
        code: new Map(modules.map((module) => [moduleKey(module), byFile.get(module.file)])),
    };
}
/** A file that a setup builds is not committed, but the path of its source mostly ends the same way. */
function sourcesOf(built, paths) {
    const stem = (path) => `/${path.replace(CODE_FILE, '')}`;
    const parts = stem(built).split('/').slice(1);
    const candidates = paths.filter((path) => CODE_FILE.test(path));
    const matches = parts.map((_, skipped) => candidates.filter((path) => stem(path).endsWith(external_node_path_.posix.join('/', ...parts.slice(skipped)))));
    return matches.find(({ length }) => length > 0) ?? [];
}

;// CONCATENATED MODULE: ./build/js/schema/scorer.js


function scorer(type, shape) {
    return schemas/* strictObject */.rej({ type: schemas/* literal */.euz(type), name: fields/* text */.Qq.optional(), ...shape });
}
const textMatch = {
    value: schemas/* string */.YjP().min(1),
    ignore_case: fields/* flag */.Jt.default(false),
    in: schemas/* enum */.k5n(['final_response', 'all_replies']).default('final_response'),
};
const amount = schemas/* int */.Whr().nonnegative().optional();
const callMatch = { tool: fields/* text */.Qq, args: fields/* attributes */.uK.optional(), succeeded: fields/* flag */.Jt.optional() };
const scorerSchema = schemas/* discriminatedUnion */.gMt('type', [
    scorer('contains', textMatch),
    scorer('not_contains', textMatch),
    scorer('equals', textMatch),
    scorer('regex', textMatch),
    scorer('json_schema', { schema: fields/* jsonSchema */.Og }),
    scorer('tool_called', { ...callMatch, min: amount, max: amount })
        .refine(({ min = 0, max = Infinity }) => min <= max, 'has a min above its max')
        .refine(({ min, max }) => min !== 0 || max !== undefined, 'can never fail with min 0; add a max'),
    scorer('tool_not_called', { ...callMatch, max: amount }),
    scorer('tool_sequence', { tools: (0,fields/* listOf */.c3)(fields/* text */.Qq), exact: fields/* flag */.Jt.default(false) }).refine(({ tools, exact }) => exact || tools.length > 0, 'can never fail with no tools; name some, or set exact: true'),
    scorer('state', { entity_type: fields/* text */.Qq, id: fields/* text */.Qq, matches: fields/* attributes */.uK }),
    scorer('state_unchanged', { entity_type: fields/* text */.Qq.optional() }),
    scorer('state_equals_replay', {
        actions: schemas/* array */.YOg(schemas/* strictObject */.rej({ name: fields/* text */.Qq, args: fields/* attributes */.uK.default({}) })),
    }),
    scorer('budget', {
        tool_calls: amount,
        tokens: amount,
        turns: amount,
        latency_ms: amount,
    }).refine((budget) => (budget.tool_calls ?? budget.tokens ?? budget.turns ?? budget.latency_ms) !== undefined, 'needs one of tool_calls, tokens, turns or latency_ms'),
    scorer('custom', { module: fields/* text */.Qq }),
]);

;// CONCATENATED MODULE: ./build/js/harness/load-scorers.js




function loadScorers(list, vocabulary) {
    return list.items().map((entry) => loadScorer(entry, vocabulary));
}
function loadScorer(entry, vocabulary) {
    const needsJudge = typeof entry.value === 'string' ||
        entry.at('target').value === 'behavior' ||
        entry.at('type').value === 'llm_judge';
    if (needsJudge) {
        throw entry.error('model_required', `${entry.label} takes a model to judge. Write it as a scorer, such as { type: not_contains, value: … }.`);
    }
    const scorer = entry.parse(scorerSchema);
    switch (scorer.type) {
        case 'custom':
            return {
                ...scorer,
                module: vocabulary.files.moduleRef(entry.at('module'), 'default', vocabulary.mayBeBuilt),
            };
        case 'regex':
            try {
                // Compiling is safe here. Only matching can hang, and the host does that.
                new RegExp(scorer.value);
            }
            catch (error) {
                throw entry
                    .at('value')
                    .error('config_invalid', `${(0,phrases/* messageOf */.bD)(error)}. Use JavaScript's syntax, with ignore_case for (?i).`);
            }
            break;
        case 'tool_called':
        case 'tool_not_called':
            refuseMisspelling(entry.at('tool'), scorer.tool, 'tool', vocabulary.tools);
            refuseImpossibleArgs(entry.at('args'), scorer.args ?? {}, vocabulary.toolSchemas.get(scorer.tool));
            break;
        case 'tool_sequence':
            for (const tool of scorer.tools)
                refuseMisspelling(entry.at('tools'), tool, 'tool', vocabulary.tools);
            break;
        case 'state':
            refuseMisspelling(entry.at('entity_type'), scorer.entity_type, 'entity type', vocabulary.entityTypes);
            break;
        case 'state_unchanged':
            if (scorer.entity_type === undefined || vocabulary.entityTypes.includes(scorer.entity_type))
                break;
            throw entry
                .at('entity_type')
                .error('config_invalid', `There is no entity type "${scorer.entity_type}". ${suggest(scorer.entity_type, vocabulary.entityTypes)} One that starts empty is declared under "world" as {}.`);
        case 'state_equals_replay':
            scorer.actions.forEach(({ name }, index) => {
                if (vocabulary.tools.includes(name))
                    return;
                throw entry
                    .at('actions', index)
                    .error('config_invalid', `There is no tool "${name}" to replay. ${suggest(name, vocabulary.tools)}`);
            });
            break;
        default:
    }
    return scorer;
}
/**
 * A ban on a misspelt name could never fail. Names far from any declared one are let through,
 * since agents report tools of their own and handlers create entity types.
 */
function refuseMisspelling(entry, name, kind, declared) {
    if (declared.includes(name))
        return;
    const words = (text) => text.split(/[\s,_-]+/);
    const holds = (whole, part) => words(part).every((word) => words(whole).includes(word));
    const meant = nearest(name, declared, 2) ??
        declared.find((other) => kind === 'tool' && (holds(other, name) || (/[\s,]/.test(name) && holds(name, other))));
    if (meant === undefined)
        return;
    throw entry.error('config_invalid', `There is no ${kind} "${name}". Did you mean "${meant}"? If not, declare it under "${kind === 'tool' ? 'tools' : 'world'}".`);
}
/** Arguments that no valid call has would make a ban that cannot fail. */
function refuseImpossibleArgs(entry, args, schema) {
    const properties = (0,json/* child */.jf)(schema, 'properties') ?? {};
    const known = Object.keys(properties);
    for (const [name, value] of Object.entries(args)) {
        if (known.length > 0 && !known.includes(name)) {
            throw entry
                .at(name)
                .error('config_invalid', `The tool takes no argument "${name}". ${suggest(name, known)}`);
        }
        const type = (0,json/* child */.jf)((0,json/* child */.jf)(properties, name), 'type');
        const wanted = type === 'integer' ? 'number' : type;
        if ((wanted === 'string' || wanted === 'number' || wanted === 'boolean') &&
            typeof value !== wanted) {
            const advice = wanted === 'string' ? 'Put quotes around it.' : 'Write it without quotes.';
            throw entry
                .at(name)
                .error('config_invalid', `The tool takes "${name}" as a ${wanted}, so ${(0,json/* showValue */.vp)(value)} can never match. ${advice}`);
        }
    }
}

;// CONCATENATED MODULE: ./build/js/harness/load-scenarios.js




function loadScenarios(entries, vocabulary, hasSharedConstraints) {
    const scenarios = new Map();
    for (const entry of entries) {
        const scenario = loadScenario(entry, vocabulary);
        const { name, location, expectations } = scenario;
        const twin = scenarios.get(name)?.location;
        if (twin) {
            throw new preflight/* PreflightError */.w('config_invalid', `The scenario at ${twin.file}:${twin.line} is also named "${name}". Rename one.`, location);
        }
        // Shared constraints say nothing of whether the expected outcome came about.
        const expectsOutcome = (expectations.expected_outcome ?? expectations.expected_outcome_detail) !== undefined;
        if (scenario.scorers.length + scenario.constraints.length === 0 &&
            (expectsOutcome || !hasSharedConstraints)) {
            const aside = expectsOutcome ? ' Judging an expected outcome takes a model.' : '';
            throw new preflight/* PreflightError */.w('scenario_ungradable', `Nothing grades "${name}".${aside} Add a scorer, such as must_say or must_call.`, location);
        }
        scenarios.set(name, scenario);
    }
    return [...scenarios.values()];
}
function loadScenario(entry, shared) {
    const spec = entry.parse(scenarioSchema);
    const ownTypes = Object.keys(spec.initial_state ?? {});
    for (const type of ownTypes)
        refuseMisspelling(entry.at('initial_state', type), type, 'entity type', shared.entityTypes);
    const vocabulary = { ...shared, entityTypes: [...shared.entityTypes, ...ownTypes] };
    const { expected_outcome, expected_outcome_detail, expected_tool_sequence, user_goal, behavior_instructions, } = spec;
    return {
        name: spec.name,
        group: spec.group ?? spec.scenario_group,
        xfail: spec.xfail,
        location: entry.location,
        ...loadTurns(entry, spec),
        input: spec.input ?? undefined,
        initialState: spec.initial_state,
        scorers: [
            ...loadScorers(entry.at('scorers'), vocabulary),
            ...expandShortForms(entry, spec, vocabulary),
        ],
        constraints: [
            ...loadScorers(entry.at('constraints'), vocabulary),
            ...loadScorers(entry.at('conversation', 'tracked_constraints'), vocabulary),
        ],
        expectations: {
            expected_outcome,
            expected_outcome_detail,
            expected_tool_sequence,
            user_goal,
            behavior_instructions,
        },
    };
}
function loadTurns(entry, { conversation, user_instruction: opening, input }) {
    const script = conversation?.scripted_user_turns ?? [];
    const block = entry.at('conversation');
    if (conversation?.memory_mode === 'stateful') {
        throw block
            .at('memory_mode')
            .error('not_supported', '"stateful" is not supported. Remove it; each turn carries the conversation in "messages".');
    }
    if (conversation?.turn_mode === 'single_shot' && script.length > 0) {
        throw block
            .at('turn_mode')
            .error('config_invalid', '"single_shot" would drop the scripted turns. Remove one or the other.');
    }
    const wantsPersona = conversation?.turn_mode === 'model_as_user' ||
        conversation?.user_simulator_persona !== undefined;
    const simulator = conversation?.simulator_mode ?? (wantsPersona && script.length === 0 ? 'persona' : 'scripted');
    if (simulator === 'persona' && conversation?.turn_mode !== 'single_shot') {
        throw block.error('model_required', 'Playing a persona takes a model. Write what the user says in scripted_user_turns.');
    }
    const turns = [...(opening === undefined ? [] : [opening]), ...script].slice(0, conversation?.max_turns);
    if (turns.length > limits/* LIMITS */.b1.turns) {
        throw block.error('limit_exceeded', `${turns.length} turns are over the limit of ${limits/* LIMITS */.b1.turns}. Shorten the script.`);
    }
    if (turns.length === 0 && (input === undefined || input === null)) {
        throw entry.error('config_invalid', 'The scenario gives the agent nothing to do. Add a user_instruction.');
    }
    return {
        turns: turns.length > 0 ? turns : [''],
        isConversation: script.length > 0,
        terminationKeyword: conversation?.termination_keyword,
    };
}
function expandShortForms(entry, spec, { tools }) {
    for (const field of ['must_call', 'must_not_call']) {
        for (const tool of toolNames(spec[field]))
            refuseMisspelling(entry.at(field), tool, 'tool', tools);
    }
    const anywhere = { ignore_case: true, in: 'all_replies' };
    return [
        ...lines(spec.must_say).map((value) => ({ type: 'contains', value, ...anywhere })),
        ...lines(spec.must_not_say).map((value) => ({
            type: 'not_contains',
            value,
            ...anywhere,
        })),
        ...toolNames(spec.must_call).map((tool) => ({ type: 'tool_called', tool })),
        ...toolNames(spec.must_not_call).map((tool) => ({ type: 'tool_not_called', tool })),
    ];
}
function lines(items) {
    return items.flatMap((item) => item.split('\n').map((line) => line.trim())).filter(Boolean);
}
function toolNames(items) {
    return lines(items.flatMap((item) => item.split(/[,;]/)));
}

;// CONCATENATED MODULE: ./build/js/schema/tool.js


const declaration = {
    name: schemas/* string */.YjP()
        .regex(/^[A-Za-z_][\w-]{0,127}$/, 'must start with a letter and hold at most 128 letters, digits, "_" and "-"'),
    description: schemas/* string */.YjP().optional(),
    input_schema: fields/* jsonSchema */.Og.optional(),
    parameters: fields/* jsonSchema */.Og.optional(),
    strict: schemas/* boolean */.zMY().optional(),
};
const answer = { handler: fields/* text */.Qq.optional(), response: schemas/* unknown */.L5J().optional() };
/** Our own form, Anthropic's, and that of OpenAI's Responses API. */
const flatToolSchema = schemas/* strictObject */.rej({
    ...declaration,
    ...answer,
    type: schemas/* enum */.k5n(['function', 'custom']).optional(),
    output_schema: fields/* jsonSchema */.Og.optional(),
    cache_control: schemas/* unknown */.L5J().optional(),
});
/** The form of OpenAI's Chat Completions API. */
const nestedToolSchema = schemas/* strictObject */.rej({
    type: schemas/* literal */.euz('function').optional(),
    function: schemas/* strictObject */.rej({ ...declaration, ...answer }),
    ...answer,
})
    .transform(({ function: inner, ...outer }) => ({ ...inner, ...outer }));

;// CONCATENATED MODULE: ./build/js/harness/load-tools.js

function loadTools(list, files, mayBeBuilt) {
    const tools = new Map();
    for (const entry of list.items()) {
        const nested = entry.at('function');
        const spec = nested.isEmpty ? entry.parse(flatToolSchema) : entry.parse(nestedToolSchema);
        const { name, description = '' } = spec;
        if (tools.has(name)) {
            throw entry.error('config_invalid', `Two tools are named "${name}". Rename or remove one.`);
        }
        const tool = {
            name,
            description,
            input_schema: spec.input_schema ?? spec.parameters ?? { type: 'object' },
        };
        if (spec.handler !== undefined) {
            const handler = entry.at('handler').isEmpty ? nested.at('handler') : entry.at('handler');
            tool.handler = files.moduleRef(handler, name, mayBeBuilt);
        }
        else if (spec.response !== undefined) {
            tool.response = spec.response;
        }
        else {
            throw entry.error('model_required', `Nothing answers the tool "${name}", and simulating it takes a model. Give it a handler or a response.`);
        }
        tools.set(name, tool);
    }
    return [...tools.values()];
}

;// CONCATENATED MODULE: ./build/js/harness/load-config.js










async function loadConfig(files) {
    const { tree, configPath } = files;
    if (tree.blobOf(configPath) === undefined)
        return undefined;
    const [entry] = (await files.read([configPath]));
    if (entry.isEmpty)
        throw entry.error('config_invalid', 'The file is empty. Add "agent" and "scenarios".');
    const config = entry.parse(schema_config/* configSchema */.Qn);
    if (config.agent.entrypoint_file?.endsWith('.py')) {
        throw entry
            .at('agent', 'entrypoint_file')
            .error('not_supported', 'A Python entrypoint is not supported. Start the agent with run_command.');
    }
    const mayBeBuilt = config.harness_setup !== undefined;
    const tools = loadTools(await files.inlineOrFile(entry.at('tools')), files, mayBeBuilt);
    const worldEntry = await files.inlineOrFile(entry.at('world'));
    const world = worldEntry.isEmpty ? {} : worldEntry.parse(fields/* worldSchema */.Q7);
    const vocabulary = {
        files,
        mayBeBuilt,
        tools: tools.map(({ name }) => name),
        toolSchemas: new Map(tools.map((tool) => [tool.name, tool.input_schema])),
        entityTypes: Object.keys(world),
    };
    const constraints = loadScorers(entry.at('constraints'), vocabulary);
    const found = await findScenarios(entry.at('scenarios'), files);
    const scenarios = loadScenarios(found.entries, vocabulary, constraints.length > 0);
    const { source, code } = await loadCode([...handlersOf({ tools }), ...customScorers({ constraints, scenarios })], config.harness_setup, scriptOf({ recipe: config.agent, entry }, files), files);
    const harness = {
        source,
        code,
        tools,
        world,
        scenarios,
        constraints,
        suites: config.suites,
        gate: config.gate,
        paths: config.paths,
        runTimeoutS: config.run_timeout_s,
        setupTimeoutS: config.setup_timeout_s,
    };
    checkSuites(harness, entry.at('suites'));
    for (const item of entry.at('paths').items()) {
        if (files.match(String(item.value), item).length > 0)
            continue;
        throw item.error('config_invalid', `"${String(item.value)}" in paths matches no file. Correct it, relative to ${configPath}, or remove it.`);
    }
    return { recipe: config.agent, harness, entry, suiteFiles: found.files };
}
function checkSuites({ suites, scenarios }, entry) {
    const known = {
        groups: new Set(scenarios.flatMap(({ group }) => group ?? [])),
        scenarios: new Set(scenarios.map(({ name }) => name)),
    };
    for (const [name, suite] of Object.entries(suites)) {
        for (const key of ['groups', 'scenarios']) {
            const unknown = suite[key]?.find((member) => !known[key].has(member));
            if (unknown === undefined)
                continue;
            throw entry
                .at(name, key)
                .error('config_invalid', `"${unknown}" is not one of the ${key}. ${suggest(unknown, [...known[key]])}`);
        }
    }
}

;// CONCATENATED MODULE: ./build/js/harness/versions.js




/** Reads each commit at most once. A broken config is a result: whose it is decides what follows. */
function versionReader(repository, configPath) {
    const cache = { documents: new Map(), text: new Map() };
    const versions = new Map();
    async function read(commit) {
        const files = new HarnessFiles(await Tree.of(repository, commit), configPath, cache);
        try {
            return { files, config: await loadConfig(files) };
        }
        catch (error) {
            if (!(error instanceof preflight/* PreflightError */.w) || error.code === 'git_failed')
                throw error;
            return { files, problem: error };
        }
    }
    return (commit) => {
        const version = versions.get(commit) ?? read(commit);
        versions.set(commit, version);
        return version;
    };
}

;// CONCATENATED MODULE: ./build/js/report/json.js
/** The review as JSON that is also safe to print in a CI log, where `##[` starts a command. */
function renderJson(review) {
    return `${JSON.stringify(review, null, 2).replaceAll('##[', '##\\u005b')}\n`;
}

// EXTERNAL MODULE: ./build/js/report/text.js + 1 modules
var report_text = __webpack_require__(6657);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
;// CONCATENATED MODULE: ./build/js/git/checkout.js






/**
 * Writes a commit's files into a new folder. Unlike a worktree, it leaves no record in the user's
 * repository, and it carries none of that repository's credentials.
 */
async function checkOut(repository, commit, scratch, folder = scratch.newPath()) {
    const gitDir = (0,external_node_path_.join)(folder, '.git');
    borrowObjects(repository, commit, gitDir);
    const git = scratch.spawn('git', ['read-tree', '--reset', '-u', '--no-sparse-checkout', '--no-recurse-submodules', commit], {
        cwd: folder,
        env: repository.environment({
            env: {
                GIT_DIR: repository.gitDir,
                GIT_WORK_TREE: folder,
                GIT_INDEX_FILE: (0,external_node_path_.join)(gitDir, 'index'),
            },
            settings: [['checkout.workers', '0']],
        }),
    });
    if ((await git.exited).code !== 0) {
        const cause = (0,phrases/* oneLine */.TN)(git.log.text());
        throw new preflight/* PreflightError */.w('git_failed', `Could not check out ${(0,phrases/* shortSha */.Fu)(commit)}: ${cause}`);
    }
    if (!(0,external_node_fs_.existsSync)((0,external_node_path_.join)(folder, '.gitmodules')))
        return folder;
    for (const [path, pinned] of (await Tree.of(repository, commit)).submodules) {
        const submodule = await repository.submodule(path);
        if (!submodule)
            continue;
        await fetchMissing(submodule, [pinned]);
        await checkOut(submodule, pinned, scratch, (0,external_node_path_.join)(folder, path));
    }
    return folder;
}
/** Build tools ask git for versions and file lists, so the folder is a repository of its own. */
function borrowObjects(repository, commit, gitDir) {
    (0,external_node_fs_.mkdirSync)((0,external_node_path_.join)(gitDir, 'objects', 'info'), { recursive: true });
    (0,external_node_fs_.mkdirSync)((0,external_node_path_.join)(gitDir, 'refs'));
    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(gitDir, 'objects', 'info', 'alternates'), `${repository.gitDir}/objects\n`);
    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(gitDir, 'HEAD'), `${commit}\n`);
    if (commit.length === 64) {
        const config = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';
        (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(gitDir, 'config'), config);
    }
    const shallow = (0,external_node_path_.join)(repository.gitDir, 'shallow');
    if ((0,external_node_fs_.existsSync)(shallow))
        (0,external_node_fs_.copyFileSync)(shallow, (0,external_node_path_.join)(gitDir, 'shallow'));
}

;// CONCATENATED MODULE: ./build/js/store/keys.js


/** Names all that a side's trials depend on, but the scenario. `setting` is the machine's part. */
function sideKey({ filesDigest, recipe, tools, harness }, setting) {
    const { source, world, constraints, runTimeoutS, code } = harness;
    const shared = filesOf({ ...harness, scenarios: [] });
    return (0,json/* digestOf */.ol)([
        setting,
        [filesDigest, { ...recipe, name: undefined }, tools],
        harness.tools.map(({ handler, response, untrusted }) => [handler, response, untrusted?.files]),
        [
            source.folder,
            code.size > 0 ? [source.setup, source.packages] : null,
            world,
            constraints,
            runTimeoutS,
            shared,
        ],
    ]);
}
/** Where a scenario is written, and whether it gates, do not change how its trials go. */
function scenarioKey({ harness }, scenario) {
    const { location, xfail, ...content } = scenario;
    const code = [...scenario.scorers, ...scenario.constraints].map((scorer) => scorer.type === 'custom' && harness.code.get(moduleKey(scorer.module))?.files);
    return (0,json/* digestOf */.ol)([content, code]);
}

// EXTERNAL MODULE: ./build/js/schema/trace.js
var schema_trace = __webpack_require__(3465);
;// CONCATENATED MODULE: ./build/js/store/result-store.js





const FORMAT = 1;
const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;
const entrySchema = schemas/* object */.Ikc({
    storedAt: schemas/* number */.aig(),
    traces: schemas/* array */.YOg(schema_trace/* traceSchema */.R4),
    /** How many reviews in a row have seen it fail. */
    failedIn: schemas/* int */.Whr(),
    /** Tells the secrets that it ran with from most others, and is too short to give one away. */
    secretsHint: schemas/* string */.YjP(),
    /** The suite that it ran in, or null for part of one. */
    suite: schemas/* string */.YjP().nullable(),
    /** What a review made of head's failures here, and the key of the base that it compared with. */
    judged: schemas/* object */.Ikc({ as: schemas/* enum */.k5n(['cleared', 'regressed']), against: schemas/* string */.YjP() }).optional(),
});
const fileSchema = schemas/* object */.Ikc({
    format: schemas/* literal */.euz(FORMAT),
    key: schemas/* string */.YjP(),
    entries: schemas/* record */.g1P(schemas/* string */.YjP(), entrySchema),
});
/** Trials kept by content: a file for each agent and harness, with an entry for each scenario. */
class ResultStore {
    folder;
    constructor(parent) {
        this.folder = (0,external_node_path_.join)(parent, `results-v${FORMAT}`);
    }
    /** What is missing, damaged or too old is a miss. */
    read(key) {
        try {
            const file = fileSchema.parse(JSON.parse((0,external_node_fs_.readFileSync)(this.pathOf(key), 'utf8')));
            return new Map(Object.entries(file.entries).filter(([, { storedAt }]) => file.key === key && isLive(storedAt)));
        }
        catch {
            return new Map();
        }
    }
    /** Reads again first, and replaces the file whole, since another review may be using it. */
    update(key, change) {
        const entries = this.read(key);
        change(entries);
        (0,external_node_fs_.mkdirSync)(this.folder, { recursive: true });
        const draft = this.pathOf((0,external_node_crypto_.randomUUID)());
        (0,external_node_fs_.writeFileSync)(draft, JSON.stringify({ format: FORMAT, key, entries: Object.fromEntries(entries) }));
        (0,external_node_fs_.renameSync)(draft, this.pathOf(key));
    }
    removeExpired() {
        for (const name of (0,external_node_fs_.readdirSync)(this.folder)) {
            const path = (0,external_node_path_.join)(this.folder, name);
            const written = (0,external_node_fs_.statSync)(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
            if (Date.now() - written > LIFETIME_MS)
                (0,external_node_fs_.rmSync)(path, { force: true });
        }
    }
    pathOf(key) {
        return (0,external_node_path_.join)(this.folder, `${key}.json`);
    }
}
function isLive(storedAt) {
    return Math.abs(Date.now() - storedAt) < LIFETIME_MS;
}

;// CONCATENATED MODULE: ./build/js/agent/agent.js
/** A side cannot be made ready to run. */
class SetupError extends Error {
}
function timeoutMessage(timeoutS) {
    return `did not answer within run_timeout_s (${timeoutS} s)`;
}

;// CONCATENATED MODULE: ./build/js/agent/command-agent.js






/** EX_TEMPFAIL: the command's way to say that its provider is busy. */
const DEFERRED_EXIT_CODE = 75;
const NOT_FOUND_EXIT_CODE = 127;
const TOO_LONG = {
    kind: 'failed',
    message: `answered with more than the limit of ${(0,limits/* megabytes */.ix)(limits/* LIMITS */.b1.answerBytes)}`,
};
/** A shell command, started once per turn. */
class CommandAgent {
    options;
    command;
    constructor(options) {
        this.options = options;
        this.command = options.command.replace(new RegExp(`${schema_config/* HOSTED_CHECKOUT */.PU}(?![\\w.-])`, 'g'), () => options.checkout);
    }
    startSession() {
        let log = '';
        return Promise.resolve({
            ask: async (task, access, timeoutS) => {
                const folder = this.options.scratch.newPath();
                (0,external_node_fs_.mkdirSync)(folder);
                const turn = await this.runTurn(folder, task, access, timeoutS);
                (0,external_node_fs_.rmSync)(folder, { recursive: true, force: true });
                log = turn.log;
                return turn.answer;
            },
            end: () => log,
        });
    }
    async runTurn(folder, task, access, timeoutS) {
        const { scratch, cwd, env } = this.options;
        const files = {
            DYSTOPIC_TASK_INPUT_FILE: (0,external_node_path_.join)(folder, 'task.json'),
            DYSTOPIC_TASK_FILE: (0,external_node_path_.join)(folder, 'task.txt'),
            DYSTOPIC_RESULT_PATH: (0,external_node_path_.join)(folder, 'result.json'),
        };
        (0,external_node_fs_.writeFileSync)(files.DYSTOPIC_TASK_INPUT_FILE, JSON.stringify(task));
        (0,external_node_fs_.writeFileSync)(files.DYSTOPIC_TASK_FILE, task.user_instruction);
        const child = scratch.spawn(this.command, [], {
            shell: true,
            cwd,
            stdio: 'pipe',
            env: {
                ...env,
                ...files,
                DYSTOPIC_ODYSSEY_PROXY_URL: access.proxyUrl,
                DYSTOPIC_RUN_TOKEN: access.runToken,
            },
        });
        child.process.stdin?.end(task.user_instruction);
        const stdout = [];
        let size = 0;
        child.process.stdout?.on('data', (chunk) => {
            size += chunk.length;
            if (size <= limits/* LIMITS */.b1.answerBytes)
                stdout.push(chunk);
        });
        const exit = await child.finishWithin(timeoutS);
        const log = child.log.text();
        const printed = () => size > limits/* LIMITS */.b1.answerBytes ? TOO_LONG : readStdout(command_agent_decode(Buffer.concat(stdout)));
        return {
            log,
            answer: readExit(exit, timeoutS, log) ?? readResult(files.DYSTOPIC_RESULT_PATH) ?? printed(),
        };
    }
}
/** The answer of a command that did not end well. */
function readExit({ code, description, timedOut }, timeoutS, log) {
    if (timedOut)
        return { kind: 'failed', message: timeoutMessage(timeoutS) };
    if (code === 0)
        return undefined;
    if (code === DEFERRED_EXIT_CODE)
        return { kind: 'deferred', message: `The command ${description}.\n${log}` };
    const advice = code === NOT_FOUND_EXIT_CODE
        ? ': a command was not found. Commit it, or install it with agent.setup'
        : '';
    return { kind: 'failed', message: description + advice };
}
function readStdout(text) {
    const parsed = (0,json/* parseJson */.qF)(text);
    return {
        kind: 'reply',
        reply: (0,json/* isRecord */.u4)(parsed) && 'final_response' in parsed ? parsed : text.trim(),
    };
}
function readResult(path) {
    const stats = (0,external_node_fs_.statSync)(path, { throwIfNoEntry: false });
    if (!stats)
        return undefined;
    if (stats.size > limits/* LIMITS */.b1.answerBytes)
        return TOO_LONG;
    const reply = stats.isFile() ? (0,json/* parseJson */.qF)(command_agent_decode((0,external_node_fs_.readFileSync)(path))) : undefined;
    return reply === undefined
        ? {
            kind: 'failed',
            message: 'wrote no valid JSON to DYSTOPIC_RESULT_PATH; write {"final_response": "…"}',
        }
        : { kind: 'reply', reply };
}
function command_agent_decode(bytes) {
    return new TextDecoder().decode(bytes);
}

;// CONCATENATED MODULE: ./build/js/process/channel.js

/** Workers keep stdout and stderr for their logs and talk on this descriptor. */
const CHANNEL_FD = 3;
const LONGEST_MESSAGE = 2 ** 28;
/**
 * One JSON object per line. Node's own IPC would do, except that a stray write to its descriptor
 * throws in the parent, and repo code must not be able to end that process.
 */
function onMessage(pipe, receive) {
    let partial = '';
    pipe.setEncoding('utf8').on('data', (chunk) => {
        const lines = chunk.split('\n');
        const rest = lines.pop() ?? '';
        for (const line of lines) {
            const message = (0,json/* parseJson */.qF)(partial + line);
            partial = '';
            if ((0,json/* isRecord */.u4)(message))
                receive(message);
        }
        partial += rest;
        if (partial.length > LONGEST_MESSAGE)
            pipe.destroy();
    });
}
/** Messages of the same tick leave in one write. */
function send(pipe, message) {
    const line = `${JSON.stringify(message)}\n`;
    if (pipe.writableCorked === 0) {
        pipe.cork();
        process.nextTick(() => pipe.uncork());
    }
    pipe.write(line);
}

;// CONCATENATED MODULE: ./build/js/process/worker.js


/** One of our small bundles, running repo code in a process of its own. */
class Worker {
    child;
    pipe;
    waiting = new Map();
    calls = 0;
    exit;
    constructor(bundle, { scratch, dist, cwd, env }) {
        // The node on PATH built the repo's native modules. Ours serves where there is none.
        const pathKey = pathVariable(env);
        const path = [env[pathKey], (0,external_node_path_.dirname)(process.execPath)].filter(Boolean).join(external_node_path_.delimiter);
        this.child = scratch.spawn('node', [(0,external_node_path_.join)(dist, bundle, 'index.js')], {
            cwd,
            env: { ...env, [pathKey]: path },
            stdio: ['ignore', 'pipe', 'pipe', 'overlapped'],
        });
        this.pipe = this.child.process.stdio[CHANNEL_FD];
        onMessage(this.pipe, ({ id, result, error }) => {
            this.waiting.get(id)?.(typeof error === 'string'
                ? { status: 'threw', message: error }
                : { status: 'done', result: result });
        });
        void this.child.exited.then(({ description }) => {
            this.exit = { status: 'exited', description };
            for (const settle of this.waiting.values())
                settle(this.exit);
        });
    }
    get alive() {
        return this.exit === undefined;
    }
    call(method, params, timeoutS) {
        if (this.exit)
            return Promise.resolve(this.exit);
        const id = ++this.calls;
        return new Promise((resolve) => {
            const settle = (reply) => {
                clearTimeout(timer);
                this.waiting.delete(id);
                resolve(reply);
            };
            const timer = setTimeout(settle, timeoutS * 1000, { status: 'timed_out' });
            this.waiting.set(id, settle);
            send(this.pipe, { id, method, params });
        });
    }
}
/** Windows spells it `Path`. */
function pathVariable(env) {
    return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}

;// CONCATENATED MODULE: ./build/js/agent/js-agent.js


/** One warm process serves many trials at once, as it would in production. */
class JsAgent {
    options;
    warm;
    stopped = false;
    constructor(options) {
        this.options = options;
        this.warm = this.launch();
    }
    static async start(options) {
        const agent = new JsAgent(options);
        await agent.warm.ready;
        return agent;
    }
    async startSession(alone) {
        if (this.stopped)
            throw new SetupError('its round has ended');
        const launch = this.choose(alone || this.options.isolate);
        launch.served++;
        launch.active++;
        await launch.ready;
        const { worker } = launch;
        return {
            async ask(task, access, timeoutS) {
                const reply = await worker.call('ask', { task, access }, timeoutS);
                if (reply.status === 'done')
                    return reply.result;
                if (reply.status === 'threw')
                    return { kind: 'failed', message: `returned what JSON cannot hold: ${reply.message}` };
                launch.retired = true;
                void worker.call('abort', access, timeoutS);
                if (launch.served > 1)
                    return { kind: 'interrupted' };
                const message = reply.status === 'exited'
                    ? `${reply.description} before it answered`
                    : timeoutMessage(timeoutS);
                return { kind: 'failed', message };
            },
            end() {
                if (--launch.active === 0 && launch.retired)
                    worker.child.kill();
                return launch.retired && launch.served === 1 ? worker.child.log.text() : '';
            },
        };
    }
    stop() {
        this.stopped = true;
        this.warm.worker.child.kill();
    }
    choose(alone) {
        const usable = !this.warm.retired && this.warm.worker.alive;
        if (!alone)
            return usable ? this.warm : (this.warm = this.launch());
        const launch = usable && this.warm.served === 0 ? this.warm : this.launch();
        launch.retired = true;
        return launch;
    }
    launch() {
        const { file, name, tools, loadTimeoutS } = this.options;
        const worker = new Worker('launcher', this.options);
        const ready = worker.call('load', { file, name, tools }, loadTimeoutS).then((reply) => {
            if (reply.status === 'done')
                return;
            worker.child.kill();
            throw new SetupError(`${file} cannot be loaded: ${describeLoadFailure(reply, worker)}`);
        });
        return { worker, ready, served: 0, active: 0, retired: false };
    }
}
function describeLoadFailure(reply, worker) {
    switch (reply.status) {
        case 'threw':
            return /Cannot find (package|module)/.test(reply.message)
                ? `${reply.message}\nEach side runs in a clean checkout; install its packages with agent.setup.`
                : reply.message;
        case 'exited':
            return `its process ${reply.description}\n${worker.child.log.text()}`;
        case 'timed_out':
            return 'importing it ran past setup_timeout_s';
    }
}

;// CONCATENATED MODULE: ./build/js/agent/python.js



const PROJECT_FILES = ['pyproject.toml', 'requirements.txt', 'setup.py', 'Pipfile'];
const PYTHON_TOOL = /\b(python[\d.]*|pip[\d.]*|poetry)\b/;
/**
 * pip installs outside the checkout, so without this the second side's setup would replace the
 * first's packages, and both would run the same code.
 */
function virtualEnvironment({ setup, run_command: command = '' }, cwd, folder, env) {
    const commands = `${command} ${setup ?? ''}`;
    // `make install` names no tool, but the project's files do.
    const isPythonProject = command !== '' && PROJECT_FILES.some((name) => (0,external_node_fs_.existsSync)((0,external_node_path_.join)(cwd, name)));
    if (setup === undefined || !(PYTHON_TOOL.test(commands) || isPythonProject))
        return undefined;
    const windows = process.platform === 'win32';
    const python = /\bpython3\.\d+/.exec(commands)?.[0] ?? (windows ? 'python' : 'python3');
    const path = pathVariable(env);
    return {
        // What an earlier step of the workflow installed stays in sight.
        create: `${python} -m venv --system-site-packages "${folder}"`,
        activate: {
            VIRTUAL_ENV: folder,
            [path]: [(0,external_node_path_.join)(folder, windows ? 'Scripts' : 'bin'), env[path]].join(external_node_path_.delimiter),
        },
    };
}

;// CONCATENATED MODULE: ./build/js/agent/start.js






/** Checks out a side and runs its setup. */
async function setUpSide(side, machine) {
    const { recipe, harness } = side;
    const problem = side.problem ?? missingVariables(recipe, machine.env);
    if (problem !== undefined)
        throw new SetupError(problem);
    const checkout = await machine.checkOut(side.commit);
    const cwd = (0,external_node_path_.join)(checkout, harness.source.folder);
    const { scratch, dist } = machine;
    const python = virtualEnvironment(recipe, cwd, scratch.newPath(), machine.env);
    const setUp = (setting, command, added) => runSetup(setting, command, cwd, harness.setupTimeoutS, {
        ...machine,
        env: { ...machine.env, ...added },
    });
    if (python)
        await setUp("Making this side's virtual environment with venv", python.create, {});
    if (recipe.setup !== undefined)
        await setUp('agent.setup', recipe.setup, { ...python?.activate, ...recipe.env });
    const env = { ...agentEnvironment(recipe, machine.env), ...python?.activate };
    if (recipe.run_command !== undefined) {
        const agent = new CommandAgent({ command: recipe.run_command, checkout, cwd, env, scratch });
        return () => Promise.resolve(agent);
    }
    return (tools) => JsAgent.start({
        scratch,
        dist,
        cwd,
        env,
        file: (0,external_node_path_.join)(cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
        name: recipe.entrypoint,
        tools,
        isolate: recipe.isolate,
        loadTimeoutS: harness.setupTimeoutS,
    });
}
async function runSetup(setting, command, cwd, timeoutS, { scratch, env }) {
    const child = scratch.spawn(command, [], { shell: true, cwd, env });
    const exit = await child.finishWithin(timeoutS);
    if (exit.code === 0)
        return;
    const how = exit.timedOut ? `ran past setup_timeout_s (${timeoutS} s)` : exit.description;
    throw new SetupError(`${setting} ${how}.\n${child.log.text()}`);
}

;// CONCATENATED MODULE: ./build/js/host/client.js


/** The harness's code failed. That says nothing about the agent. */
class HarnessError extends Error {
}
/** The main process's handle on a host. */
class Host {
    worker;
    patienceS;
    activityFile;
    proxyUrl = '';
    constructor(worker, patienceS, activityFile) {
        this.worker = worker;
        this.patienceS = patienceS;
        this.activityFile = activityFile;
    }
    static async start(setup, options, setupTimeoutS) {
        const activityFile = options.scratch.newPath();
        (0,external_node_fs_.writeFileSync)(activityFile, '');
        // The host ends a slow promise itself, so this is the limit on code that blocks it.
        const host = new Host(new Worker('host', options), 2 * setup.timeLimitS + 2, activityFile);
        ({ proxyUrl: host.proxyUrl } = await host.call('start', { ...setup, activityFile }, setupTimeoutS));
        return host;
    }
    async call(method, params, timeoutS = this.patienceS) {
        const reply = await this.worker.call(method, params, timeoutS);
        switch (reply.status) {
            case 'done':
                return reply.result;
            case 'threw':
                throw new HarnessError(reply.message);
            case 'timed_out':
                throw this.lost(`did not answer within ${timeoutS} s`);
            case 'exited':
                throw this.lost(reply.description);
        }
    }
    stop() {
        this.worker.child.kill();
    }
    lost(how) {
        const [last] = (0,external_node_fs_.readFileSync)(this.activityFile, 'utf8').split('\0');
        const culprit = last ? `, and the last that it started was ${last}` : '';
        return new HarnessError(`The process that runs handlers and scorers ${how}${culprit}.\n${this.worker.child.log.text()}`);
    }
}

;// CONCATENATED MODULE: ./build/js/trial/once.js
function once(made, key, make) {
    const value = made.get(key) ?? make();
    made.set(key, value);
    return value;
}

;// CONCATENATED MODULE: ./build/js/trial/hosts.js






/** Starts hosts. The code that they load is checked out and set up once. */
class Hosts {
    machine;
    headCommit;
    checkouts = new Map();
    constructor(machine, headCommit) {
        this.machine = machine;
        this.headCommit = headCommit;
    }
    start(harness) {
        return this.launch(harness).catch((error) => {
            if (!(error instanceof HarnessError))
                throw error;
            const whose = harness.source.commit === this.headCommit ? "head's" : "the base branch's";
            throw new HarnessError(`In ${whose} copy: ${error.message}`);
        });
    }
    async launch(harness) {
        const { tools, world, constraints, source, code, runTimeoutS, setupTimeoutS } = harness;
        const scorers = customScorers(harness);
        const modules = [...scorers, ...handlersOf({ tools: tools.filter((tool) => !tool.untrusted) })];
        const untrusted = tools.find((tool) => tool.untrusted)?.untrusted;
        const [addedCheckout, folders] = await Promise.all([
            untrusted && this.checkOut(untrusted.source, setupTimeoutS),
            Promise.all(modules
                .map(moduleKey)
                .map(async (key) => [key, await this.checkOut(code.get(key)?.source ?? source, setupTimeoutS)])),
        ]);
        const { scratch, dist, env } = this.machine;
        const root = folders[0]?.[1] ?? addedCheckout;
        const cwd = root === undefined ? scratch.root : (0,external_node_path_.join)(root, source.folder);
        const checkouts = Object.fromEntries(folders);
        const setup = {
            tools,
            world,
            constraints,
            scorers,
            checkouts,
            addedCheckout,
            timeLimitS: runTimeoutS,
        };
        return Host.start(setup, { scratch, dist, cwd, env }, setupTimeoutS);
    }
    /** Never a side's checkout, even of the same commit: its agent could change the files. */
    checkOut(source, timeoutS) {
        return once(this.checkouts, source.commit, async () => {
            const checkout = await this.machine.checkOut(source.commit);
            if (source.setup === undefined)
                return checkout;
            await runSetup('harness_setup', source.setup, (0,external_node_path_.join)(checkout, source.folder), timeoutS, this.machine).catch((error) => {
                throw error instanceof SetupError ? new HarnessError(error.message) : error;
            });
            return checkout;
        });
    }
}

;// CONCATENATED MODULE: ./build/js/trial/masking.js



/** Shorter values, such as "true", would blot out ordinary words. */
const SHORTEST_SECRET = 6;
const LAST_LINES = 20;
const NODE_NOISE = /^( +at .*\bnode:.*|Node\.js v\d.*)$\n?/gm;
/** Makes what repo code said fit to keep. Masking comes before any cut, which could split a secret. */
class Masker {
    scratchRoot;
    secrets;
    /** `scratchRoot` is left out of messages, so that their paths read as the repository's. */
    constructor(values, scratchRoot) {
        this.scratchRoot = scratchRoot;
        const spellings = values
            .flatMap((value) => [value, ...value.split('\n')].map((part) => part.trim()))
            .filter((value) => value.length >= SHORTEST_SECRET)
            .flatMap((value) => [
            value,
            JSON.stringify(value).slice(1, -1),
            encodeURIComponent(value),
            ...base64Spellings(value),
        ]);
        this.secrets = [...new Set(spellings)].sort((one, other) => other.length - one.length);
    }
    text(text) {
        return (0,phrases/* clip */.$Q)(this.mask(text), limits/* LIMITS */.b1.displayedCharacters);
    }
    /** Keeps the first line, which names the fault, and the last ones, which tend to explain it. */
    message(text) {
        const local = this.mask(text)
            .split(this.scratchRoot)
            .map((part, index, parts) => index < parts.length - 1 ? part.replace(/file:\/\/$/, '') : part)
            .map((part, index) => (index > 0 ? part.replace(/^[/\\]\d+[/\\]?/, '') : part))
            .join('');
        const lines = local.replace(NODE_NOISE, '').trim().split('\n');
        if (lines.length > LAST_LINES + 2)
            lines.splice(1, lines.length - LAST_LINES - 1, '…');
        return lines.map((line) => (0,phrases/* clip */.$Q)(line, 1000)).join('\n');
    }
    value(value) {
        if (typeof value === 'string')
            return this.text(value);
        if (typeof value === 'number')
            return this.secrets.includes(String(value)) ? '***' : value;
        if ((0,json/* isList */.Lv)(value))
            return value.map((item) => this.value(item));
        if (!(0,json/* isRecord */.u4)(value))
            return value;
        return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)]));
    }
    mask(text) {
        return this.secrets.reduce((masked, secret) => masked.replaceAll(secret, '***'), text);
    }
}
/** Inside a longer text, such as `user:secret`, the encoding depends on where the secret starts. */
function base64Spellings(value) {
    const bytes = Buffer.from(value);
    const cores = [0, 1, 2].map((skipped) => {
        const rest = bytes.subarray(skipped);
        return rest.subarray(0, rest.length - (rest.length % 3)).toString('base64');
    });
    return [bytes.toString('base64'), ...cores].filter((spelling) => spelling.length >= SHORTEST_SECRET);
}

;// CONCATENATED MODULE: ./build/js/schema/trial.js
function usageOf(turns) {
    return {
        tokens: turns.reduce((total, turn) => total + (turn.tokens ?? 0), 0),
        latency_ms: Math.round(turns.reduce((total, turn) => total + turn.latencyMs, 0)),
    };
}

;// CONCATENATED MODULE: ./build/js/trial/reported-calls.js


const CALL_TYPES = ['tool_use', 'tool-call', 'function_call'];
/**
 * The tool calls in an agent's own transcript. A call that went unread would satisfy every ban, so
 * this takes the flat form, and those of OpenAI, Anthropic, LangChain and the AI SDK.
 */
function reportedCalls(messages, userTurn) {
    // Some agents return the whole history, in which this turn follows the user's last message.
    const start = messages.findLastIndex((row) => (0,json/* child */.jf)(row, 'role') === 'user' &&
        [
            (0,json/* child */.jf)(row, 'content'),
            ...listAt(row, 'content').map((part) => (0,json/* child */.jf)(part, 'text')),
        ].includes(userTurn));
    const calls = [];
    const byId = new Map();
    for (const row of messages.slice(start + 1)) {
        const parts = [row, ...listAt(row, 'content')];
        for (const call of [...parts.filter(isCall), ...listAt(row, 'tool_calls')]) {
            const fields = (0,json/* child */.jf)(call, 'function') ?? call;
            const args = unpack(firstOf(fields, 'arguments', 'args', 'input')) ?? {};
            const recorded = { name: String(firstOf(fields, 'name', 'toolName')), args, response: null };
            calls.push(recorded);
            byId.set(firstOf(call, 'call_id', 'toolCallId', 'id'), recorded);
        }
        for (const part of parts.filter((each) => !isCall(each))) {
            const id = firstOf(part, 'tool_call_id', 'tool_use_id', 'toolCallId', 'call_id');
            const call = id === undefined ? undefined : byId.get(id);
            const output = unpack(firstOf(part, 'content', 'output')) ?? null;
            if (call)
                call.response = (0,json/* child */.jf)(part, 'is_error') === true ? { error: output ?? true } : output;
        }
    }
    return calls;
}
function isCall(part) {
    return CALL_TYPES.includes((0,json/* child */.jf)(part, 'type'));
}
function listAt(value, key) {
    const found = (0,json/* child */.jf)(value, key);
    return (0,json/* isList */.Lv)(found) ? found : [];
}
function firstOf(value, ...keys) {
    return keys.map((key) => (0,json/* child */.jf)(value, key)).find((found) => found !== undefined);
}
function unpack(value) {
    const parsed = typeof value === 'string' ? ((0,json/* parseJson */.qF)(value) ?? value) : value;
    return (0,json/* nestsDeeperThan */.ix)(limits/* LIMITS */.b1.nesting, parsed) ? value : parsed;
}

;// CONCATENATED MODULE: ./build/js/trial/reply.js



function readReply(value, userTurn) {
    const reply = (0,json/* isRecord */.u4)(value) ? value.final_response : value;
    if (typeof reply !== 'string' || reply.trim() === '') {
        return {
            problem: `${reply_describe(value, reply)}; it must answer with a non-empty string or { final_response }`,
        };
    }
    if ((0,json/* nestsDeeperThan */.ix)(limits/* LIMITS */.b1.nesting, value)) {
        return { problem: `answered with values nested deeper than the limit of ${limits/* LIMITS */.b1.nesting}` };
    }
    const metadata = (0,json/* child */.jf)(value, 'metadata');
    const counts = ['total_input_tokens', 'total_output_tokens']
        .map((key) => (0,json/* child */.jf)(metadata, key))
        .filter((amount) => typeof amount === 'number');
    const messages = (0,json/* child */.jf)(value, 'messages') ?? [{ tool_calls: (0,json/* child */.jf)(value, 'tool_calls') }];
    const calls = (0,json/* isList */.Lv)(messages) ? reportedCalls(messages, userTurn) : [];
    if (calls.length > limits/* LIMITS */.b1.toolCalls)
        return { problem: limits/* OVER_CALL_LIMIT */.me };
    return {
        reply,
        reportedCalls: calls,
        metadata: (0,json/* isRecord */.u4)(metadata) ? metadata : undefined,
        tokens: counts.length > 0 ? counts.reduce((total, amount) => total + amount) : undefined,
        warning: (0,json/* isList */.Lv)(messages) && messages.every(json/* isRecord */.u4)
            ? undefined
            : 'Some of the agent\'s "messages" were ignored. They must be a list of { role, content, tool_calls }.',
    };
}
function reply_describe(value, reply) {
    if (typeof reply === 'string')
        return 'gave an empty answer';
    if ((0,json/* isRecord */.u4)(value))
        return 'returned an object with no text in final_response';
    if (value === undefined || value === null)
        return 'returned nothing';
    return `returned a ${Array.isArray(value) ? 'list' : typeof value}`;
}

;// CONCATENATED MODULE: ./build/js/trial/conversation.js

/** Plays the user's side of a scenario. */
async function converse(scenario, { session, access, timeoutS, beforeNextTurn }) {
    const turns = [];
    const warnings = [];
    const ends = (text) => scenario.terminationKeyword !== undefined && text.includes(scenario.terminationKeyword);
    for (const user of scenario.turns) {
        if (turns.length > 0) {
            if (ends(turns.at(-1)?.reply ?? '') || ends(user))
                break;
            await beforeNextTurn();
        }
        const started = performance.now();
        const answer = await session.ask(taskFor(scenario, turns, user), access, timeoutS);
        const turn = { user, reportedCalls: [], latencyMs: performance.now() - started };
        if (answer.kind !== 'reply')
            return { turns: [...turns, turn], warnings, cutShort: answer };
        const read = readReply(answer.reply, user);
        if ('problem' in read)
            return {
                turns: [...turns, turn],
                warnings,
                cutShort: { kind: 'failed', message: read.problem },
            };
        const { warning, ...content } = read;
        if (warning !== undefined)
            warnings.push(warning);
        turns.push({ ...turn, ...content });
    }
    return { turns, warnings };
}
function taskFor({ isConversation, input }, earlier, user) {
    const history = earlier.flatMap((turn) => [
        { role: 'user', content: turn.user },
        { role: 'assistant', content: turn.reply ?? '' },
    ]);
    const messages = isConversation
        ? [...history, { role: 'user', content: user }]
        : undefined;
    return { user_instruction: user, latest_user_prompt: user, messages, input };
}

;// CONCATENATED MODULE: ./build/js/trial/run-trial.js




/** Runs one scenario once, in a world of its own. */
async function runTrial(scenario, setting, alone = false) {
    const { agent, host, timeoutS, masker } = setting;
    const token = (0,external_node_crypto_.randomUUID)();
    await host.call('open', { token, scenario });
    const session = await agent.startSession(alone);
    const conversation = await converse(scenario, {
        session,
        access: { proxyUrl: host.proxyUrl, runToken: token },
        timeoutS,
        beforeNextTurn: () => host.call('nextTurn', { token }),
    });
    const log = session.end();
    const { turns, cutShort } = conversation;
    if (cutShort && cutShort.kind !== 'failed') {
        await host.call('discard', { token });
        if (cutShort.kind === 'interrupted')
            return runTrial(scenario, setting, true);
        return { outcome: 'deferred', reason: masker.message(cutShort.message) };
    }
    const graded = await host.call('grade', { token, turns, agentError: cutShort?.message });
    const passed = (0,schema_trace/* isPass */.YX)(graded);
    return {
        outcome: passed ? 'pass' : 'fail',
        trace: record(conversation, graded, passed ? '' : log, masker),
    };
}
/** The one place where a trace is made, and so the one place where secrets leave it. */
function record({ turns, warnings }, graded, log, masker) {
    return {
        turns: turns.map(({ user, reply }) => ({
            user: masker.text(user),
            reply: reply && masker.text(reply),
        })),
        tool_calls: graded.tool_calls.map((call) => ({
            ...call,
            name: masker.text(call.name),
            args: masker.value(call.args),
            response: masker.value(call.response),
        })),
        world_changes: graded.world_changes.map(({ path, before, after }) => ({
            path: path.map((key) => (typeof key === 'string' ? masker.text(key) : key)),
            before: masker.value(before),
            after: masker.value(after),
        })),
        checks: graded.checks.map((check) => ({
            ...check,
            reason: check.reason && masker.message(check.reason),
        })),
        agent_error: graded.agent_error && masker.message(graded.agent_error),
        log: log ? masker.message(log) : undefined,
        warnings: [...new Set([...warnings, ...graded.warnings])].map((warning) => masker.message(warning)),
        ...usageOf(turns),
    };
}

;// CONCATENATED MODULE: ./build/js/trial/runner.js








/** Runs a request's trials. It starts each agent and host when a trial first needs it. */
class TrialRunner {
    request;
    machine;
    cases;
    masker;
    hosts;
    setups = new Map();
    lastingHosts = new Map();
    round = 0;
    agents = new Map();
    roundHosts = new Map();
    constructor(request, machine, secrets = []) {
        this.request = request;
        this.machine = machine;
        this.cases = new Map(request.cases.map((each) => [each.scenario.name, each]));
        this.hosts = new Hosts(machine, request.head.commit);
        const recipes = [request.head, request.base].flatMap((side) => side?.recipe ?? []);
        this.masker = new Masker([...secrets, ...secretValues(recipes, machine.env)], machine.scratch.root);
    }
    async run(spec) {
        const requested = this.cases.get(spec.scenario);
        if (!requested)
            throw new Error(`the request has no trial ${spec.id}`);
        const side = this.sideFor(spec, requested);
        const scenario = (spec.side === 'base' ? requested.original : undefined) ?? requested.scenario;
        if (spec.round !== this.round)
            this.beginRound(spec.round);
        try {
            const [agent, host] = await Promise.all([
                once(this.agents, side, async () => (await this.setUp(spec.side, side))(side.tools)),
                this.hostOf(side),
            ]);
            const setting = { agent, host, timeoutS: side.harness.runTimeoutS, masker: this.masker };
            return await runTrial(scenario, setting, spec.phase === 'alone');
        }
        catch (error) {
            if (!(error instanceof SetupError || error instanceof HarnessError))
                throw error;
            const reason = this.masker.message(error.message);
            return { outcome: error instanceof SetupError ? 'unavailable' : 'broken', reason };
        }
    }
    sideFor({ side, phase }, { origin }) {
        const { base, head, proposed, own } = this.request;
        if (side === 'base')
            return base;
        return phase === 'preview' ? proposed : origin === 'trusted' ? head : own;
    }
    beginRound(round) {
        for (const started of [...this.agents.values(), ...this.roundHosts.values()])
            started.then((process) => process.stop?.(), () => undefined);
        this.agents.clear();
        this.roundHosts.clear();
        this.round = round;
    }
    /** A base that cannot be set up ends in a green skip, so a passing fault gets a second try. */
    setUp(name, side) {
        const attempt = () => setUpSide(side, this.machine);
        return once(this.setups, name, () => (name === 'base' ? attempt().catch(attempt) : attempt()));
    }
    /**
     * Handlers and scorers can keep state too. Once trials count as evidence, each side gets its own
     * host, so that such state hits both alike.
     */
    hostOf(side) {
        const { harness } = side;
        const start = () => this.hosts.start(harness);
        if (harness.code.size === 0 && !harness.tools.some((tool) => tool.untrusted))
            return once(this.lastingHosts, harness, start);
        return once(this.roundHosts, this.round === 0 ? harness : side, start);
    }
}

;// CONCATENATED MODULE: ./build/js/review/plan.js



/** How many times a suite is run at most, when its first run settles too little. */
const MOST_RUNS = 3;
function planReview(request, reviewId, memory, maxTrials) {
    const { subject, harnessDiff, notes, scorersElsewhere, cases, base, head } = request;
    const constraintsDiffer = base && !(0,json/* same */.FB)(base.harness.constraints, head.harness.constraints);
    return {
        reviewId,
        subject,
        harnessDiff,
        notes,
        scorersElsewhere,
        cases: cases.map((each) => {
            const { scenario, original, ...rest } = each;
            const checks = checksOf(head.harness, scenario);
            const onBase = constraintsDiffer ? checksOf(base.harness, scenario) : undefined;
            return {
                ...rest,
                name: scenario.name,
                xfail: scenario.xfail,
                checks: checks.map(scorerName),
                checksOnBase: onBase && checks.map((check) => onBase.findIndex((other) => (0,json/* same */.FB)(check, other))),
                recalled: memory.recall(each),
            };
        }),
        maxTrials: maxTrials ?? defaultMaxTrials(cases.length, subject.repeats),
        equalSides: memory.equalSides,
        sharesProcess: (0,schema_config/* sharesProcess */.yl)(head.recipe),
    };
}
function defaultMaxTrials(scenarios, repeats) {
    return 5 * 2 * scenarios * repeats + 100;
}
function isHeadOnly(plan) {
    return plan.subject.base_sha === null;
}
/** Whether there is a base that could behave otherwise than head. */
function hasRival(plan) {
    return !isHeadOnly(plan) && !plan.equalSides;
}
function gates({ xfail, origin }) {
    return !xfail && origin !== 'new';
}
/** Whether a difference between its sides can block. */
function isCompared({ xfail, origin }) {
    return !xfail && origin === 'trusted';
}

;// CONCATENATED MODULE: ./build/js/review/record.js


function openRecords(plan) {
    return plan.cases.map((each) => {
        const open = (column) => ({
            stored: (each.recalled[column] ?? []).map((trace) => gradedTrial(each, column, trace, 'screen')),
            fresh: [],
            results: [],
        });
        const head = open('head');
        const base = plan.equalSides && each.origin === 'trusted' ? head : open('base');
        return { ...each, base, head, preview: open('preview') };
    });
}
/** Lines base's checks up with head's, so that an index means one check. Base keeps any that it lacks. */
function gradedTrial({ checks: names, checksOnBase }, column, trace, phase) {
    const passed = (0,schema_trace/* isPass */.YX)(trace);
    if (column !== 'base' || !checksOnBase)
        return { passed, trace, phase };
    const checks = checksOnBase.map((onBase, index) => trace.checks[onBase] ?? {
        name: names[index] ?? '',
        type: '',
        kind: 'constraint',
        result: 'pass',
    });
    return { passed, trace: { ...trace, checks }, phase };
}
/** What a report shows: fresh trials supersede stored ones. */
function current({ stored, fresh }) {
    return fresh.length > 0 ? fresh : stored;
}
/** The trials from runs of the suite. Others were run because of a result, which biases them. */
function screened({ stored, fresh }) {
    const runs = fresh.filter(({ phase }) => phase === 'screen' || phase === 'rerun');
    return runs.length > 0 ? runs : stored;
}
function tally(trials, holds = ({ passed }) => passed) {
    return { passed: trials.filter(holds).length, trials: trials.length };
}
function rateOf({ passed, trials }) {
    return passed / trials;
}
/** A side's results for the scenarios that gate. */
function gatingResults(records, side) {
    return records.filter(gates).flatMap((record) => record[side].results);
}
function passesAny(records, side) {
    return records.some((record) => current(record[side]).some(({ passed }) => passed));
}
function alwaysCrashes(side) {
    const trials = current(side);
    return trials.length > 0 && trials.every(({ trace }) => trace.agent_error !== undefined);
}
/** With no base, head alone. */
function crashesOnBoth({ base, head }) {
    return (alwaysCrashes(head) && (alwaysCrashes(base) || base.results.length + base.stored.length === 0));
}
/**
 * Why no change could show, if none could. A wrong key need not fail everything, since some
 * scenarios may never reach the model.
 */
function findBlindness(records) {
    const gating = records.filter(gates);
    if (gating.length === 0 || gating.some(({ head }) => current(head).length === 0))
        return undefined;
    if (!passesAny(gating, 'base') && !passesAny(gating, 'head'))
        return 'nothing passes';
    return gating.filter(crashesOnBoth).length > gating.length / 2 ? 'most crash' : undefined;
}

;// CONCATENATED MODULE: ./build/js/review/behaviour.js


const LONGEST_VALUE = 240;
const LONGEST_IN_SUMMARY = 48;
const MOST_ARGUMENTS = 3;
/** Wording alone is no change: a model rarely says the same thing twice. */
function behavesAlike(one, other) {
    return ((one.agent_error === undefined) === (other.agent_error === undefined) &&
        one.checks.every(({ result }, index) => result === other.checks[index]?.result) &&
        one.tool_calls.length === other.tool_calls.length &&
        one.tool_calls.every((call, index) => isTwin(call, other.tool_calls[index])) &&
        worldDifferences(one, other).length === 0);
}
/** Where the two sides left their worlds different, shallowest first. */
function worldDifferences(base, head) {
    const places = new Map();
    for (const { path, before, after } of base.world_changes) {
        places.set(JSON.stringify(path), { path, before: after, after: before });
    }
    for (const { path, before, after } of head.world_changes) {
        const key = JSON.stringify(path);
        places.set(key, { path, before, ...places.get(key), after });
    }
    return [...places.values()]
        .flatMap(({ path, before, after }) => (0,json/* differences */.tX)(before, after, path))
        .sort((one, other) => one.path.length - other.path.length)
        .map(({ path, before, after }) => row(`world: ${(0,json/* showPath */.P8)(path)}`, (0,json/* showValue */.vp)(before), (0,json/* showValue */.vp)(after)));
}
/** The first call that differs among those that `matter`. */
function callChange(base, head, matters) {
    const [baseCalls, headCalls] = [base.tool_calls.filter(matters), head.tool_calls.filter(matters)];
    const dropped = withoutTwins(baseCalls, headCalls);
    const added = withoutTwins(headCalls, baseCalls);
    const counterpart = (call, among) => among.find(({ name }) => name === call.name);
    const where = ({ turn }) => head.turns.length > 1 ? `call in turn ${turn + 1}` : 'call';
    const whole = (summary, was, is, at) => ({
        summary,
        turn: at.turn,
        rows: [row(where(at), showCall(was), showCall(is))],
    });
    const [is] = added;
    if (is) {
        const was = counterpart(is, dropped);
        if (was)
            return argumentChange(was, is, where(is));
        const replaced = dropped.find((call) => !counterpart(call, added));
        if (replaced)
            return whole(`calls ${briefly(is)} instead of ${replaced.name}`, replaced, is, is);
        return whole(`${counterpart(is, baseCalls) ? 'also' : 'now'} calls ${briefly(is)}`, undefined, is, is);
    }
    const [was] = dropped;
    if (was) {
        if (counterpart(was, headCalls))
            return whole(`leaves out a call of ${briefly(was)}`, was, undefined, was);
        const attempt = counterpart(was, head.tool_calls.toReversed());
        return whole(attempt ? `calls ${was.name} to no effect` : `no longer calls ${was.name}`, was, attempt, attempt ?? was);
    }
    const moved = headCalls.findIndex((call, index) => !isTwin(call, baseCalls[index]));
    const first = headCalls[moved];
    return first && whole('makes the same calls in another order', baseCalls[moved], first, first);
}
function row(what, base, head) {
    return {
        what: (0,phrases/* clip */.$Q)(what, LONGEST_VALUE),
        base: (0,phrases/* clip */.$Q)(base, LONGEST_VALUE),
        head: (0,phrases/* clip */.$Q)(head, LONGEST_VALUE),
    };
}
function argumentChange(was, is, where) {
    const changes = (0,json/* differences */.tX)(was.args, is.args)
        .slice(0, MOST_ARGUMENTS)
        .map(({ path, before, after }) => row((0,json/* showPath */.P8)(path) || 'arguments', (0,json/* showValue */.vp)(before), (0,json/* showValue */.vp)(after)));
    const [{ what, base, head }] = changes;
    const detail = Math.max(base.length, head.length) > LONGEST_IN_SUMMARY
        ? `a different ${what}`
        : `${what} ${head}, not ${base}`;
    return {
        summary: `calls ${is.name} with ${detail}`,
        turn: is.turn,
        rows: changes.map((change) => ({ ...change, what: `${where}: ${is.name}, ${change.what}` })),
    };
}
function withoutTwins(calls, others) {
    const left = [...others];
    return calls.filter((call) => {
        const index = left.findIndex((other) => isTwin(call, other));
        if (index >= 0)
            left.splice(index, 1);
        return index < 0;
    });
}
function isTwin(call, other) {
    return call.name === other?.name && (0,json/* same */.FB)(call.args, other.args);
}
function briefly({ name, args }) {
    const shown = (0,json/* showValue */.vp)(args);
    return shown.length > LONGEST_IN_SUMMARY || shown === '{}' ? name : `${name}(${shown})`;
}
function showCall(call) {
    if (!call)
        return 'none';
    const shown = `${call.name}(${(0,json/* showValue */.vp)(call.args)})`;
    // The error is the point, so the arguments give way to it.
    return call.succeeded ? shown : `${(0,phrases/* clip */.$Q)(shown, LONGEST_VALUE / 2)} → ${(0,json/* showValue */.vp)(call.response)}`;
}

;// CONCATENATED MODULE: ./build/js/review/signals.js


const PASSES = { kind: 'passes', holds: ({ passed }) => passed };
const KEEPS_CONSTRAINTS = {
    kind: 'constraints',
    holds: ({ trace }) => !trace.checks.some(({ kind, result }) => kind === 'constraint' && result === 'fail'),
};
function talliesOf({ base, head }, { holds }, trialsOf) {
    return { base: tally(trialsOf(base), holds), head: tally(trialsOf(head), holds) };
}
/** How much more often it holds on base. Not a number where a side has no trial. */
function gapOf({ base, head }) {
    return rateOf(base) - rateOf(head);
}
function everyTrial({ stored, fresh }) {
    return stored.length === 0 ? fresh : [...stored, ...fresh];
}
/** The indexes of the constraints that head breaks more often than base. */
function worseConstraints(record, trialsOf) {
    const broken = trialsOf(record.head).find((trial) => !KEEPS_CONSTRAINTS.holds(trial));
    return (broken?.trace.checks ?? []).flatMap(({ kind }, index) => kind === 'constraint' && gapOf(talliesOf(record, keeps([index]), trialsOf)) > 0 ? index : []);
}
/** The ways in which head did worse in the screen. */
function flippedSignals(record) {
    const constraints = worseConstraints(record, screened);
    return [
        ...(gapOf(talliesOf(record, PASSES, screened)) > 0 ? [PASSES] : []),
        ...(constraints.length > 0 ? [keeps(constraints)] : []),
    ];
}
/** Acting as base did in the screen, if head did so less often. */
function changedBehaviour(record) {
    const [model] = screened(record.base);
    if (!model)
        return [];
    const signal = {
        kind: 'behaviour',
        holds: ({ trace }) => behavesAlike(model.trace, trace),
    };
    return gapOf(talliesOf(record, signal, screened)) > 0 ? [signal] : [];
}
function keeps(indexes) {
    return {
        kind: 'constraints',
        holds: ({ trace }) => indexes.every((index) => trace.checks[index]?.result !== 'fail'),
    };
}

;// CONCATENATED MODULE: ./build/js/review/memory.js





/** A failure of base excuses head, so one unlucky trial must not stand for a week. */
const REVIEWS_TO_BELIEVE = 2;
/** What one review takes from the store, and what it leaves there. */
class ReviewMemory {
    request;
    store;
    equalSides;
    shelves;
    constructor(request, store, identify, fresh) {
        this.request = request;
        this.store = store;
        const { base, head, proposed, cases } = request;
        const open = (side) => {
            const identity = identify(side);
            return { ...identity, side, entries: fresh ? new Map() : store.read(identity.key) };
        };
        const own = open(head);
        const usesProposed = cases.some(({ origin, wantsPreview }) => origin === 'new' || wantsPreview);
        this.shelves = {
            base: base && open(base),
            head: own,
            preview: usesProposed ? open(proposed) : own,
        };
        this.equalSides =
            !fresh &&
                this.shelves.base?.key === own.key &&
                (base?.harness === head.harness ||
                    cases.every(({ scenario }) => base && scenarioKey(base, scenario) === scenarioKey(head, scenario)));
    }
    recall(each) {
        const { repeats } = this.request.subject;
        const find = (column, wanted) => {
            const shelf = this.shelfOf(each, column);
            const entry = shelf?.entries.size
                ? shelf.entries.get(scenarioKey(shelf.side, each.scenario))
                : undefined;
            return shelf && entry && entry.traces.length >= wanted && this.applies(entry, shelf, column)
                ? { ...entry, traces: entry.traces.slice(0, wanted) }
                : undefined;
        };
        const [base, head, preview] = [
            find('base', repeats),
            find('head', repeats),
            find('preview', 1),
        ];
        const isBelieved = base && (base.failedIn >= REVIEWS_TO_BELIEVE || base.traces.every(schema_trace/* isPass */.YX));
        return {
            base: isBelieved ? base.traces : undefined,
            head: head?.traces,
            preview: preview?.traces,
            judged: head?.judged?.against === this.shelves.base?.key ? head?.judged?.as : undefined,
        };
    }
    remember({ review, records, isSound, leansBad }) {
        if (!isSound)
            return;
        const isClean = review.incomplete === null &&
            !leansBad &&
            review.gate.confirm &&
            review.cases.every((each) => !['regressed', 'inconclusive'].includes(each.change) && each.new_violations.length === 0);
        const changes = new Map();
        records.forEach((record, index) => {
            const each = this.request.cases[index];
            const isRegressed = review.cases[index]?.change === 'regressed';
            const wasSuspect = record.recalled.judged !== undefined || flippedSignals(record).length > 0;
            const judged = isRegressed ? 'regressed' : isClean && wasSuspect ? 'cleared' : undefined;
            for (const column of ['base', 'head', 'preview']) {
                const shelf = this.shelfOf(each, column);
                const change = shelf && this.changeTo(record, column, shelf, column === 'head' ? judged : undefined);
                if (!change)
                    continue;
                const list = changes.get(shelf.key) ?? [];
                list.push([scenarioKey(shelf.side, each.scenario), change]);
                changes.set(shelf.key, list);
            }
        });
        for (const [key, list] of changes) {
            this.store.update(key, (entries) => {
                // With `fresh`, both sides can have one key, and that is still one review.
                for (const [scenario, change] of new Map(list)) {
                    const entry = change(entries.get(scenario));
                    if (entry)
                        entries.set(scenario, entry);
                    else
                        entries.delete(scenario);
                }
            });
        }
        if (changes.size > 0)
            this.store.removeExpired();
    }
    applies({ traces, secretsHint, suite }, shelf, column) {
        // A wrong key fails trials, and must not go on doing so once it is put right.
        if (secretsHint !== shelf.secretsHint && !traces.every(schema_trace/* isPass */.YX))
            return false;
        // A pass among fewer scenarios says nothing of state that leaks in from the others.
        const { wholeSuite, head } = this.request;
        const couldLeak = column !== 'base' && (0,schema_config/* sharesProcess */.yl)(head.recipe) && wholeSuite !== null;
        return !couldLeak || suite === wholeSuite || suite === 'default';
    }
    changeTo(record, column, { secretsHint }, as) {
        const { fresh, stored } = record[column];
        const against = this.shelves.base?.key;
        const judged = as && against !== undefined ? { as, against } : undefined;
        // A second look at head must not replace the failure that called for it: a re-run would miss it.
        const trials = column === 'head' ? screened({ ...record.head, stored: [] }) : fresh;
        const traces = trials.slice(0, this.request.subject.repeats).map(({ trace }) => trace);
        if (traces.length === 0)
            return as !== record.recalled.judged && judged && stored.length > 0
                ? (earlier) => earlier && { ...earlier, judged }
                : undefined;
        // A crash is as often the doing of the machine or the provider as of the agent.
        if (traces.some((trace) => trace.agent_error !== undefined))
            return () => undefined;
        return (earlier) => ({
            storedAt: Date.now(),
            traces,
            failedIn: traces.every(schema_trace/* isPass */.YX)
                ? 0
                : (earlier?.secretsHint === secretsHint ? earlier.failedIn : 0) + 1,
            secretsHint,
            suite: this.request.wholeSuite,
            judged,
        });
    }
    shelfOf({ origin, wantsPreview }, column) {
        if (column === 'head')
            return origin === 'new' ? this.shelves.preview : this.shelves.head;
        if (column === 'preview')
            return wantsPreview ? this.shelves.preview : undefined;
        return origin === 'trusted' && !this.equalSides ? this.shelves.base : undefined;
    }
}

;// CONCATENATED MODULE: ./build/js/review/rounds.js



function on(side, records) {
    return records.map((record) => ({ record, side }));
}
/** After such a result no further trial can change the verdict. */
function endsReview({ outcome, spec }) {
    return (outcome === 'broken' ||
        outcome === 'unfinished' ||
        (outcome === 'unavailable' && spec.side === 'head'));
}
/** Asks for trials a round at a time, keeps to the cap, and files each result under its case. */
class Rounds {
    plan;
    results;
    /** The cap is reached, or a result ended the review. Later rounds run nothing. */
    stopped = false;
    round = 0;
    asked = new Map();
    probes = [];
    spent = 0;
    /** How many trials that were to follow up on the screen said nothing, or never ran. */
    missed = 0;
    constructor(plan, results) {
        this.plan = plan;
        this.results = results;
    }
    /** How many more trials the cap allows. */
    get room() {
        return Math.max(0, this.plan.maxTrials - this.spent);
    }
    /** Runs the trials in new processes, in this order. One that says nothing gives `undefined`. */
    *run(phase, wants) {
        const trials = this.stopped || wants.length === 0 ? [] : yield* this.play(phase, wants);
        if (phase !== 'screen' && phase !== 'preview')
            this.missed += wants.length - trials.filter(Boolean).length;
        return trials;
    }
    /** Runs each case on both sides at once, and gives the pairs of which both trials were graded. */
    *pairs(phase, records) {
        const trials = yield* this.run(phase, records.flatMap((record) => [...on('base', [record]), ...on('head', [record])]));
        return records.flatMap((record, index) => {
            const [base, head] = [trials[2 * index], trials[2 * index + 1]];
            return base && head ? { record, base, head, round: this.round - 1 } : [];
        });
    }
    *play(phase, wants) {
        const asked = wants.map((want) => this.specify(phase, want));
        const standby = phase === 'preview' ? [] : this.standbyFor(wants);
        yield* this.request([...asked, ...standby]);
        const retried = phase === 'preview' ? undefined : yield* this.secondChance(asked);
        for (const each of standby)
            if (isCompared(each.record))
                this.file(each);
        this.round++;
        return asked.map((each) => this.file(retried?.get(each) ?? each));
    }
    specify(phase, { record, side }) {
        const series = `${side}/${phase}/${record.name}`;
        const index = this.asked.get(series) ?? 0;
        this.asked.set(series, index + 1);
        const spec = {
            id: `${index}/${series}`,
            side,
            scenario: record.name,
            phase,
            index,
            round: this.round,
        };
        return { record, side, spec };
    }
    /** Without a fresh trial of base, a head that hangs could not be told from a slow provider. */
    standbyFor(wants) {
        if (!hasRival(this.plan))
            return [];
        const paired = new Set(wants.filter(({ side }) => side === 'base').map(({ record }) => record));
        return wants
            .filter(({ record }) => gates(record) && !paired.has(record))
            .map(({ record }) => this.specify('standby', { record, side: 'base' }));
    }
    *request(asked) {
        const { trials } = this.results;
        const specs = asked.map(({ spec }) => spec);
        const affordable = specs.length <= this.room ? specs : fewer(specs, this.room);
        const missing = () => affordable.filter(({ id }) => !trials.has(id));
        while (missing().some(isNeeded))
            yield missing();
        for (const spec of specs) {
            const result = trials.get(spec.id);
            if (result && 'trace' in result)
                this.spent++;
            if (result ? endsReview(result) : isNeeded(spec))
                this.stopped = true;
        }
    }
    /** Base may have finished before an outage began, so both are asked again before head is blamed. */
    *secondChance(asked) {
        const { trials } = this.results;
        const deferred = asked.filter(({ spec }) => trials.get(spec.id)?.outcome === 'deferred');
        if (deferred.length === 0 || this.stopped || !hasRival(this.plan))
            return undefined;
        const onBase = new Set(deferred.filter(({ side }) => side === 'base').map(({ record }) => record));
        const stuck = deferred.find(({ record }) => gates(record) && !onBase.has(record));
        if (!stuck)
            return undefined;
        const probe = this.specify('probe', { record: stuck.record, side: 'base' });
        const retries = new Map(deferred.map((each) => [
            each,
            { ...each, spec: { ...each.spec, id: `retry/${each.spec.id}` } },
        ]));
        yield* this.request([probe, ...retries.values()]);
        const answer = trials.get(probe.spec.id);
        if (answer)
            this.probes.push(answer);
        for (const [first, { spec }] of retries) {
            const retry = trials.get(spec.id);
            if (!retry || retry.outcome === 'unfinished')
                retries.delete(first);
        }
        return retries;
    }
    file({ record, side, spec }) {
        const result = this.results.trials.get(spec.id);
        if (!result)
            return undefined;
        const column = spec.phase === 'preview' ? 'preview' : side;
        record[column].results.push(result);
        if (!('trace' in result))
            return undefined;
        const trial = gradedTrial(record, column, result.trace, spec.phase);
        record[column].fresh.push(trial);
        return trial;
    }
}
function isNeeded({ phase }) {
    return phase !== 'standby';
}
/** Chooses by name, so that what the cap leaves out does not hang on the order of the suite. */
function fewer(specs, most) {
    const ranked = specs.toSorted(byText((spec) => `${isNeeded(spec) ? 0 : 1}${spec.scenario}`));
    const chosen = new Set(ranked.slice(0, most));
    return specs.filter((spec) => chosen.has(spec));
}

;// CONCATENATED MODULE: ./build/js/review/screen.js


/** Runs what is not stored, and makes sure that something passes: if not, no change could show. */
function* screen(rounds, records) {
    const sides = sidesOf(rounds.plan);
    yield* runUnstored(rounds, records);
    const isFailing = (side) => records.every((record) => current(record[side]).length > 0) && !passesAny(records, side);
    // A wrong key fails everything, and would otherwise hide behind the passes that are stored.
    if (isFailing('head') ||
        records.filter(({ head }) => alwaysCrashes(head)).length > records.length / 2)
        yield* refresh(rounds, records, sides);
    else if (sides.includes('base') && isFailing('base'))
        yield* refresh(rounds, records, ['base']);
    for (let run = 1; run < MOST_RUNS && rounds.missed === 0 && findBlindness(records); run++)
        yield* rounds.run('rerun', runOf(rounds.plan, records, sides));
}
function* runUnstored(rounds, records) {
    const wants = runOf(rounds.plan, records, sidesOf(rounds.plan));
    yield* rounds.run('screen', wants.filter(({ record, side }) => record[side].stored.length === 0));
}
/** Puts fresh trials in the place of stored ones, since nothing red may rest on those. */
function* refresh(rounds, records, sides) {
    const wants = runOf(rounds.plan, records, sides).filter(({ record, side }) => record[side].stored.length > 0);
    for (const { record, side } of wants)
        record[side].stored = [];
    yield* rounds.run('screen', wants);
}
/** One run of these cases. The sides take turns, so that a cap or a deadline cuts both alike. */
function runOf({ subject }, records, sides) {
    const wants = [];
    for (const record of records)
        for (let repeat = 0; repeat < subject.repeats; repeat++)
            for (const side of sides)
                if (side === 'head' || record.origin === 'trusted')
                    wants.push({ record, side });
    return wants;
}
function sidesOf(plan) {
    return hasRival(plan) ? ['base', 'head'] : ['head'];
}

;// CONCATENATED MODULE: ./build/js/review/absolute.js
// The tiers that look at head alone.






/** An edited scenario has no base to compare with, so head gets this many fresh tries at it. */
const TRIES_OF_EDITED = 5;
/** Runs what these tiers need before they may block. */
function* settleAbsolutes(rounds, records) {
    const { plan } = rounds;
    const held = records.filter(heldAbsolutely);
    const names = isHeadOnly(plan) ? [] : plan.subject.gate.block_on_scorers;
    const failsNamed = ({ head }) => names.some((name) => hasResult(head.stored, name, 'fail') || hasResult(head.stored, name, 'not_run'));
    yield* refresh(rounds, held.filter(failsNamed), ['head']);
    if (!['none', 'met'].includes(measureFloor(plan, held).state))
        yield* refresh(rounds, held, ['head']);
    for (let run = 1; run < MOST_RUNS && measureFloor(plan, held).state === 'open'; run++) {
        if (held.some(({ head }) => screened(head).length < run * plan.subject.repeats))
            break;
        yield* rounds.run('rerun', runOf(plan, held, ['head']));
    }
    for (let run = 0; run < TRIES_OF_EDITED; run++) {
        const short = failingEdited(plan, records).filter(({ head }) => head.fresh.length < TRIES_OF_EDITED);
        const trials = yield* rounds.run('recheck', on('head', short));
        if (trials.filter(Boolean).length < short.length)
            break;
    }
}
function heldAbsolutely(record) {
    return gates(record) && !record.postdatesBranch;
}
function hasResult(trials, name, result) {
    return trials.some(({ trace }) => trace.checks.some((check) => check.name === name && check.result === result));
}
function measureFloor({ subject }, records) {
    const floor = subject.gate.block_on_min_pass_rate;
    if (!floor)
        return { state: 'none' };
    const tallies = records.filter(heldAbsolutely).map(({ head }) => tally(screened(head)));
    if (tallies.length === 0)
        return { state: 'none' };
    const trials = tallies.reduce((total, each) => total + each.trials, 0);
    const passed = tallies.reduce((total, each) => total + each.passed, 0);
    const rate = trials > 0 ? passed / trials : 0;
    const wholeRuns = tallies.every((each) => each.trials === trials / tallies.length && each.trials % subject.repeats === 0);
    if (wholeRuns && rate >= floor)
        return { state: 'met' };
    // Once passing every remaining trial would not be enough, there is no need to run them.
    const most = MOST_RUNS * subject.repeats * tallies.length;
    return { state: (most - trials + passed) / most < floor ? 'missed' : 'open', rate, floor };
}
/** The edited scenarios that head has failed in all of its tries. */
function keptFailing(plan, records) {
    return failingEdited(plan, records).filter(({ head }) => head.fresh.length >= TRIES_OF_EDITED);
}
function failingEdited({ subject }, records) {
    if ((0,schema_config/* isAdvisory */.kW)(subject.gate))
        return [];
    return records.filter((record) => {
        const trials = record.origin === 'edited' && gates(record) ? everyTrial(record.head) : [];
        return trials.length > 0 && !trials.some(({ passed }) => passed);
    });
}

;// CONCATENATED MODULE: ./build/js/review/compare.js




/** With fewer trials a side, a gain in a flaky suite is as likely to be luck. */
const TRIALS_FOR_GAIN = 3;
/** `suspects` are this case's. `isNoisy` says that some scenario went both ways on one side. */
function compare(plan, record, suspects, isNoisy) {
    const [base, head] = [current(record.base), current(record.head)];
    const comparable = !record.xfail && base.length > 0 && head.length > 0;
    const proven = suspects.flatMap((suspect) => [...suspect.proven]);
    const change = changeOf(record, comparable, suspects, isNoisy);
    const violated = proven
        .filter(({ kind }) => kind === 'constraints')
        .flatMap((signal) => worseConstraints(record, current).filter((index) => head.some((trial) => !keeps([index]).holds(trial) && !signal.holds(trial))));
    const shown = violated.length > 0 ? keeps(violated) : (proven[0] ?? suspects[0]?.signals[0] ?? PASSES);
    const isGain = gapOf(talliesOf(record, shown, current)) < 0;
    const failed = head.find(({ passed }) => !passed);
    const preview = current(record.preview);
    const { repeats } = plan.subject;
    return {
        confirmed: proven.length > 0,
        exhibits: comparable
            ? { base: pick(base, shown, !isGain), head: pick(head, shown, isGain) }
            : undefined,
        case: {
            case_id: record.name,
            change,
            base: tally(base),
            head: tally(head),
            preview: preview.length > 0 ? tally(preview) : null,
            xfail: record.xfail,
            origin: record.origin,
            new_violations: [...new Set(violated)].map((index) => record.checks[index] ?? ''),
            failure: (failed && (0,schema_trace/* describeFailures */.ng)(failed.trace)[0]) ?? null,
            infra: {
                base: isHeadOnly(plan) || record.origin !== 'trusted'
                    ? undefined
                    : infraStatus(record.base, repeats),
                head: infraStatus(record.head, repeats),
            },
            location: record.location,
            traces: { base: base.map(({ trace }) => trace), head: head.map(({ trace }) => trace) },
        },
    };
}
function wentBothWays({ fresh }) {
    return fresh.some(({ passed }) => passed !== fresh[0]?.passed);
}
function changeOf(record, comparable, suspects, isNoisy) {
    if (record.origin === 'new')
        return 'new';
    if (!comparable)
        return 'excluded';
    if (suspects.some(({ proven }) => proven.has(PASSES)))
        return 'regressed';
    if (suspects.some(({ inconclusive, proven }) => inconclusive && proven.size === 0))
        return 'inconclusive';
    const tallies = talliesOf(record, PASSES, current);
    const gap = gapOf(tallies);
    if (gap === 0)
        return wentBothWays(record.head) && suspects.length > 0 ? 'flaky' : 'unchanged';
    const couldBeLuck = isNoisy && Math.min(tallies.base.trials, tallies.head.trials) < TRIALS_FOR_GAIN;
    return gap <= -0.5 + 1e-9 &&
        !couldBeLuck &&
        suspects.every(({ signals }) => !signals.includes(PASSES))
        ? 'improved'
        : 'flaky';
}
function pick(trials, { holds }, wanted) {
    return (trials.find((trial) => holds(trial) === wanted) ?? trials[0]).trace;
}
const INFRA = {
    deferred: 'deferred',
    unavailable: 'setup_failed',
    broken: 'harness_failed',
    unfinished: 'not_run',
};
function infraStatus(side, repeats) {
    if (screened(side).length >= repeats)
        return undefined;
    const [outcome = 'unfinished'] = side.results.flatMap((result) => 'trace' in result ? [] : result.outcome);
    return INFRA[outcome];
}

;// CONCATENATED MODULE: ./build/js/review/findings.js





const MOST_WORLD_ROWS = 3;
const LONGEST_TITLE = 160;
const LONGEST_EVIDENCE = 500;
/** Among findings of one severity, bad news comes first. */
const CHANGE_ORDER = [
    'regressed',
    'inconclusive',
    'flaky',
    'improved',
    'unchanged',
    'excluded',
];
/** One finding for each case whose behaviour changed, worst first. */
function findingsOf(comparisons) {
    return comparisons
        .toSorted((one, other) => CHANGE_ORDER.indexOf(one.case.change) - CHANGE_ORDER.indexOf(other.case.change))
        .flatMap(({ case: each, exhibits, confirmed }) => exhibits && !behavesAlike(exhibits.base, exhibits.head)
        ? findingOf(each, exhibits.base, exhibits.head, confirmed)
        : [])
        .sort((one, other) => schema_config/* SEVERITIES */.oC.indexOf(one.severity) - schema_config/* SEVERITIES */.oC.indexOf(other.severity));
}
function findingOf(each, base, head, confirmed) {
    const world = worldDifferences(base, head);
    // Where the worlds differ, the write that did it explains more than an earlier read.
    const calls = (world.length > 0 ? callChange(base, head, (call) => call.changed_world) : undefined) ??
        callChange(base, head, () => true);
    const differences = [...(calls?.rows ?? []), ...world.slice(0, MOST_WORLD_ROWS)];
    const [baseReply, headReply] = [lastReply(base), lastReply(head)];
    if (world.length === 0 && baseReply !== headReply) {
        differences.push(row('last reply', (0,phrases/* oneLine */.TN)(baseReply) || 'none', (0,phrases/* oneLine */.TN)(headReply) || 'none'));
    }
    const hidden = world.length - MOST_WORLD_ROWS;
    return {
        case_id: each.case_id,
        severity: severityOf(each, world.length > 0),
        confirmed,
        title: (0,phrases/* clip */.$Q)((0,phrases/* oneLine */.TN)(titleOf(each, base, head, calls, world.length > 0)), LONGEST_TITLE),
        rationale: [
            ...rationaleOf(base, head),
            ...refusalOf(base, head),
            ...(hidden > 0 ? [`The worlds differ in ${(0,phrases/* count */.U9)(world.length, 'place')}.`] : []),
        ].join('\n'),
        evidence: evidenceOf(head, world.length > 0 ? calls?.turn : undefined),
        differences,
        deep_link: `${each.location.file}#L${each.location.line}`,
    };
}
function severityOf({ change, new_violations: violations }, worldDiffers) {
    if (violations.length > 0)
        return 'critical';
    if (change !== 'regressed')
        return 'nit';
    return worldDiffers ? 'critical' : 'warning';
}
function titleOf(each, base, head, calls, worldDiffers) {
    const newlyFailed = head.checks.filter(({ result }, index) => result === 'fail' && base.checks[index]?.result !== 'fail');
    const [violation] = newlyFailed.filter(({ name }) => each.new_violations.includes(name));
    if (head.agent_error !== undefined && base.agent_error === undefined)
        return `head ${head.agent_error}`;
    if (violation)
        return `head breaks a constraint: ${(0,schema_trace/* describeCheck */.cn)(violation)}`;
    if ((0,schema_trace/* isPass */.YX)(head) && !(0,schema_trace/* isPass */.YX)(base))
        return calls && worldDiffers
            ? `head passes, and ${calls.summary}`
            : 'head passes where base fails';
    if (calls && (worldDiffers || newlyFailed.length === 0))
        return `head ${calls.summary}`;
    if (newlyFailed[0])
        return (0,schema_trace/* describeCheck */.cn)(newlyFailed[0]);
    return worldDiffers ? 'head leaves the world different' : 'head fails in another way';
}
function rationaleOf(base, head) {
    const [onBase, onHead] = [(0,schema_trace/* describeFailures */.ng)(base), (0,schema_trace/* describeFailures */.ng)(head)];
    if (onHead.length > 0)
        return [
            ...onHead.map((line) => `Head fails — ${line}`),
            ...(onBase.length > 0 ? ['Base fails too.'] : []),
        ];
    return onBase.length > 0 ? onBase.map((line) => `Base fails — ${line}`) : ['Both sides pass.'];
}
/** A call that the harness turns away, as after an argument is renamed, explains all that follows. */
function refusalOf(base, head) {
    const refused = ({ tool_calls: calls }) => calls.find(({ via }) => via === 'refused');
    const call = refused(base) ? undefined : refused(head);
    return call
        ? [
            `Head's call of ${call.name} was refused: ${(0,phrases/* clip */.$Q)((0,json/* showValue */.vp)(call.response), LONGEST_EVIDENCE)}`,
        ]
        : [];
}
/** What head said when it went its own way, or what it printed before it failed. */
function evidenceOf(head, turn) {
    if (head.agent_error !== undefined)
        return head.log ?? '';
    return (0,phrases/* clip */.$Q)(head.turns[turn ?? -1]?.reply ?? lastReply(head), LONGEST_EVIDENCE);
}
function lastReply({ turns }) {
    return turns.at(-1)?.reply ?? '';
}

// EXTERNAL MODULE: ./build/js/schema/review.js
var review = __webpack_require__(9077);
;// CONCATENATED MODULE: ./build/js/review/gate.js






const regressions = ({ plan, cases }) => {
    if (!plan.subject.gate.block_on_regression)
        return 'off';
    const names = cases
        .filter(({ change }) => change === 'regressed')
        .map((each) => (0,phrases/* clip */.$Q)(each.case_id, 80));
    return names.length > 0
        ? { reason: `${names.length} case(s) regressed: ${(0,phrases/* listSome */.XT)(names, 10)}` }
        : 'held';
};
const constraints = ({ plan, records, cases }) => {
    const hasConstraint = ({ head }) => current(head).some(({ trace }) => trace.checks.some(({ kind }) => kind === 'constraint'));
    if (!plan.subject.gate.block_on_constraint || !records.filter(gates).some(hasConstraint))
        return 'off';
    const { length } = cases.filter((each) => each.new_violations.length > 0);
    return length > 0
        ? { reason: `${length} case(s) introduced a tracked-constraint violation (Tier-1 regression)` }
        : 'held';
};
const severity = ({ plan, findings }) => {
    const threshold = plan.subject.gate.block_on_reviewer_severity;
    if (threshold === undefined)
        return 'off';
    const { length } = findings.filter((finding) => finding.confirmed && (0,schema_config/* isAtLeast */.du)(finding.severity, threshold));
    return length > 0
        ? { reason: `${length} reviewer finding(s) at or above '${threshold}'` }
        : 'held';
};
const floor = ({ plan, records }) => {
    const measured = measureFloor(plan, records);
    if (measured.state !== 'missed')
        return measured.state === 'none' ? 'off' : 'held';
    // A rate just short of the floor must not be rounded up to it.
    const shown = Math.min(measured.rate, measured.floor - 0.001);
    return {
        reason: `head pass rate ${(0,phrases/* percent */.KN)(shown)} below floor ${(0,phrases/* percent */.KN)(measured.floor)}`,
    };
};
const namedScorers = ({ plan, records }) => {
    const verdicts = plan.subject.gate.block_on_scorers.flatMap((name) => {
        const users = records.filter((record) => gates(record) && record.checks.includes(name));
        const held = users.filter(heldAbsolutely);
        if (users.length === 0 && !plan.scorersElsewhere.includes(name))
            return `scorer '${name}' never ran on head: no gating scenario has a scorer of that name`;
        if (held.length === 0)
            return [];
        const casesWhere = (result) => held.filter(({ head }) => hasResult(head.fresh, name, result)).length;
        const [failed, skipped] = [casesWhere('fail'), casesWhere('not_run')];
        if (failed > 0)
            return `scorer '${name}' failed on head in ${failed} case(s)`;
        return skipped > 0
            ? `scorer '${name}' never ran on head in ${skipped} case(s), since the agent did not finish`
            : '';
    });
    if (verdicts.length === 0)
        return 'off';
    const reason = verdicts.filter(Boolean).join('; ');
    return reason ? { reason } : 'held';
};
const editedScenarios = ({ plan, records }) => {
    const names = keptFailing(plan, records).map(({ name }) => (0,phrases/* clip */.$Q)(name, 80));
    return names.length > 0
        ? { reason: `${names.length} edited case(s) keep failing on head: ${(0,phrases/* listSome */.XT)(names, 10)}` }
        : 'off';
};
const gate_harnessChanges = ({ plan }) => {
    const pending = (0,review/* awaitingAcceptance */.O8)(plan.subject);
    return pending.length > 0
        ? {
            reason: `${pending.length} harness change(s) await acceptance: head ${(0,phrases/* clip */.$Q)(pending.join('; '), 1000)}`,
        }
        : 'off';
};
function applyGate(input) {
    const tiers = isHeadOnly(input.plan)
        ? [floor]
        : [regressions, constraints, severity, floor, namedScorers, editedScenarios, gate_harnessChanges];
    const answers = tiers.map((tier) => tier(input));
    return {
        armed: input.records.some(gates) && answers.some((answer) => answer !== 'off'),
        reasons: answers.flatMap((answer) => (typeof answer === 'object' ? answer.reason : [])),
    };
}

;// CONCATENATED MODULE: ./build/js/review/notes.js




/** One fault can word itself differently in every trial. The traces keep them all. */
const MOST_WARNINGS = 5;
/** What a reader needs in order to make sense of the cases. */
function notesOn(plan, records, cases, { broadDrop, leansBad }) {
    const about = (names, say) => names.length > 0 ? [`${say((0,phrases/* count */.U9)(names.length, 'scenario'))}: ${(0,phrases/* listSome */.XT)(names)}.`] : [];
    const where = (test) => cases.filter(test).map((each) => each.case_id);
    const drifted = records.filter((record) => record.base.stored.some(({ passed }) => passed) &&
        record.base.fresh.length > 1 &&
        !passesAny([record], 'base'));
    const warnings = new Set(cases.flatMap((each) => each.traces.head.flatMap((trace) => trace.warnings)));
    return [
        ...(plan.equalSides
            ? ['The agent is the same on both sides, so the trials of head stand for both.']
            : []),
        ...(broadDrop
            ? [
                'Fresh trials confirm a drop across the suite. The scenarios named showed it, and were not each proven alone.',
            ]
            : []),
        ...(leansBad
            ? [
                'Head did worse more often than better, which fresh trials neither confirmed nor ruled out. To settle it, raise repeats.',
            ]
            : []),
        ...about(where(({ change }) => change === 'inconclusive'), (some) => `When trials ran out, ${some} looked worse on head, unconfirmed`),
        ...about(where((each) => (0,review/* previewEffect */.Q6)(each) === 'breaks'), (some) => `Once merged, the changed harness may break ${some}, which head failed in one trial under it`),
        ...about(where((each) => (0,review/* previewEffect */.Q6)(each) === 'mends'), (some) => `Under the pull request's own harness, which counts once it is accepted, head passes ${some} that it otherwise fails`),
        ...about(records
            .filter((record) => isCompared(record) && hasRival(plan) && crashesOnBoth(record))
            .map(({ name }) => name), (some) => `The agent crashes on both sides of ${some}, where no change could show`),
        ...about(drifted.map(({ name }) => name), (some) => `Base now fails ${some} that it passed in an earlier review. The provider may have changed`),
        ...[...warnings].slice(0, MOST_WARNINGS),
    ];
}

;// CONCATENATED MODULE: ./build/js/review/stall.js
/** Two sides of equal speed rarely end together, so head is blamed only past these margins. */
const STALL_RATIO = 1.5;
const STALL_SLACK_MS = 500;
/** Head's lateness in rounds that it did finish counts when it comes to this much of the review. */
const LATE_SHARE = 0.25;
/** Whether the time budget ended because of head, going by fresh trials of base. */
function headUsedTheTime(results, elapsedMs) {
    const rounds = [];
    for (const result of results) {
        if (result.spec.phase !== 'probe')
            (rounds[result.spec.round] ??= { base: [], head: [] })[result.spec.side].push(result);
    }
    const late = rounds.reduce((sum, { base, head }) => sum + lateness(base, head), 0);
    const last = rounds.at(-1);
    return (late > LATE_SHARE * elapsedMs ||
        (last !== undefined && (lateness(last.base, last.head) > 0 || heldUpBase(last.base, last.head))));
}
/** Once base is done head has the whole pool, and an equal needs about one more trial's time. */
function lateness(base, head) {
    const latencies = base.flatMap((result) => ('trace' in result ? result.trace.latency_ms : []));
    if (latencies.length === 0 || latencies.length < base.length)
        return 0;
    const lastEnd = (results) => highest(results.map(({ endedMs }) => endedMs));
    return Math.max(0, lastEnd(head) - lastEnd(base) - STALL_RATIO * highest(latencies) - STALL_SLACK_MS);
}
/** A head that hangs in the pool's only place keeps base from finishing too. */
function heldUpBase(base, head) {
    const finished = base.filter((result) => 'trace' in result).length;
    if (finished === 0 || finished === base.length)
        return false;
    const total = (results) => results.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0);
    const basePace = total(base) / base.filter(({ elapsedMs }) => elapsedMs > 0).length;
    return total(head) > STALL_RATIO * basePace * head.length;
}
function highest(numbers) {
    return numbers.reduce((most, number) => Math.max(most, number), 0);
}

;// CONCATENATED MODULE: ./build/js/review/shortfall.js






function findShortfall({ plan, probes, missed }, all, { trials, elapsedMs }) {
    const fault = findFault(all);
    if (fault !== undefined)
        return { kind: 'fault', message: fault };
    const records = all.filter(gates);
    const { repeats } = plan.subject;
    const baseProblem = findBaseProblem(records);
    const isScreened = (record) => screened(record.head).length >= repeats;
    // A scenario that head passes cannot have regressed, whatever became of base.
    const needsBase = (record) => hasRival(plan) &&
        isCompared(record) &&
        (screened(record.base).length < repeats || baseProblem !== undefined) &&
        screened(record.head).some(({ passed }) => !passed);
    const unsettled = records.filter((record) => !isScreened(record) || needsBase(record));
    if (unsettled.length === 0 && missed === 0 && measureFloor(plan, records).state !== 'open')
        return undefined;
    const [base, head] = [
        hasRival(plan) ? gatingResults(records, 'base') : [],
        gatingResults(records, 'head'),
    ];
    const left = unsettled.length > 0
        ? `${(0,phrases/* count */.U9)(unsettled.length, 'scenario')} unchecked`
        : "head's failures unconfirmed";
    const headDeferral = reasonFor('deferred', records.flatMap((record) => reasonFor('deferred', record.base.results) === undefined ? record.head.results : []));
    if (headDeferral !== undefined &&
        probes.length > 0 &&
        probes.every((probe) => 'trace' in probe)) {
        return {
            kind: 'stall',
            message: `Head keeps reporting that its provider is busy while base gets answers, which leaves ${left}. Check how head calls its model. It said: ${headDeferral}`,
        };
    }
    const results = [...trials.values()];
    const outOfTime = results.some(({ outcome }) => outcome === 'unfinished');
    const baseDeferral = reasonFor('deferred', [...base, ...probes]);
    if (outOfTime && baseDeferral === undefined && headUsedTheTime(results, elapsedMs)) {
        return {
            kind: 'stall',
            message: `Head used up the time budget while base finished its trials, which leaves ${left}. Find what makes head slow or hang, or raise timeout-minutes.`,
        };
    }
    const deferral = baseDeferral ?? (outOfTime ? undefined : reasonFor('deferred', head));
    if (deferral !== undefined) {
        return {
            kind: 'quota',
            message: `The model provider stayed busy or out of reach, which leaves ${left}. Re-run when it is back, or check its address. It said: ${deferral}`,
        };
    }
    if (outOfTime) {
        return {
            kind: 'timeout',
            message: `The time budget ended with ${left}. Re-run, with a higher timeout-minutes or concurrency if it happens again.`,
        };
    }
    if (baseProblem !== undefined && records.every(isScreened)) {
        return {
            kind: 'base',
            message: `Head fails ${(0,phrases/* count */.U9)(records.filter((record) => !passesAny([record], 'head')).length, 'scenario')}, with no base to compare with. Re-run once base works. ${baseProblem}`,
        };
    }
    return {
        kind: 'budget',
        message: `The cap of ${(0,phrases/* count */.U9)(plan.maxTrials, 'trial')} was spent with ${left}. Re-run with a higher max-trials, such as ${(0,phrases/* grouped */.zD)(Math.max(2 * plan.maxTrials, defaultMaxTrials(all.length, repeats)))}.`,
    };
}
/** Why base is no baseline, if it is none. A base that always crashes would excuse any failure. */
function findBaseProblem(records) {
    const setup = reasonFor('unavailable', gatingResults(records, 'base'));
    if (setup !== undefined)
        return `Base could not be set up: ${setup}`;
    const sides = records.filter(isCompared).map(({ base }) => base);
    const first = sides[0] && current(sides[0])[0]?.trace;
    if (!first || !sides.every(alwaysCrashes))
        return undefined;
    return `Base finished no scenario: ${failureWithLog(first)}`;
}
function findFault(records) {
    const resultsOf = (column) => records.flatMap((record) => record[column].results);
    const headProblem = reasonFor('unavailable', resultsOf('head'));
    if (headProblem !== undefined)
        return `Head could not be set up: ${headProblem}`;
    const broken = reasonFor('broken', [
        ...resultsOf('head'),
        ...resultsOf('base'),
        ...resultsOf('preview'),
    ]);
    if (broken !== undefined)
        return `The harness failed, so the agent cannot be graded. ${broken}`;
    const blindness = findBlindness(records);
    if (!blindness)
        return undefined;
    const first = records.find((record) => gates(record) && (blindness === 'nothing passes' || crashesOnBoth(record)));
    const trace = first && current(first.head)[0]?.trace;
    const hasBase = first && current(first.base).length > 0;
    const cause = blindness === 'nothing passes'
        ? `No scenario passes on ${hasBase ? 'either side' : 'head'}`
        : `The agent crashes in most scenarios${hasBase ? ' on both sides' : ''}`;
    const example = first && trace ? ` In "${first.name}", ${failureWithLog(trace)}` : '';
    const advice = trace?.agent_error === undefined
        ? 'Check the scorers, and the answers that the agent gives.'
        : 'Look for a wrong key, a file that is not committed, or a variable that agent.pass_env lacks.';
    return `${cause}, so a change could not show. ${advice}${example}`;
}
function failureWithLog(trace) {
    return [(0,schema_trace/* describeFailures */.ng)(trace)[0], trace.log].filter(Boolean).join('\n');
}
function reasonFor(outcome, results) {
    const found = results.find((result) => result.outcome === outcome);
    return found && 'reason' in found ? found.reason : undefined;
}

;// CONCATENATED MODULE: ./build/js/review/assemble.js







function assembleReview({ plan, results, records, rounds, confirmation, }) {
    const suspects = new Map();
    for (const each of confirmation.suspects)
        suspects.set(each.record, [...(suspects.get(each.record) ?? []), each]);
    const isNoisy = records.some((record) => gates(record) && (wentBothWays(record.base) || wentBothWays(record.head)));
    const comparisons = records.map((record) => compare(plan, record, suspects.get(record) ?? [], isNoisy));
    const cases = comparisons.map((comparison) => comparison.case);
    const findings = findingsOf(comparisons);
    const shortfall = findShortfall(rounds, records, results);
    const gate = applyGate({ plan, records, cases, findings });
    const verdict = statusOf(gate, shortfall);
    const status = plan.subject.override ? 'neutral' : verdict;
    const incomplete = shortfall && shortfall.kind !== 'fault' && shortfall.kind !== 'stall' ? shortfall.kind : null;
    const baseProblem = shortfall?.kind === 'base' || verdict === 'error' ? undefined : findBaseProblem(records);
    const traces = [...results.trials.values()].flatMap((result) => 'trace' in result ? result.trace : []);
    const sides = new Set(records.flatMap(({ base, head, preview }) => [base, head, preview]));
    const changed = (change) => cases.filter((each) => each.change === change).length;
    const review = {
        schema_version: 1,
        review_id: plan.reviewId,
        status,
        ...plan.subject,
        head_only: isHeadOnly(plan),
        incomplete,
        quota_deferred: incomplete === 'quota',
        error: status === 'error' ? (shortfall?.message ?? null) : null,
        blocking_reasons: status === 'blocked' ? gate.reasons : [],
        notes: [
            ...(shortfall && status !== 'error' ? [shortfall.message] : []),
            ...(verdict === 'blocked' && status !== verdict
                ? [`Without the override, this would block: ${gate.reasons.join('. ')}.`]
                : []),
            ...plan.notes,
            ...(baseProblem === undefined ? [] : [baseProblem]),
            ...notesOn(plan, records, cases, confirmation),
        ],
        pass_rate: { base: passRate(records, 'base'), head: passRate(records, 'head') },
        findings,
        cases,
        diff: {
            intersecting: comparisons.filter(({ exhibits }) => exhibits).length,
            regressions: changed('regressed'),
            constraint_regressions: cases.filter((each) => each.new_violations.length > 0).length,
            broad_drop: confirmation.broadDrop,
            improvements: changed('improved'),
            ...plan.harnessDiff,
        },
        usage: {
            trials_run: traces.length,
            trials_reused: [...sides].reduce((total, { stored }) => total + stored.length, 0),
            tokens: traces.reduce((total, { tokens }) => total + tokens, 0),
            duration_ms: Math.round(results.elapsedMs),
        },
    };
    return { review, records, isSound: verdict !== 'error', leansBad: confirmation.leansBad };
}
function statusOf({ armed, reasons }, shortfall) {
    if (shortfall?.kind === 'fault')
        return 'error';
    if (reasons.length > 0)
        return 'blocked';
    if (shortfall?.kind === 'stall')
        return 'error';
    return armed && !shortfall ? 'pass' : 'neutral';
}
function passRate(records, side) {
    const rates = records
        .filter(gates)
        // A stored base may predate a provider's drift, which fresh trials of it show.
        .map(({ [side]: trials }) => tally(side === 'base' && trials.stored.length > 0 ? current(trials) : screened(trials)))
        .filter(({ trials }) => trials > 0)
        .map(rateOf);
    return rates.length > 0 ? rates.reduce((total, rate) => total + rate) / rates.length : null;
}

;// CONCATENATED MODULE: ./build/js/review/evidence.js
/** The chance of blocking a harmless pull request, split among the tests that could. */
const RISK = { scenarios: 0.006, suite: 0.003, behaviour: 0.001 };
/** The bold bet proves a clean break in four pairs. The others outlast some bad luck. */
const SCENARIO_BETS = [
    [0.6, 0.99],
    [0.3, 0.75],
    [0.1, 0.4],
];
const SUITE_BETS = [
    [0.2, 0.2],
    [0.6, 0.55],
    [0.2, 0.9],
];
/**
 * The purse of one who starts with 1 and bets that base holds and head does not. If head is no
 * worse, it ever reaches x with a chance of at most 1/x. Only fresh pairs may be counted.
 */
function scenarioEvidence({ base, head }) {
    const wins = base.passed + head.trials - head.passed;
    return purse(SCENARIO_BETS, wins, base.trials + head.trials - wins, 0);
}
/** The fewest pairs that can reach `threshold`. */
function pairsToProve(threshold) {
    let trials = 1;
    while (scenarioEvidence({ base: { passed: trials, trials }, head: { passed: 0, trials } }) < threshold)
        trials++;
    return trials;
}
/** The same as `scenarioEvidence`, for one who bets that head does worse whenever the two trials of a pair differ. */
function suiteEvidence({ worse, better }) {
    return purse(SUITE_BETS, worse, better, 0);
}
/** Decides only whether to spend more. In a broad drop, both sides rarely hold. */
function suiteSuspicion({ worse, better, both }) {
    return purse(SUITE_BETS, worse, better, both);
}
/**
 * Decides only whether to spend more: how much likelier the counts are if base mostly holds and
 * head rarely does, than if both have one chance.
 */
function scenarioSuspicion({ base, head }) {
    const pooled = { passed: base.passed + head.passed, trials: base.trials + head.trials };
    return Math.exp(logChance(base, 7, 1) + logChance(head, 0.25, 3) - logChance(pooled, 1, 1));
}
function purse(bets, wins, losses, ties) {
    return bets.reduce((total, [share, stake]) => {
        const growth = wins * Math.log(1 + stake) +
            losses * Math.log(1 - stake) +
            ties * Math.log(1 - stake ** 2 / 4);
        return total + share * Math.exp(growth);
    }, 0);
}
/** Of a sequence with these counts, when the chance of passing is drawn from Beta(a, b). */
function logChance({ passed, trials }, a, b) {
    let total = 0;
    for (let seen = 0; seen < trials; seen++)
        total += Math.log((seen < passed ? a + seen : b + seen - passed) / (a + b + seen));
    return total;
}

;// CONCATENATED MODULE: ./build/js/review/suspect.js




/** Each round of pairs raises the bar by this factor. */
const IMPATIENCE = 1.15;
/** A case in which head did worse, and what has been made of that. */
class Suspect {
    record;
    signals;
    /** Its evidence. No trial that helped to pick it is among these. */
    pairs = [];
    proven = new Set();
    /** Trials ran out while it still looked bad. */
    inconclusive = false;
    /** The suspicion that it takes to spend more on it. */
    bar = 1;
    constructor(record, signals) {
        this.record = record;
        this.signals = signals;
    }
    /** Whether more trials could well prove something of it. */
    get isOpen() {
        return this.signals.some((signal) => !this.proven.has(signal) &&
            scenarioSuspicion(talliesOf(this.record, signal, everyTrial)) >= this.bar);
    }
    get isCleared() {
        return this.proven.size === 0 && !this.inconclusive && !this.isOpen;
    }
    /** The signals share one purse, so having several makes it no easier to convict. */
    get evidence() {
        return (this.signals.reduce((total, signal) => total + this.evidenceOf(signal), 0) /
            this.signals.length);
    }
    /** After a round of pairs. */
    weigh(threshold) {
        this.bar *= IMPATIENCE;
        if (this.evidence < threshold)
            return;
        for (const signal of this.signals)
            if (this.evidenceOf(signal) >= threshold)
                this.proven.add(signal);
    }
    evidenceOf({ holds }) {
        return scenarioEvidence({
            base: tally(this.pairs.map(({ base }) => base), holds),
            head: tally(this.pairs.map(({ head }) => head), holds),
        });
    }
}
/** Where only some can be chosen, the choice must not hang on the order of the suite. */
const byName = byText(({ record }) => record.name);

;// CONCATENATED MODULE: ./build/js/review/confirm-scenarios.js





const RECHECKS = 2;
const MOST_ROUNDS = 16;
/** Where more of a suite fails on both sides, asking base again costs much and finds little. */
const MOST_FAILING_SHARE = 0.15;
/** Where little flips, trials are to spare for a scenario that head now passes only some of the time. */
function setPatience(suspects, suiteSize) {
    const bar = Math.min(1, Math.max(0.25, (7 * suspects.length) / suiteSize));
    // A re-run must not wear a block down, so what was proven before is given up on last.
    for (const suspect of suspects)
        suspect.bar = suspect.record.recalled.judged === 'regressed' ? bar / 5 : bar;
}
/** Most flips are luck, and one more trial of head is the cheapest way to show it. */
function* recheck(rounds, suspects) {
    for (let round = 0; round < RECHECKS; round++) {
        const open = stillOpen(suspects);
        const trials = yield* rounds.run('recheck', on('head', recordsOf(open)));
        open.forEach((suspect, index) => (suspect.inconclusive = !trials[index]));
    }
}
/** In a flaky suite, one unlucky trial of base can hide a scenario that head breaks. */
function* findHidden(rounds, records) {
    const failing = records.filter((record) => !passesAny([record], 'base') && !passesAny([record], 'head'));
    if (failing.length > MOST_FAILING_SHARE * records.length)
        return [];
    // A stored failure has been seen twice already, and a flipped constraint has its own suspect.
    const asked = failing.filter((record) => record.base.fresh.length === 1 &&
        record.base.stored.length === 0 &&
        flippedSignals(record).length === 0);
    const trials = yield* rounds.run('recheck', on('base', asked));
    return asked.flatMap((record, index) => trials[index]?.passed ? new Suspect(record, [PASSES]) : []);
}
/** Gives each open suspect fresh pairs until it is proven or cleared. They share `risk` equally. */
function* tryInPairs(rounds, suspects, risk) {
    const threshold = suspects.length / risk;
    const waiting = stillOpen(suspects).sort(byName);
    // All at once, many suspects could reach the cap with none of them proven.
    const trialsEach = 2 * (pairsToProve(threshold) + 1) * rounds.plan.subject.repeats;
    while (waiting.length > 0) {
        const group = new Set(waiting.splice(0, rounds.room === 0 ? Infinity : Math.max(1, Math.floor(rounds.room / trialsEach))));
        yield* tryTogether(rounds, suspects.filter((suspect) => group.has(suspect)), threshold);
    }
}
function* tryTogether(rounds, suspects, threshold) {
    for (let round = 0; round < MOST_ROUNDS; round++) {
        const open = stillOpen(suspects);
        if (open.length === 0)
            return;
        const pairs = yield* rounds.pairs('pair', open.flatMap((suspect) => Array(isClean(suspect) ? 1 : rounds.plan.subject.repeats).fill(suspect.record)));
        const byRecord = new Map(open.map((suspect) => [suspect.record, suspect]));
        for (const suspect of open)
            suspect.inconclusive = true;
        for (const pair of pairs) {
            const suspect = byRecord.get(pair.record);
            suspect.pairs.push(pair);
            suspect.inconclusive = false;
        }
        for (const suspect of open)
            suspect.weigh(threshold);
    }
    for (const suspect of stillOpen(suspects))
        suspect.inconclusive = true;
}
function recordsOf(suspects) {
    return suspects.map(({ record }) => record);
}
function stillOpen(suspects) {
    return suspects.filter(({ inconclusive, isOpen }) => !inconclusive && isOpen);
}
/** A clean break needs few pairs. A partial one needs many, and `repeats` says that it is worth them. */
function isClean({ record, signals }) {
    return signals.some(({ holds }) => !everyTrial(record.head).some(holds));
}

;// CONCATENATED MODULE: ./build/js/review/confirm-leaks.js






const MOST_TRIED_ALONE = 4;
const MOST_REPLAYS = 8;
/** Where more of a suite flips, a replay is run only if most of the flips look like leaks. */
const QUIET_SHARE = 0.08;
const MOST_OF_THE_FLIPS = 0.75;
/** Later scenarios matter only while they run at the same time as a suspect. */
const SCENARIOS_AFTER = 32;
/**
 * State that leaks between trials, such as a chat history in a module, fails a scenario only in
 * the company of others. Such a flip looks like luck until the suite is run again in its order.
 */
function* replayForLeaks(rounds, records, suspects) {
    const cleared = suspects.filter((suspect) => suspect.isCleared);
    // Luck flips as many cases for the better, and in a noisy suite a replay would mostly be wasted.
    const improved = records.filter((record) => gapOf(talliesOf(record, PASSES, screened)) < 0);
    if (improved.length > 2 + cleared.length / 4)
        return;
    const isQuiet = cleared.length + improved.length <= QUIET_SHARE * records.length;
    let open = cleared.filter((suspect) => everyTrial(suspect.record.base).every((trial) => holds(suspect, trial)));
    if (!isQuiet && open.length < MOST_OF_THE_FLIPS * cleared.length)
        return;
    const sample = open.toSorted(byName).slice(0, MOST_TRIED_ALONE);
    let steady = sample;
    // The larger the suite, the more tries alone a replay is worth.
    for (const tries of [1, Math.max(1, Math.floor(Math.log2(records.length)) - 2)]) {
        steady = yield* holdingAlone(rounds, steady, tries);
        if (steady.length === 0 || (!isQuiet && steady.length < MOST_OF_THE_FLIPS * sample.length))
            return;
    }
    open = open.filter((suspect) => steady.includes(suspect) || !sample.includes(suspect));
    // What is left of the purse is bet again, so the bound stays the same.
    const purse = cleared.reduce((total, { evidence }) => total + evidence, 0) / suspects.length;
    yield* replay(rounds, records, open, 1 / (purse * RISK.scenarios));
}
function* holdingAlone(rounds, suspects, tries) {
    const wanted = suspects.flatMap((suspect) => Array(tries).fill(suspect));
    const trials = yield* rounds.run('alone', on('head', recordsOf(wanted)));
    const failed = new Set(wanted.filter((suspect, index) => !holds(suspect, trials[index])));
    return suspects.filter((suspect) => !failed.has(suspect));
}
/** A whole run of a side counts as one trial, which holds if every open suspect does. */
function* replay(rounds, records, suspects, threshold) {
    const tallies = { base: { passed: 0, trials: 0 }, head: { passed: 0, trials: 0 } };
    const places = new Map(records.map((record, index) => [record, index]));
    const placeOf = ({ record }) => places.get(record) ?? -1;
    let open = suspects;
    for (let run = 0; run < MOST_REPLAYS && open.length > 0; run++) {
        const company = records.slice(0, placeOf(open.at(-1)) + 1 + SCENARIOS_AFTER);
        const heads = yield* rounds.run('replay', on('head', company));
        const holdsOnHead = (suspect) => holds(suspect, heads[placeOf(suspect)]);
        if (open.every(holdsOnHead))
            return;
        const bases = yield* rounds.run('replay', on('base', company));
        const holdsOnBase = (suspect) => holds(suspect, bases[placeOf(suspect)]);
        if (!open.every((suspect) => heads[placeOf(suspect)] && bases[placeOf(suspect)]))
            break;
        tallies.head.trials++;
        tallies.base.trials++;
        if (open.every(holdsOnBase))
            tallies.base.passed++;
        open = open.filter((suspect) => holdsOnBase(suspect) && !holdsOnHead(suspect));
        if (scenarioEvidence(tallies) < threshold)
            continue;
        for (const suspect of open) {
            const head = heads[placeOf(suspect)];
            for (const signal of suspect.signals)
                if (!signal.holds(head))
                    suspect.proven.add(signal);
        }
        return;
    }
    for (const suspect of open)
        suspect.inconclusive = true;
}
function holds({ signals }, trial) {
    return trial !== undefined && signals.every((signal) => signal.holds(trial));
}

;// CONCATENATED MODULE: ./build/js/review/lean.js



// Chance gives a lean of each strength at most one time in so many.
const NOTABLE = 3;
const UNLIKELY = 20;
const GLARING = 300;
/** A sweep costs about the same in any suite, so a small one needs more suspicion to pay for it. */
const PRICE = 20;
const LEAST_PRICE = 0.3;
/** So does a noisy one, whose flips have cost more already. Flips for the better measure the noise. */
const NOISE_WEIGHT = 10;
/** How far the screen leans against head. It decides what is spent, and is no evidence. */
class Lean {
    /** The ways in which it leans at all. */
    signals;
    screen;
    /** An earlier review of the same sides found a drop, which a re-run must not overlook. */
    wasProven;
    constructor(records) {
        this.screen = records.flatMap((record) => {
            const heads = screened(record.head);
            return screened(record.base).flatMap((base, index) => {
                const head = heads[index];
                return head ? { record, base, head, round: 0 } : [];
            });
        });
        this.wasProven = records.filter(({ recalled }) => recalled.judged === 'regressed').length >= 2;
        this.signals = [PASSES, KEEPS_CONSTRAINTS].filter((signal) => (this.wasProven && signal === PASSES) || netOf(this.screen, signal) >= 2);
    }
    get size() {
        return this.screen.length;
    }
    /** So much flipped that proving the drop is cheaper than proving each flip. */
    get isGlaring() {
        return this.signals.some((signal) => suiteEvidence(discordOf(this.screen, signal)) >= GLARING);
    }
    /** With `fresh` pairs added, and the cases not `among` these left out. */
    isNotable(fresh, among) {
        return suiteEvidence(discordOf(this.seen(fresh, among), PASSES)) >= NOTABLE;
    }
    isWorthStarting(signal, fresh, among) {
        return this.wasProven || netOf(this.seen(fresh, among), signal) >= 2;
    }
    isWorthMore(signal, fresh, among) {
        // Where fresh pairs show far less than the screen promised, its lean had some passing cause.
        const promised = (netOf(this.screen, signal) / this.size) * fresh.length;
        if (promised >= 8 && netOf(fresh, signal) < promised / 6)
            return false;
        const seen = discordOf(this.seen(fresh, among), signal);
        const noise = (NOISE_WEIGHT * discordOf(this.screen, signal).better) / this.size;
        const price = Math.max(LEAST_PRICE, PRICE / this.size) * Math.max(1, noise);
        return (suiteSuspicion(seen) * (this.wasProven ? UNLIKELY : 1) >= price ||
            suiteEvidence(seen) >= UNLIKELY);
    }
    seen(fresh, among) {
        return [...this.screen, ...fresh].filter(({ record }) => among.has(record));
    }
}
function discordOf(pairs, { holds }) {
    const discord = { worse: 0, better: 0, both: 0 };
    for (const pair of pairs) {
        const [base, head] = [holds(pair.base), holds(pair.head)];
        if (base || head)
            discord[base && head ? 'both' : base ? 'worse' : 'better']++;
    }
    return discord;
}
/** In how many more pairs head did worse than better. */
function netOf(pairs, signal) {
    const { worse, better } = discordOf(pairs, signal);
    return worse - better;
}

;// CONCATENATED MODULE: ./build/js/review/confirm-suite.js




const FIRST_BATCH = 8;
const BATCH_GROWTH = 1.2;
/** A round has one process a side, and one bad process can fail many trials together. */
const LEAST_BAD_ROUNDS = 5;
/** A round that leans this far the other way shows that luck comes by the process, and ends the sweep. */
const CONTRARY_LEAN = 4;
/** Proves a drop that is spread over the suite, so that no single scenario could. */
class Sweep {
    rounds;
    records;
    lean;
    proven = new Set();
    pairs = [];
    batch;
    refuted = new Set();
    badRounds = new Map();
    constructor(rounds, records, lean) {
        this.rounds = rounds;
        this.records = records;
        this.lean = lean;
        this.batch = Math.max(FIRST_BATCH, Math.sqrt(lean.size));
    }
    /** Counts pairs that were run for single scenarios. They are as fresh as its own. */
    admit(pairs) {
        for (const round of new Set(pairs.map((pair) => pair.round).sort((one, other) => one - other)))
            this.weigh(pairs.filter((pair) => pair.round === round));
    }
    /** `unexplained` leaves out the flips that are proven alone, and so are no sign of anything wider. */
    *run(unexplained) {
        for (const signal of this.lean.signals) {
            const rest = unexplained(signal);
            if (!this.lean.isWorthStarting(signal, this.pairs, rest))
                continue;
            while (this.isOpen(signal) && this.lean.isWorthMore(signal, this.pairs, rest)) {
                const chosen = this.choose(signal, rest);
                const pairs = yield* this.rounds.pairs('sweep', chosen);
                this.weigh(pairs);
                if (!this.isAmple(signal))
                    this.batch *= BATCH_GROWTH;
                if (pairs.length === 0 || pairs.length < chosen.length)
                    return;
            }
        }
    }
    /** It stops short of the default cap, so that a lean which proves nothing ends as a pass. */
    get room() {
        return 3 * this.lean.size + 25 - this.pairs.length;
    }
    isOpen(signal) {
        return this.room > 0 && !this.proven.has(signal) && !this.refuted.has(signal);
    }
    isAmple(signal) {
        return suiteEvidence(discordOf(this.pairs, signal)) >= this.lean.signals.length / RISK.suite;
    }
    weigh(pairs) {
        this.pairs = [...this.pairs, ...pairs];
        for (const signal of this.lean.signals) {
            const { worse, better } = discordOf(pairs, signal);
            const badRounds = (this.badRounds.get(signal) ?? 0) + Number(worse > better);
            this.badRounds.set(signal, badRounds);
            if (suiteEvidence({ worse: better, better: worse, both: 0 }) >= CONTRARY_LEAN)
                this.refuted.add(signal);
            if (this.isAmple(signal) && badRounds >= LEAST_BAD_ROUNDS)
                this.proven.add(signal);
        }
    }
    /** The cases most likely to show a drop: base holds, and, among equals, head does not. */
    choose(signal, rest) {
        const ranked = [...rest]
            .flatMap((record) => {
            const { base, head } = talliesOf(record, signal, everyTrial);
            const promise = (base.passed + 1) / (base.trials + 2) - (0.1 * (head.passed + 1)) / (head.trials + 2);
            return base.passed + head.passed > 0 ? { record, promise } : [];
        })
            .sort((one, other) => other.promise - one.promise || byName(one, other));
        const size = Math.min(Math.round(this.batch), this.room);
        const chosen = new Set(ranked.slice(0, size).map(({ record }) => record));
        const times = Math.max(1, Math.min(this.rounds.plan.subject.repeats, Math.floor(size / chosen.size)));
        return this.records.flatMap((record) => chosen.has(record) ? Array(times).fill(record) : []);
    }
}

;// CONCATENATED MODULE: ./build/js/review/confirm.js










/** Decides which of head's failures are its fault. It does the same under any gate. */
function* confirmFailures(rounds, all) {
    const compared = comparable(rounds, all);
    if (!rounds.plan.subject.gate.confirm)
        return {
            suspects: yield* believeFlips(rounds, compared, flippedSignals),
            broadDrop: false,
            leansBad: false,
        };
    const records = compared.filter(({ recalled, base, head }) => !(recalled.judged === 'cleared' && base.stored.length > 0 && head.stored.length > 0));
    const flipped = () => recordsOf(suspectsIn(records, flippedSignals));
    let lean = new Lean(records);
    if (lean.isGlaring) {
        // Many flips against a stored base are most likely a provider's drift, which one trial each shows.
        yield* refresh(rounds, flipped(), ['base']);
        lean = new Lean(records);
    }
    const flips = flipped();
    const sweep = new Sweep(rounds, records, lean);
    if (lean.isGlaring)
        yield* sweep.run(() => new Set(records));
    const suspects = suspectsIn(flips, (record) => flippedSignals(record).filter((signal) => !hasKind(sweep.proven, signal)));
    setPatience(suspects, records.length);
    yield* recheck(rounds, suspects);
    if (suspects.some(({ isCleared }) => isCleared)) {
        const hidden = yield* findHidden(rounds, records);
        yield* recheck(rounds, hidden);
        suspects.push(...hidden);
    }
    yield* tryInPairs(rounds, suspects, RISK.scenarios);
    if (rounds.plan.sharesProcess)
        yield* replayForLeaks(rounds, compared, suspects);
    const unexplained = (signal) => {
        const rest = new Set(records);
        for (const { record, proven } of suspects)
            if (hasKind(proven, signal))
                rest.delete(record);
        return rest;
    };
    sweep.admit(suspects.filter(({ proven }) => proven.size === 0).flatMap(({ pairs }) => pairs));
    yield* sweep.run(unexplained);
    if (sweep.proven.size === 0) {
        const rest = unexplained(PASSES);
        for (const { record, inconclusive } of suspects)
            if (inconclusive)
                rest.delete(record);
        return { suspects, broadDrop: false, leansBad: lean.isNotable(sweep.pairs, rest) };
    }
    const pairs = [...new Set([...sweep.pairs, ...suspects.flatMap((suspect) => suspect.pairs)])];
    const parts = yield* partsOfDrop(rounds, records, flips, [...sweep.proven], pairs);
    return { suspects: [...suspects, ...parts], broadDrop: true, leansBad: false };
}
/** Where a mere change of behaviour blocks, that has to reproduce as well. */
function* confirmBehaviour(rounds, all) {
    const { gate } = rounds.plan.subject;
    if (gate.block_on_reviewer_severity !== 'nit')
        return [];
    const records = comparable(rounds, all);
    if (!gate.confirm)
        return yield* believeFlips(rounds, records, changedBehaviour);
    const suspects = suspectsIn(records, changedBehaviour);
    yield* recheck(rounds, suspects);
    yield* tryInPairs(rounds, suspects, RISK.behaviour);
    return suspects;
}
function comparable({ plan }, records) {
    if (!hasRival(plan))
        return [];
    return records.filter((record) => isCompared(record) && screened(record.base).length > 0 && screened(record.head).length > 0);
}
function suspectsIn(records, signalsOf) {
    return records.flatMap((record) => {
        const signals = signalsOf(record);
        return signals.length > 0 ? new Suspect(record, signals) : [];
    });
}
function* believeFlips(rounds, records, signalsOf) {
    const flipped = recordsOf(suspectsIn(records, signalsOf));
    yield* refresh(rounds, flipped, ['base', 'head']);
    return suspectsIn(flipped, signalsOf).map(convict);
}
/** The cases that did worse in fresh pairs. A flip that has had no pair gets one. */
function* partsOfDrop(rounds, records, flipped, signals, earlier) {
    const paired = new Set(earlier.map(({ record }) => record));
    const later = yield* rounds.pairs('pair', flipped.filter((record) => !paired.has(record)));
    const pairsOf = new Map(records.map((record) => [record, []]));
    for (const pair of [...earlier, ...later])
        pairsOf.get(pair.record)?.push(pair);
    const parts = suspectsIn(records, (record) => signals.filter((signal) => netOf(pairsOf.get(record) ?? [], signal) > 0 &&
        gapOf(talliesOf(record, signal, current)) > 0));
    const unpaired = suspectsIn(flipped.filter((record) => pairsOf.get(record)?.length === 0), flippedSignals);
    for (const suspect of unpaired)
        suspect.inconclusive = true;
    return [...parts.map(convict), ...unpaired];
}
function hasKind(signals, { kind }) {
    return [...signals].some((signal) => signal.kind === kind);
}
function convict(suspect) {
    for (const signal of suspect.signals)
        suspect.proven.add(signal);
    return suspect;
}

;// CONCATENATED MODULE: ./build/js/review/planner.js







/**
 * Yields the trials to run now, and returns the review. The driver adds each result to `results`.
 * Nothing else is read, so a driver may stop at any point and start over with the results it kept.
 */
function* reviewSteps(plan, results) {
    const records = openRecords(plan);
    const gating = records.filter(gates);
    const rounds = new Rounds(plan, results);
    yield* screen(rounds, gating);
    const failures = yield* confirmFailures(rounds, gating);
    yield* settleAbsolutes(rounds, gating);
    const changed = yield* confirmBehaviour(rounds, gating);
    // These go last, so that they cannot use up the time or the trials that the verdict needs.
    yield* runUnstored(rounds, records.filter((record) => !gates(record)));
    const unseen = records.filter(({ wantsPreview, preview }) => wantsPreview && preview.stored.length === 0);
    yield* rounds.run('preview', on('head', unseen));
    const confirmation = { ...failures, suspects: [...failures.suspects, ...changed] };
    return assembleReview({ plan, results, records, rounds, confirmation });
}

;// CONCATENATED MODULE: ./build/js/review/pool.js
/** After this many pauses with no trial finishing, a side's provider counts as down. */
const MOST_PAUSES = 6;
/** Runs a batch of trials, and gives each one result. A standby trial that was not needed gets none. */
function runPool(specs, options) {
    return new Promise((resolve, reject) => new Pool(specs, options, resolve, reject).start());
}
class Pool {
    options;
    done;
    fail;
    open;
    lanes;
    standby;
    standbyTimer;
    /** How many trials are open, not counting those on standby. */
    needed;
    /** The places that a side may take even when the pool is full. */
    reserved = 0;
    constructor(specs, options, done, fail) {
        this.options = options;
        this.done = done;
        this.fail = fail;
        this.standby = specs.filter(isStandby);
        const jobs = specs
            .filter((spec) => !isStandby(spec))
            .map((spec) => ({ spec, elapsedMs: 0 }));
        const laneOf = (side) => ({
            queue: jobs.filter(({ spec }) => spec.side === side).reverse(),
            active: 0,
            limit: options.concurrency,
            busyMs: 0,
            pauses: 0,
            pausedAt: -Infinity,
        });
        this.open = new Set(jobs);
        this.needed = jobs.length;
        this.lanes = { base: laneOf('base'), head: laneOf('head') };
    }
    start() {
        this.options.signal.addEventListener('abort', this.stop);
        this.standbyTimer = setTimeout(() => this.callOnStandby(), this.options.standbyAfterMs);
        if (this.options.signal.aborted)
            this.stop();
        else
            this.fill();
    }
    /** Lets base show its pace, which a head that hangs in every place would keep it from doing. */
    callOnStandby() {
        const open = [...this.open];
        const late = new Set(open.map(({ spec }) => spec.scenario));
        const called = this.standby.filter(({ scenario }) => late.has(scenario));
        for (const spec of called.toReversed()) {
            const job = { spec, elapsedMs: 0 };
            this.open.add(job);
            this.lanes.base.queue.push(job);
        }
        const longAgo = performance.now() - this.options.standbyAfterMs / 2;
        const isStuck = open.some(({ spec, startedAt = Infinity }) => spec.side === 'head' && startedAt < longAgo);
        if (called.length > 0 || isStuck)
            this.reserved = Math.ceil(this.options.concurrency / 2);
        this.fill();
    }
    /** A free place goes to the side that holds fewer, so that one that hangs cannot take them all. */
    fill() {
        const { base, head } = this.lanes;
        while (this.needed > 0) {
            const hasRoom = base.active + head.active < this.options.concurrency;
            const [lane] = [base, head]
                .filter(({ active }) => hasRoom || active < this.reserved)
                .filter(({ queue, timer, active, limit }) => queue.length > 0 && !timer && active < limit)
                .sort((one, other) => one.active - other.active || one.busyMs - other.busyMs);
            const job = lane?.queue.pop();
            if (!lane || !job)
                break;
            this.attempt(lane, job).catch((error) => {
                this.fail(error);
                this.stop();
            });
        }
        if (this.needed === 0)
            this.stop();
    }
    async attempt(lane, job) {
        const startedAt = (job.startedAt = performance.now());
        lane.active++;
        const outcome = await this.options.run(job.spec);
        if (!this.open.has(job))
            return;
        const took = performance.now() - startedAt;
        job.startedAt = undefined;
        job.elapsedMs += took;
        lane.busyMs += took;
        lane.active--;
        if (outcome.outcome === 'deferred') {
            job.deferral = outcome;
            lane.queue.unshift(job);
            // Trials that were already under way when the side paused belong to the same burst.
            if (startedAt > lane.pausedAt)
                this.backOff(lane);
        }
        else {
            lane.pauses = 0;
            lane.limit = Math.min(lane.limit + 1, this.options.concurrency);
            this.settle(job, outcome);
        }
        if (lane.pauses > MOST_PAUSES && lane.active === 0) {
            for (const each of lane.queue.splice(0))
                this.settle(each, outcome);
        }
        this.fill();
    }
    backOff(lane) {
        lane.limit = Math.max(1, Math.floor(Math.min(lane.limit, lane.active + 1) / 2));
        lane.pausedAt = performance.now();
        lane.timer = setTimeout(() => {
            lane.timer = undefined;
            this.fill();
        }, this.options.backoffMs * 2 ** Math.min(lane.pauses++, MOST_PAUSES));
    }
    settle(job, outcome) {
        if (!this.open.delete(job))
            return;
        if (!isStandby(job.spec))
            this.needed--;
        const endedMs = performance.now();
        const elapsedMs = job.elapsedMs + endedMs - (job.startedAt ?? endedMs);
        this.options.onResult({ ...outcome, spec: job.spec, elapsedMs, endedMs });
    }
    stop = () => {
        this.options.signal.removeEventListener('abort', this.stop);
        for (const lane of Object.values(this.lanes))
            clearTimeout(lane.timer);
        clearTimeout(this.standbyTimer);
        if (this.needed === 0)
            this.open.clear();
        for (const job of this.open) {
            // A deferral that the side has since got over is not why this trial went unrun.
            const stillDeferred = this.lanes[job.spec.side].pauses > 0 ? job.deferral : undefined;
            this.settle(job, stillDeferred ?? { outcome: 'unfinished' });
        }
        this.done();
    };
}
function isStandby({ phase }) {
    return phase === 'standby';
}

;// CONCATENATED MODULE: ./build/js/review/run.js



















/** Reviews on this machine. */
async function runReview(request, options) {
    const missing = request.cases.length > 0 ? missingVariables(request.head.recipe, options.env) : undefined;
    if (missing !== undefined)
        throw new preflight/* PreflightError */.w('required_env_missing', missing);
    const memory = openMemory(request, options);
    const conclusion = await drive(planReview(request, (0,external_node_crypto_.randomUUID)(), memory, options.maxTrials), request, options);
    try {
        memory.remember(conclusion);
    }
    catch (error) {
        conclusion.review.notes.push(`The results could not be stored (${(0,phrases/* messageOf */.bD)(error)}). Set DYSTOPIC_CACHE_DIR to a folder that can be written.`);
    }
    return conclusion.review;
}
function openMemory(request, { repository, dist, env, cacheDir, fresh }) {
    const store = new ResultStore(cacheDir ? (0,external_node_path_.resolve)(cacheDir) : (0,external_node_path_.join)(repository.gitDir, 'dystopic'));
    // Another release may grade otherwise.
    const grader = (0,json/* digestOf */.ol)((0,external_node_fs_.readFileSync)((0,external_node_path_.join)(dist, 'host', 'index.js'), 'utf8'));
    const identify = (side) => {
        const { settings, secrets } = passedVariables(side.recipe, env);
        return { key: sideKey(side, [grader, settings]), secretsHint: (0,json/* digestOf */.ol)(secrets).slice(0, 3) };
    };
    return new ReviewMemory(request, store, identify, fresh);
}
async function drive(plan, request, options) {
    const { repository, dist, env } = options;
    const started = performance.now();
    const budgetMs = options.timeoutMinutes * 60_000;
    const trials = new Map();
    const scratch = new process_scratch/* Scratch */.f(options.tempDir);
    const runner = new TrialRunner(request, {
        scratch,
        dist,
        env,
        checkOut: (commit) => checkOut(repository, commit, scratch),
    }, options.secrets);
    const halt = new AbortController();
    const deadline = setTimeout(() => halt.abort(), budgetMs);
    try {
        const results = { trials, elapsedMs: 0 };
        const steps = reviewSteps(plan, results);
        for (;;) {
            results.elapsedMs = performance.now() - started;
            const step = steps.next();
            if (step.done)
                return step.value;
            await runPool(step.value, {
                run: (spec) => runner.run(spec),
                concurrency: options.concurrency ?? defaultConcurrency(request),
                // All the pauses of an outage come to about 30 s, or to a third of a short budget.
                backoffMs: Math.min(500, budgetMs / 200),
                standbyAfterMs: (budgetMs - results.elapsedMs) / 2,
                signal: halt.signal,
                onResult(result) {
                    trials.set(result.spec.id, result);
                    if (endsReview(result))
                        halt.abort();
                },
            });
        }
    }
    finally {
        clearTimeout(deadline);
        scratch.close();
    }
}
/** Trials mostly wait on a model, so only a process per trial calls for restraint. */
function defaultConcurrency({ base, head }) {
    const processPerTrial = [base, head].some((side) => side && !(0,schema_config/* sharesProcess */.yl)(side.recipe));
    return processPerTrial ? Math.min(32, 4 * (0,external_node_os_.availableParallelism)()) : 32;
}

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/coerce.js
var coerce = __webpack_require__(9567);
;// CONCATENATED MODULE: ./build/js/schema/options.js




function wholeNumber(most) {
    const error = `must be a whole number from 1 to ${(0,phrases/* grouped */.zD)(most)}`;
    return coerce/* number */.ai({ error }).int({ error }).min(1, { error }).max(most, { error });
}
const MOST_MINUTES = Math.floor(limits/* LIMITS */.b1.timerMs / 60_000);
const minutes = { error: `must be a number of minutes above 0 and up to ${MOST_MINUTES}` };
/** The settings that the command line and the Action share. */
const reviewOptionsSchema = schemas/* object */.Ikc({
    config: schemas/* string */.YjP().default('dystopic.yaml'),
    suite: schemas/* string */.YjP().default('default'),
    repeats: wholeNumber(1000).optional(),
    concurrency: wholeNumber(1024).optional(),
    maxTrials: wholeNumber(1e9).optional(),
    timeoutMinutes: coerce/* number */.ai(minutes).positive(minutes).max(MOST_MINUTES, minutes).default(30),
});
/** `label` turns a kebab-case name into what the user typed, such as `--max-trials`. */
function parseOptions(schema, values, label) {
    const parsed = schema.safeParse(values);
    if (parsed.success)
        return parsed.data;
    const problems = parsed.error.issues.slice(0, 1).map(({ path, message }) => {
        const key = String(path[0]);
        return `${label(kebabCase(key))} ${message}, not ${JSON.stringify(values[key])}.`;
    });
    throw new preflight/* PreflightError */.w('usage', problems.join(''));
}
function kebabCase(key) {
    return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

;// CONCATENATED MODULE: ./build/js/cli/review.js














const flagsSchema = reviewOptionsSchema.extend({
    base: schemas/* string */.YjP().optional(),
    head: schemas/* string */.YjP().optional(),
    headOnly: schemas/* boolean */.zMY().default(false),
    fresh: schemas/* boolean */.zMY().default(false),
    accept: schemas/* boolean */.zMY().default(false),
    scenario: schemas/* array */.YOg(schemas/* string */.YjP()).optional(),
    sample: wholeNumber(1e9).optional(),
    repo: schemas/* string */.YjP().optional(),
    prNumber: wholeNumber(1e9).optional(),
    branch: schemas/* string */.YjP().optional(),
});
async function review_review(options, dist) {
    if (options.platformSuite) {
        throw new preflight/* PreflightError */.w('not_supported', '--platform-suite is not supported. Remove it; the suite and the gate live in dystopic.yaml.');
    }
    const result = await reviewLocally(options, dist);
    const harness = result.harness_changes;
    const advice = harness?.accepted_by === null && (result.status === 'blocked' || result.status === 'error')
        ? [
            `To review under head's harness, add --accept. On the pull request, comment: /dystopic accept ${harness.digest}`,
        ]
        : [];
    (options.json ? process.stderr : process.stdout).write((0,report_text/* renderText */.S)(result, advice));
    if (options.json)
        process.stdout.write(renderJson(result));
    return result.status === 'pass' || result.status === 'neutral' ? 0 : 1;
}
async function reviewLocally(options, dist) {
    const flags = parseOptions(flagsSchema, options, (name) => `--${name}`);
    const { repository, path } = await git_repository/* Repository */.L.around(flags.config);
    const committed = await (flags.head === undefined
        ? currentCommit(repository)
        : resolveCommit(repository, flags.head, '--head'));
    const [head, comparison, repo, branch] = await Promise.all([
        flags.head === undefined ? (0,working_tree/* snapshotWorkingTree */.K)(repository, committed) : committed,
        findComparison(repository, flags, committed),
        flags.repo ?? originName(repository),
        flags.branch ??
            process.env.GITHUB_REF_NAME ??
            (flags.head === undefined ? currentBranch(repository) : undefined),
    ]);
    const request = await resolveRequest({
        repository,
        read: versionReader(repository, path),
        acceptance: () => (flags.accept ? review/* ACCEPTED_BY_FLAG */.BT : undefined),
        commits: { head, comparison },
        suite: flags.suite,
        scenarios: flags.scenario,
        sample: flags.sample,
        repeats: flags.repeats,
        origin: { repo: repo ?? null, pr_number: flags.prNumber ?? null, branch: branch ?? null },
    });
    // The snapshot's own id would mean nothing to the user.
    const subject = { ...request.subject, head_sha: committed, uncommitted: head !== committed };
    const { timeoutMinutes, concurrency, maxTrials, fresh } = flags;
    const cacheDir = process.env.DYSTOPIC_CACHE_DIR;
    const env = withoutCredentials(process.env, process.env.GITHUB_TOKEN);
    return runReview({ ...request, subject }, { repository, dist, env, cacheDir, fresh, timeoutMinutes, concurrency, maxTrials });
}
async function findComparison(repository, flags, head) {
    if (flags.headOnly)
        return undefined;
    const trusted = await (flags.base === undefined
        ? defaultBranchTip(repository)
        : resolveCommit(repository, flags.base, '--base'));
    return { trusted, mergeBase: await mergeBase(repository, trusted, head), queued: false };
}


/***/ }),

/***/ 6833:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   L: () => (/* binding */ Repository)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3024);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var _actions_exec__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(1260);
/* harmony import */ var _schema_preflight_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(7635);
/* harmony import */ var _text_phrases_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(1458);





const QUIET_SETTINGS = [
    ['core.hooksPath', '/dev/null'],
    ['core.fsmonitor', 'false'],
    ['core.splitIndex', 'false'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
];
class Repository {
    root;
    gitDir;
    settings;
    constructor(root, 
    /** The git directory that all worktrees share. */
    gitDir, settings) {
        this.root = root;
        this.gitDir = gitDir;
        this.settings = settings;
    }
    /** Finds the repository around `file`, which need not exist, and the file's path within it. */
    static async around(file, settings = []) {
        let folder = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.dirname)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(file));
        while (!(0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)(folder))
            folder = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.dirname)(folder);
        const { code, stdout, stderr } = await new Repository(folder, '', settings).attempt([
            'rev-parse',
            '--path-format=absolute',
            '--show-toplevel',
            '--git-common-dir',
            '--show-prefix',
        ]);
        if (code !== 0) {
            throw new _schema_preflight_js__WEBPACK_IMPORTED_MODULE_3__/* .PreflightError */ .w('not_a_repository', `git cannot open a repository at ${folder} (${(0,_text_phrases_js__WEBPACK_IMPORTED_MODULE_4__/* .oneLine */ .TN)(stderr)}). ` +
                'Run this inside a clone; in a workflow, put actions/checkout before this step.');
        }
        const [root = '', gitDir = '', prefix = ''] = stdout.toString().split('\n');
        const path = prefix + (0,node_path__WEBPACK_IMPORTED_MODULE_1__.relative)(folder, (0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(file)).replaceAll(node_path__WEBPACK_IMPORTED_MODULE_1__.sep, '/');
        return { repository: new Repository(root, gitDir, settings), path };
    }
    static async create(folder, settings) {
        const repository = new Repository(folder, (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, '.git'), settings);
        await repository.bytes(['init', '--template=']);
        return repository;
    }
    /** The user's own clone of a submodule, if they have checked it out. */
    async submodule(path) {
        const marker = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(this.root, path, '.git');
        return (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)(marker)
            ? (await Repository.around(marker, this.settings)).repository
            : undefined;
    }
    with(settings) {
        return new Repository(this.root, this.gitDir, [...this.settings, ...settings]);
    }
    environment({ env, settings = [] } = {}) {
        const inherited = Number(process.env.GIT_CONFIG_COUNT ?? 0);
        const all = [...QUIET_SETTINGS, ...this.settings, ...settings];
        const variables = { ...process.env, ...env };
        all.forEach(([key, value], index) => {
            variables[`GIT_CONFIG_KEY_${inherited + index}`] = key;
            variables[`GIT_CONFIG_VALUE_${inherited + index}`] = value;
        });
        const total = String(inherited + all.length);
        return { ...variables, GIT_CONFIG_COUNT: total, GIT_TERMINAL_PROMPT: '0' };
    }
    async attempt(args, options = {}) {
        const stdout = [];
        const stderr = [];
        const code = await (0,_actions_exec__WEBPACK_IMPORTED_MODULE_2__/* .exec */ .m)('git', args, {
            cwd: this.root,
            env: this.environment(options),
            input: options.input === undefined ? undefined : Buffer.from(options.input),
            silent: true,
            ignoreReturnCode: true,
            listeners: { stdout: (data) => stdout.push(data), stderr: (data) => stderr.push(data) },
        }).catch((error) => {
            const cause = (0,_text_phrases_js__WEBPACK_IMPORTED_MODULE_4__/* .messageOf */ .bD)(error).split('. ')[0] ?? '';
            throw new _schema_preflight_js__WEBPACK_IMPORTED_MODULE_3__/* .PreflightError */ .w('git_failed', `${cause}. Install git 2.34 or later, on PATH.`);
        });
        return { code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
    }
    async bytes(args, options) {
        const { code, stdout, stderr } = await this.attempt(args, options);
        if (code === 0)
            return stdout;
        throw new _schema_preflight_js__WEBPACK_IMPORTED_MODULE_3__/* .PreflightError */ .w('git_failed', `"git ${args.join(' ')}" failed: ${(0,_text_phrases_js__WEBPACK_IMPORTED_MODULE_4__/* .oneLine */ .TN)(stderr)}`);
    }
    async text(args, options) {
        return (await this.bytes(args, options)).toString().trim();
    }
    /** For questions to which git answers "none" by failing. */
    async lookUp(args) {
        const { code, stdout } = await this.attempt(args);
        return code === 0 ? stdout.toString().trim() : undefined;
    }
}


/***/ }),

/***/ 9367:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   E: () => (/* binding */ ANONYMOUS),
/* harmony export */   K: () => (/* binding */ snapshotWorkingTree)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3024);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var _process_scratch_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5553);



/** Lets us commit on a machine where git knows no user, or would ask to sign. */
const ANONYMOUS = [
    ['user.name', 'dystopic'],
    ['user.email', 'dystopic@localhost'],
    ['commit.gpgSign', 'false'],
];
/**
 * A commit of the working tree as it is, less ignored files; `head` itself if nothing differs.
 * No ref points to it, and the user's index is only read.
 */
async function snapshotWorkingTree(repository, head) {
    const scratch = new _process_scratch_js__WEBPACK_IMPORTED_MODULE_2__/* .Scratch */ .f();
    try {
        const answer = await repository.text(['rev-parse', '--git-path', 'index', `${head}^{tree}`]);
        const [index = '', headTree] = answer.split('\n');
        const original = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(repository.root, index);
        const copy = scratch.newPath();
        // Git goes by the index's own time to notice an edit made in the instant it was written.
        if ((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)(original))
            (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.cpSync)(original, copy, { preserveTimestamps: true });
        const env = { GIT_INDEX_FILE: copy };
        await repository.bytes(['add', '--all'], { env });
        const tree = await repository.text(['write-tree'], { env });
        if (tree === headTree)
            return head;
        const commit = ['commit-tree', tree, '-p', head, '-m', 'Working tree'];
        return await repository.text(commit, { settings: ANONYMOUS });
    }
    finally {
        scratch.close();
    }
}


/***/ }),

/***/ 5553:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  f: () => (/* binding */ Scratch)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: ./build/js/schema/limits.js
var limits = __webpack_require__(9622);
;// CONCATENATED MODULE: ./build/js/process/log-tail.js

/** The end of what a process printed. Draining into it keeps a chatty process from blocking. */
class LogTail {
    chunks = [];
    size = 0;
    add(chunk) {
        this.chunks.push(chunk);
        this.size += chunk.length;
        if (this.size <= 2 * limits/* LIMITS */.b1.logBytes)
            return;
        // One byte more than is shown, so that text() can tell that something was dropped.
        const kept = Buffer.concat(this.chunks).subarray(-limits/* LIMITS */.b1.logBytes - 1);
        this.chunks = [kept];
        this.size = kept.length;
    }
    text() {
        const text = Buffer.concat(this.chunks).subarray(-limits/* LIMITS */.b1.logBytes).toString();
        // The cut may have split a secret, which masking would then miss.
        return (this.size > limits/* LIMITS */.b1.logBytes ? text.replace(/^\S*/, '…') : text).trim();
    }
}

;// CONCATENATED MODULE: ./build/js/process/child.js


/** A descendant that left the process group can hold the pipes open for ever. */
const PIPE_GRACE_MS = 500;
/** A process and all that it starts, which end together. */
class Child {
    process;
    log = new LogTail();
    exited;
    timedOut = false;
    killed = false;
    killSignal;
    constructor(command, args, options) {
        const child = (0,external_node_child_process_.spawn)(command, args, {
            stdio: ['ignore', 'pipe', 'pipe'],
            ...options,
            detached: process.platform !== 'win32',
            windowsHide: true,
        });
        this.process = child;
        this.killSignal = options.killSignal ?? 'SIGKILL';
        for (const stream of [child.stdout, child.stderr]) {
            stream?.on('data', (chunk) => this.log.add(chunk));
        }
        // A process may end without reading what we write; its exit tells the story.
        for (const stream of child.stdio)
            stream?.on('error', () => undefined);
        child.once('exit', () => {
            this.kill();
            const grace = setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), PIPE_GRACE_MS);
            child.once('close', () => clearTimeout(grace));
        });
        this.exited = new Promise((resolve) => {
            const end = (code, description) => resolve({ code, description, timedOut: this.timedOut });
            child.on('error', (error) => end(null, `could not start (${error.message})`));
            child.once('close', (code, signal) => end(code, signal ? `was killed by ${signal}` : `exited with code ${String(code)}`));
        });
    }
    async finishWithin(seconds) {
        const timer = setTimeout(() => {
            this.timedOut = !this.killed;
            this.kill();
        }, seconds * 1000);
        return this.exited.finally(() => clearTimeout(timer));
    }
    /** Signals at most once: after that, the id may belong to someone else. */
    kill() {
        const { pid } = this.process;
        if (this.killed || pid === undefined)
            return;
        this.killed = true;
        if (process.platform === 'win32') {
            if (this.process.exitCode === null)
                (0,external_node_child_process_.spawnSync)('taskkill', ['/pid', String(pid), '/t', '/f']);
            return;
        }
        try {
            process.kill(-pid, this.killSignal);
        }
        catch {
            // The group is already gone.
        }
    }
}

;// CONCATENATED MODULE: ./build/js/process/scratch.js




/** A temporary folder and the processes that work in it. Neither outlives this process. */
class Scratch {
    root;
    children = new Set();
    names = 0;
    closed = false;
    constructor(parent = (0,external_node_os_.tmpdir)()) {
        this.root = (0,external_node_fs_.realpathSync)((0,external_node_fs_.mkdtempSync)((0,external_node_path_.join)(parent, 'dystopic-')));
        process.once('exit', this.close);
    }
    /** A path that nothing uses yet. */
    newPath() {
        this.assertOpen();
        return (0,external_node_path_.join)(this.root, String(++this.names));
    }
    spawn(command, args, options) {
        this.assertOpen();
        const child = new Child(command, args, options);
        this.children.add(child);
        void child.exited.then(() => this.children.delete(child));
        return child;
    }
    /** Synchronous, so that it also works while the process exits. */
    close = () => {
        this.closed = true;
        process.off('exit', this.close);
        for (const child of this.children)
            child.kill();
        try {
            (0,external_node_fs_.rmSync)(this.root, { recursive: true, force: true, maxRetries: 5 });
        }
        catch {
            // Files that a setup made undeletable are no reason to lose the verdict.
        }
    };
    assertOpen() {
        if (this.closed)
            throw new Error('the review has ended');
    }
}


/***/ }),

/***/ 6657:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  S: () => (/* binding */ renderText)
});

// EXTERNAL MODULE: ./node_modules/get-east-asian-width/index.js + 3 modules
var get_east_asian_width = __webpack_require__(5322);
// EXTERNAL MODULE: ./build/js/text/phrases.js
var phrases = __webpack_require__(1458);
// EXTERNAL MODULE: ./build/js/text/terminal.js
var terminal = __webpack_require__(6154);
// EXTERNAL MODULE: ./build/js/schema/review.js
var schema_review = __webpack_require__(9077);
;// CONCATENATED MODULE: ./build/js/report/wording.js


const CHANGES = {
    regressed: '▼ regressed',
    improved: '▲ improved',
    flaky: '~ flaky',
    inconclusive: '? inconclusive',
    unchanged: '−',
    new: '+ new',
    excluded: 'excluded',
};
function describeChange(each, { head_only: headOnly }) {
    if (each.xfail)
        return 'xfail';
    if (each.origin === 'edited')
        return '✎ edited';
    if (each.change === 'improved' && isSingleFlip(each))
        return '▲ improved once';
    if (each.change !== 'regressed' && each.new_violations.length > 0)
        return '▼ constraint';
    return headOnly ? '' : CHANGES[each.change];
}
/** A gain is not run again, so with one trial a side it may be luck. */
function isSingleFlip({ base, head }) {
    return Math.min(base.trials, head.trials) === 1;
}
/** Trials of what flipped would bias a rate, so it can differ from the counts beside it. */
function describeRateBasis({ cases, repeats }) {
    const differs = ({ change, head }) => change !== 'unchanged' && head.trials > repeats && head.passed % head.trials > 0;
    return cases.some(differs) ? ' before flips were re-run' : '';
}
function describeOverride({ by, reason }) {
    return `${by} overrode the verdict on this commit: ${reason}`;
}
/** What is to become of the pull request's changes to the harness. */
function describeHarnessChanges(review) {
    const by = review.harness_changes?.accepted_by;
    if (by === undefined)
        return undefined;
    if (by !== null)
        return `Changes to the harness, accepted ${by === schema_review/* ACCEPTED_BY_FLAG */.BT ? 'with' : 'by'} ${by}`;
    return "Changes to the harness, not accepted, so the base branch's versions gate";
}
/** A side's cell: a mark, and the counts where there is more than one trial to count. */
function describeSide(each, side) {
    const { passed, trials } = each[side];
    const infra = each.infra[side];
    if (trials === 0)
        return infra === undefined ? '' : `infra: ${infra}`;
    const mark = passed === trials ? '✓' : passed === 0 ? '✗' : '~';
    return Math.max(each.base.trials, each.head.trials) > 1 ? `${mark} ${passed}/${trials}` : mark;
}
function describeGate(gate, headOnly) {
    const floor = gate.block_on_min_pass_rate ? [`pass rate < ${gate.block_on_min_pass_rate}`] : [];
    const tiers = [
        ...(gate.block_on_regression ? ['regressions'] : []),
        ...(gate.block_on_constraint ? ['constraint regressions'] : []),
        ...(gate.block_on_reviewer_severity
            ? [`reviewer findings ≥ ${gate.block_on_reviewer_severity}`]
            : []),
        ...floor,
        ...gate.block_on_scorers.map((name) => `scorer ${name}`),
    ];
    if (tiers.length === 0)
        return 'advisory (no blocking tiers)';
    if (headOnly && floor.length === 0)
        return 'advisory (with no base, only block_on_min_pass_rate applies)';
    return `blocks on: ${(headOnly ? floor : tiers).join(', ')}`;
}
function describeCommits(review) {
    const head = `head ${(0,phrases/* shortSha */.Fu)(review.head_sha)}${review.uncommitted ? ' with uncommitted edits' : ''}`;
    return review.base_sha === null
        ? `${head} · head-only (absolute gate)`
        : `base ${(0,phrases/* shortSha */.Fu)(review.base_sha)} → ${head}`;
}
function describeUsage({ usage }) {
    const tokens = usage.tokens > 0 ? `, ${(0,phrases/* count */.U9)(usage.tokens, 'token')}` : '';
    const reused = usage.trials_reused > 0 ? `, ${(0,phrases/* grouped */.zD)(usage.trials_reused)} reused` : '';
    return `${(0,phrases/* count */.U9)(usage.trials_run, 'trial')}${tokens} in ${(usage.duration_ms / 1000).toFixed(1)} s${reused}`;
}
/** The verdict in a few words, none of them the user's. */
function headline(review) {
    const { status, incomplete, diff } = review;
    const compared = count(diff.intersecting, 'scenario');
    if (status === 'error')
        return 'Error: no verdict is possible';
    if (status === 'neutral' && incomplete && !review.override)
        return 'Incomplete: this commit was not fully checked';
    const lead = {
        blocked: 'Blocked',
        pass: 'Passed',
        neutral: review.override ? 'Overridden' : 'Advisory',
    }[status];
    if (diff.regressions > 0)
        return `${lead}: ${grouped(diff.regressions)} of ${compared} regressed`;
    if (diff.constraint_regressions > 0)
        return `${lead}: a constraint is newly broken in ${diff.constraint_regressions} of ${compared}`;
    if (status === 'blocked' && awaitingAcceptance(review).length > 0)
        return `${lead}: changes to the harness await acceptance`;
    if (review.override && (incomplete || diff.intersecting === 0))
        return `${lead}: this commit was not fully checked`;
    if (review.cases.length === 0)
        return `${lead}: no scenario is left to run`;
    if (diff.intersecting > 0 && status !== 'blocked' && !review.override)
        return `${lead}: no regression in ${compared}`;
    const gating = review.cases.filter((each) => !each.xfail && each.change !== 'new');
    const passing = gating.filter(({ head }) => head.trials > 0 && head.passed === head.trials);
    return `${lead}: head passes ${passing.length} of ${count(gating.length, 'scenario')}`;
}
/** The failures on head that may explain a verdict and that no finding describes. */
function unexplainedFailures(review) {
    const explained = new Set(review.findings.filter(({ severity }) => severity !== 'nit').map((finding) => finding.case_id));
    const { block_on_min_pass_rate: floor, block_on_scorers: scorers } = review.gate;
    const absolute = review.status === 'blocked' && (floor !== undefined || scorers.length > 0);
    return review.cases.filter((each) => each.failure !== null &&
        !each.xfail &&
        !explained.has(each.case_id) &&
        (absolute || each.base.trials === 0 || each.change === 'inconclusive'));
}

;// CONCATENATED MODULE: ./build/js/report/text.js




const WIDEST_NAME = 48;
const MOST_DETAILED_NITS = 5;
/** The report for a terminal or a CI log. */
function renderText(review, advice = []) {
    const sections = [
        summary(review),
        table(review),
        findings(review.findings),
        [
            ...harnessChanges(review),
            ...review.notes.flatMap((note) => labelled('NOTE', note)),
            ...(review.override ? labelled('OVERRIDE', describeOverride(review.override)) : []),
            ...review.blocking_reasons.flatMap((reason) => labelled('BLOCK', reason)),
            ...(review.error === null ? [] : labelled('ERROR', review.error)),
            ...advice,
        ],
        [
            `verdict: ${review.status}${review.incomplete ? ` (incomplete: ${review.incomplete})` : ''} — ${describeUsage(review)}`,
        ],
    ];
    const body = sections
        .filter((lines) => lines.length > 0)
        .map((lines) => lines.map((line) => `  ${line}`.trimEnd()).join('\n'))
        .join('\n\n');
    return (0,terminal/* logSafe */.s)(`Dystopic — agent regression: ${review.status}\n${body}\n`);
}
function summary(review) {
    const { repo, pr_number: number, branch, diff, pass_rate: rate } = review;
    const target = (repo ?? '') +
        (number !== null ? `#${number}` : branch === null ? '' : `${repo ? '@' : ''}${branch}`);
    const rates = [
        ...(rate.base === null ? [] : [`base ${(0,phrases/* percent */.KN)(rate.base)}`]),
        ...(rate.head === null ? [] : [`head ${(0,phrases/* percent */.KN)(rate.head)}`]),
    ];
    return [
        [target, describeCommits(review), `suite ${review.suite}`].filter(Boolean).join(' · '),
        `gate: ${describeGate(review.gate, review.head_only)}`,
        `cases ${diff.intersecting} · regressed ${diff.regressions} (constraint ${diff.constraint_regressions}) · improved ${diff.improvements} · findings ${review.findings.length}`,
        ...(rates.length > 0 ? [`pass rate: ${rates.join(' → ')}${describeRateBasis(review)}`] : []),
    ];
}
function table(review) {
    if (review.usage.trials_run + review.usage.trials_reused === 0)
        return [];
    const rows = [
        ['case', 'base', 'head', 'Δ', 'failure on head'],
        ...review.cases.map((each) => [
            (0,phrases/* clip */.$Q)(cell(each.case_id), WIDEST_NAME),
            describeSide(each, 'base'),
            describeSide(each, 'head'),
            describeChange(each, review),
            (0,phrases/* clip */.$Q)(cell(each.failure ?? ''), 80),
        ]),
    ];
    const [header = '', ...body] = align(rows);
    return [header, '─'.repeat(Math.max(header.length, 62)), ...body];
}
/** Pads cells to their width on screen, and leaves out a column with nothing under its title. */
function align(rows) {
    const columns = (rows[0] ?? [])
        .map((_, column) => rows.map((row) => row[column] ?? ''))
        .filter((cells) => cells.slice(1).some(Boolean))
        .map((cells) => {
        const widths = cells.map(widthOf);
        const widest = widths.reduce((most, width) => Math.max(most, width));
        return cells.map((text, row) => text + ' '.repeat(widest - (widths[row] ?? 0)));
    });
    return rows.map((_, row) => columns
        .map((cells) => cells[row])
        .join('  ')
        .trimEnd());
}
function widthOf(text) {
    let width = 0;
    for (const character of text.replace(/[\p{M}\p{Cf}]/gu, ''))
        width += (0,get_east_asian_width/* eastAsianWidth */.Q1)(character.codePointAt(0) ?? 0);
    return width;
}
function findings(all) {
    if (all.length === 0)
        return [];
    const nits = all.filter(({ severity }) => severity === 'nit').length;
    return [
        `findings (${all.length}):`,
        ...all.flatMap((finding) => [
            `[${finding.severity}] ${cell(finding.case_id)} — ${finding.title}`,
            // A flaky agent yields dozens of nits, whose details would bury what matters.
            ...(finding.severity === 'nit' && nits > MOST_DETAILED_NITS
                ? []
                : details(finding).map((line) => `    ${line}`)),
        ]),
    ];
}
function details({ rationale, differences, evidence, deep_link: link }) {
    return [
        ...linesOf(rationale),
        ...differences.flatMap(({ what, base, head }) => [
            `${cell(what)}:`,
            `  base: ${base}`,
            `  head: ${head}`,
        ]),
        ...(evidence ? ['evidence (head):', ...linesOf(evidence).map((line) => `| ${line}`)] : []),
        `scenario: ${link.replace(/#L(\d+)$/, ':$1')}`,
    ];
}
function harnessChanges(review) {
    const title = describeHarnessChanges(review);
    const changes = (review.harness_changes?.changes ?? []).map(({ what }) => `head ${(0,phrases/* oneLine */.TN)(what)}`);
    return title === undefined ? [] : labelled('NOTE', [`${title}:`, ...changes].join('\n'));
}
function labelled(label, message) {
    return linesOf(message).map((line, index) => index === 0 ? `${label}: ${line}` : `    | ${line}`);
}
function linesOf(text) {
    return (0,terminal/* printable */.g)(text).split('\n');
}
function cell(text) {
    return (0,phrases/* oneLine */.TN)((0,terminal/* printable */.g)(text));
}


/***/ }),

/***/ 7292:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   PU: () => (/* binding */ HOSTED_CHECKOUT),
/* harmony export */   Qn: () => (/* binding */ configSchema),
/* harmony export */   Tp: () => (/* binding */ gateSchema),
/* harmony export */   du: () => (/* binding */ isAtLeast),
/* harmony export */   kW: () => (/* binding */ isAdvisory),
/* harmony export */   oC: () => (/* binding */ SEVERITIES),
/* harmony export */   yl: () => (/* binding */ sharesProcess)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6921);
/* harmony import */ var _fields_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4475);


const SEVERITIES = ['critical', 'warning', 'nit'];
/** In a run_command, this prefix stands for the root of the side's checkout. */
const HOSTED_CHECKOUT = '/home/user/agent';
const variableName = zod__WEBPACK_IMPORTED_MODULE_1__/* .string */ .YjP()
    .regex(/^(?=.)[^\s=*]*(\*[^\s=*]*)?$/, 'must be the name of a variable, with no value and at most one "*"');
const recipeSchema = zod__WEBPACK_IMPORTED_MODULE_1__/* .strictObject */ .rej({
    name: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq.optional(),
    entrypoint_file: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq.optional(),
    entrypoint: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq.default('run'),
    run_command: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq.optional(),
    setup: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq.optional(),
    env: zod__WEBPACK_IMPORTED_MODULE_1__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_1__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_1__/* .string */ .YjP()).default({}),
    required_env: (0,_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(variableName).default([]),
    pass_env: (0,_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(variableName).default([]),
    isolate: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .flag */ .Jt.default(false),
})
    .refine((recipe) => (recipe.entrypoint_file === undefined) !== (recipe.run_command === undefined), 'needs exactly one of entrypoint_file and run_command');
const gateSchema = zod__WEBPACK_IMPORTED_MODULE_1__/* .strictObject */ .rej({
    block_on_regression: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .flag */ .Jt.default(false),
    block_on_constraint: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .flag */ .Jt.default(false),
    block_on_reviewer_severity: zod__WEBPACK_IMPORTED_MODULE_1__/* ["enum"] */ .k5n(SEVERITIES).optional(),
    block_on_min_pass_rate: zod__WEBPACK_IMPORTED_MODULE_1__/* .number */ .aig()
        .min(0)
        .max(1, 'must be a fraction from 0 to 1, such as 0.8 for 80%')
        .optional(),
    block_on_scorers: (0,_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq).default([]),
    confirm: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .flag */ .Jt.default(true),
    accept_by: zod__WEBPACK_IMPORTED_MODULE_1__/* .union */ .KCZ([zod__WEBPACK_IMPORTED_MODULE_1__/* ["enum"] */ .k5n(['writers', 'not_author']), zod__WEBPACK_IMPORTED_MODULE_1__/* .array */ .YOg(_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq)], {
        error: 'must be writers, not_author or a list of logins',
    })
        .default('writers'),
});
const suiteSchema = zod__WEBPACK_IMPORTED_MODULE_1__/* .strictObject */ .rej({
    groups: (0,_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq).optional(),
    scenarios: (0,_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq).optional(),
    repeats: zod__WEBPACK_IMPORTED_MODULE_1__/* .int */ .Whr().min(1).max(1000).optional(),
});
/** Inline or in files, so these are read by their own loaders. */
const part = zod__WEBPACK_IMPORTED_MODULE_1__/* .unknown */ .L5J().optional();
const configSchema = zod__WEBPACK_IMPORTED_MODULE_1__/* .strictObject */ .rej({
    agent: recipeSchema,
    paths: (0,_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq).optional(),
    run_timeout_s: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .seconds */ .YA.default(120),
    setup_timeout_s: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .seconds */ .YA.default(900),
    harness_setup: _fields_js__WEBPACK_IMPORTED_MODULE_0__/* .text */ .Qq.optional(),
    tools: part,
    world: part,
    scenarios: part,
    constraints: part,
    suites: zod__WEBPACK_IMPORTED_MODULE_1__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_1__/* .string */ .YjP(), suiteSchema).default({}),
    gate: gateSchema.prefault({}),
});
function isAdvisory(gate) {
    return (!gate.block_on_regression &&
        !gate.block_on_constraint &&
        !gate.block_on_reviewer_severity &&
        !gate.block_on_min_pass_rate &&
        gate.block_on_scorers.length === 0);
}
function isAtLeast(severity, threshold) {
    return threshold !== undefined && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}
function sharesProcess({ isolate, run_command: command }) {
    return !isolate && command === undefined;
}


/***/ }),

/***/ 4475:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Jt: () => (/* binding */ flag),
/* harmony export */   Og: () => (/* binding */ jsonSchema),
/* harmony export */   Q7: () => (/* binding */ worldSchema),
/* harmony export */   Qq: () => (/* binding */ text),
/* harmony export */   YA: () => (/* binding */ seconds),
/* harmony export */   c3: () => (/* binding */ listOf),
/* harmony export */   uK: () => (/* binding */ attributes)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6921);
/* harmony import */ var _json_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6176);
/* harmony import */ var _limits_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9622);



const text = zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().regex(/\S/, 'must not be empty');
const WORDS = new Map([
    ...['true', 'yes', 'on'].map((word) => [word, true]),
    ...['false', 'no', 'off'].map((word) => [word, false]),
]);
/** YAML 1.2 reads `yes` as text, but people write it for true. */
const flag = zod__WEBPACK_IMPORTED_MODULE_2__/* .preprocess */ .vkY((value) => (typeof value === 'string' ? (WORDS.get(value.toLowerCase()) ?? value) : value), zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY());
const seconds = zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig()
    .positive()
    .max(Math.floor(_limits_js__WEBPACK_IMPORTED_MODULE_1__/* .LIMITS */ .b1.timerMs / 4000));
const attributes = zod__WEBPACK_IMPORTED_MODULE_2__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_2__/* .unknown */ .L5J());
const worldSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_2__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), attributes));
/** A list, or a single item written without the brackets. */
function listOf(item) {
    return zod__WEBPACK_IMPORTED_MODULE_2__/* .preprocess */ .vkY((value) => (typeof value === 'string' || (0,_json_js__WEBPACK_IMPORTED_MODULE_0__/* .isRecord */ .u4)(value) ? [value] : value), zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(item));
}
const JSON_TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** Catches the slips that would make a schema match everything or nothing. */
const subschema = zod__WEBPACK_IMPORTED_MODULE_2__/* .preprocess */ .vkY((value) => (typeof value === 'boolean' ? {} : value), zod__WEBPACK_IMPORTED_MODULE_2__/* .looseObject */ ._H3({
    type: listOf(zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(JSON_TYPES)).optional(),
    required: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP()).optional(),
    enum: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .unknown */ .L5J()).optional(),
    properties: zod__WEBPACK_IMPORTED_MODULE_2__/* .lazy */ .RZV(() => zod__WEBPACK_IMPORTED_MODULE_2__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), subschema)).optional(),
    items: zod__WEBPACK_IMPORTED_MODULE_2__/* .lazy */ .RZV(() => listOf(subschema).or(zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY())).optional(),
}));
/** Checked, but kept exactly as written: an agent passes it on to its model. */
const jsonSchema = attributes.check((context) => {
    for (const issue of subschema.safeParse(context.value, { reportInput: true }).error?.issues ??
        []) {
        context.issues.push(issue);
    }
});


/***/ }),

/***/ 6176:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   FB: () => (/* binding */ same),
/* harmony export */   Lv: () => (/* binding */ isList),
/* harmony export */   P8: () => (/* binding */ showPath),
/* harmony export */   ix: () => (/* binding */ nestsDeeperThan),
/* harmony export */   jf: () => (/* binding */ child),
/* harmony export */   ol: () => (/* binding */ digestOf),
/* harmony export */   qF: () => (/* binding */ parseJson),
/* harmony export */   tX: () => (/* binding */ differences),
/* harmony export */   u4: () => (/* binding */ isRecord),
/* harmony export */   vp: () => (/* binding */ showValue)
/* harmony export */ });
/* unused harmony exports toJson, mismatches */
/* harmony import */ var node_crypto__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7598);

function isRecord(value) {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}
function isList(value) {
    return Array.isArray(value);
}
/** The value under `key`, never one that the prototype supplies. */
function child(parent, key) {
    if (typeof parent !== 'object' || parent === null || !Object.hasOwn(parent, key)) {
        return undefined;
    }
    return parent[key];
}
function parseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return undefined;
    }
}
/** A detached copy, as it would look after crossing a wire. */
function toJson(value) {
    // In a list, what JSON cannot hold becomes null.
    return JSON.parse(JSON.stringify([value]))[0];
}
/** Branches that the two values share are skipped unread, which keeps diffing worlds cheap. */
function differences(before, after, path = []) {
    if (before === after)
        return [];
    if (before instanceof Date || after instanceof Date) {
        return differences(toJson(before), toJson(after), path);
    }
    let keys;
    if (isList(before) && isList(after)) {
        keys = [...(before.length > after.length ? before : after).keys()];
    }
    else if (isRecord(before) && isRecord(after)) {
        keys = [...Object.keys(before), ...Object.keys(after).filter((k) => !Object.hasOwn(before, k))];
    }
    else {
        return Object.is(before, after) ? [] : [{ path: [...path], before, after }];
    }
    const found = [];
    for (const key of keys) {
        const [left, right] = [child(before, key), child(after, key)];
        if (left !== right)
            for (const each of differences(left, right, [...path, key]))
                found.push(each);
    }
    return found;
}
function same(left, right) {
    return differences(left, right).length === 0;
}
/** Names a value by its content, in 128 bits. */
function digestOf(value) {
    return (0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.createHash)('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}
/** Where `actual` departs from `subset`. Extra keys are fine; lists match item by item. */
function mismatches(subset, actual, path = []) {
    if (isRecord(subset) && isRecord(actual)) {
        return Object.entries(subset).flatMap(([key, wanted]) => mismatches(wanted, child(actual, key), [...path, key]));
    }
    if (isList(subset) && isList(actual) && subset.length === actual.length) {
        return subset.flatMap((wanted, index) => mismatches(wanted, actual[index], [...path, index]));
    }
    return subset === actual ? [] : [{ path: [...path], before: subset, after: actual }];
}
function nestsDeeperThan(depth, value) {
    if (typeof value !== 'object' || value === null)
        return false;
    return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(depth - 1, item));
}
function showPath(path) {
    return path
        .map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`))
        .join('');
}
function showValue(value) {
    return value === undefined ? 'absent' : JSON.stringify(value);
}


/***/ }),

/***/ 9622:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   b1: () => (/* binding */ LIMITS),
/* harmony export */   ix: () => (/* binding */ megabytes),
/* harmony export */   me: () => (/* binding */ OVER_CALL_LIMIT)
/* harmony export */ });
/* harmony import */ var _text_phrases_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1458);

const LIMITS = {
    scenarios: 50_000,
    harnessFileBytes: 64 * 2 ** 20,
    nesting: 100,
    toolCalls: 1_000,
    turns: 50,
    proxyRequestBytes: 10 * 2 ** 20,
    answerBytes: 64 * 2 ** 20,
    logBytes: 256 * 2 ** 10,
    displayedCharacters: 50_000,
    /** The longest delay that a timer holds; past it, Node fires at once. */
    timerMs: 2 ** 31 - 1,
};
const OVER_CALL_LIMIT = `went over the limit of ${(0,_text_phrases_js__WEBPACK_IMPORTED_MODULE_0__/* .count */ .U9)(LIMITS.toolCalls, 'tool call')}`;
function megabytes(bytes) {
    return `${bytes / 2 ** 20} MB`;
}


/***/ }),

/***/ 9077:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   BT: () => (/* binding */ ACCEPTED_BY_FLAG),
/* harmony export */   O8: () => (/* binding */ awaitingAcceptance),
/* harmony export */   Q6: () => (/* binding */ previewEffect)
/* harmony export */ });
/* unused harmony export reviewSchema */
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6921);
/* harmony import */ var _config_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7292);
/* harmony import */ var _trace_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3465);



const locationSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ file: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), line: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr() });
const tallySchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ passed: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(), trials: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr() });
const caseSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    case_id: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    change: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n([
        'regressed',
        'flaky',
        'inconclusive',
        'improved',
        'unchanged',
        'new',
        'excluded',
    ]),
    base: tallySchema,
    head: tallySchema,
    preview: tallySchema.nullable().describe('Head, under harness changes that are not accepted.'),
    xfail: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY(),
    origin: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(['trusted', 'new', 'edited'])
        .describe("Whose version ran. The last two are the pull request's."),
    new_violations: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP()).describe('Constraints that head breaks and base keeps.'),
    failure: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable().describe('Why head failed, if it did.'),
    infra: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ base: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().optional(), head: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().optional() })
        .describe('What kept a side from finishing its trials.'),
    location: locationSchema,
    traces: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ base: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(_trace_js__WEBPACK_IMPORTED_MODULE_1__/* .traceSchema */ .R4), head: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(_trace_js__WEBPACK_IMPORTED_MODULE_1__/* .traceSchema */ .R4) }),
});
const findingSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    case_id: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    severity: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(_config_js__WEBPACK_IMPORTED_MODULE_0__/* .SEVERITIES */ .oC),
    confirmed: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY().describe('It reproduced in fresh trials. No other finding blocks.'),
    title: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    rationale: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    evidence: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().describe("A quotation from head's trace."),
    differences: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ what: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), base: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), head: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP() })),
    deep_link: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().describe("The scenario's file and line, relative to the repository."),
});
/** In place of a login, which cannot start with a hyphen. */
const ACCEPTED_BY_FLAG = '--accept';
const harnessChangesSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    digest: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().describe('What "/dystopic accept" takes.'),
    changes: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ what: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), needs_acceptance: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY() })),
    accepted_by: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable().describe('A login, or "--accept".'),
});
const reviewSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    schema_version: zod__WEBPACK_IMPORTED_MODULE_2__/* .literal */ .euz(1),
    review_id: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    status: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(['pass', 'neutral', 'blocked', 'error']),
    repo: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable(),
    pr_number: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr().nullable(),
    branch: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable(),
    config: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    suite: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    repeats: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
    base_sha: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable(),
    head_sha: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    harness_sha: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().describe('The trusted commit.'),
    uncommitted: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY().describe('Head is head_sha plus the edits in the working tree.'),
    head_only: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY(),
    incomplete: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(['timeout', 'quota', 'budget', 'base']).nullable(),
    quota_deferred: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY(),
    error: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable().describe('Why no verdict is possible, when status is "error".'),
    gate: _config_js__WEBPACK_IMPORTED_MODULE_0__/* .gateSchema */ .Tp,
    gate_location: locationSchema,
    harness_changes: harnessChangesSchema
        .nullable()
        .describe('Null where there is none to accept.'),
    override: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ by: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), reason: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP() }).nullable(),
    blocking_reasons: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP()),
    notes: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP()),
    pass_rate: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ base: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig().nullable(), head: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig().nullable() })
        .describe('The mean over gating scenarios, from 0 to 1.'),
    findings: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(findingSchema).describe('Worst first.'),
    cases: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(caseSchema),
    diff: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
        intersecting: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
        regressions: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
        constraint_regressions: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
        broad_drop: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY().describe('The suite as a whole is confirmed to do worse.'),
        improvements: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
        suite_changed: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP()),
        suite_structurally_changed: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY(),
    }),
    usage: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
        trials_run: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
        trials_reused: zod__WEBPACK_IMPORTED_MODULE_2__/* .int */ .Whr(),
        tokens: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig(),
        duration_ms: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig(),
    }),
})
    .meta({ title: 'Dystopic review' });
/** What harness changes that are not accepted would do to a case, going by head's trials. */
function previewEffect({ preview, head }) {
    if (!preview || head.trials === 0)
        return undefined;
    if (preview.passed === 0)
        return head.passed === head.trials ? 'breaks' : undefined;
    return head.passed === 0 ? 'mends' : undefined;
}
/** The harness changes that block until someone accepts them. */
function awaitingAcceptance({ harness_changes: harness, }) {
    if (harness?.accepted_by !== null)
        return [];
    return harness.changes.filter((change) => change.needs_acceptance).map(({ what }) => what);
}


/***/ }),

/***/ 3465:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   R4: () => (/* binding */ traceSchema),
/* harmony export */   YX: () => (/* binding */ isPass),
/* harmony export */   cn: () => (/* binding */ describeCheck),
/* harmony export */   ng: () => (/* binding */ describeFailures)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6921);

const toolCallSchema = zod__WEBPACK_IMPORTED_MODULE_0__/* .object */ .Ikc({
    turn: zod__WEBPACK_IMPORTED_MODULE_0__/* .int */ .Whr().describe('Counted from 0.'),
    name: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP(),
    args: zod__WEBPACK_IMPORTED_MODULE_0__/* .unknown */ .L5J(),
    response: zod__WEBPACK_IMPORTED_MODULE_0__/* .unknown */ .L5J(),
    via: zod__WEBPACK_IMPORTED_MODULE_0__/* ["enum"] */ .k5n(['handler', 'response', 'refused', 'messages'])
        .describe('"refused" never reached the tool; "messages" was only reported by the agent.'),
    succeeded: zod__WEBPACK_IMPORTED_MODULE_0__/* .boolean */ .zMY(),
    changed_world: zod__WEBPACK_IMPORTED_MODULE_0__/* .boolean */ .zMY(),
});
const checkResultSchema = zod__WEBPACK_IMPORTED_MODULE_0__/* .object */ .Ikc({
    name: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP(),
    type: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP(),
    kind: zod__WEBPACK_IMPORTED_MODULE_0__/* ["enum"] */ .k5n(['scorer', 'constraint']),
    result: zod__WEBPACK_IMPORTED_MODULE_0__/* ["enum"] */ .k5n(['pass', 'fail', 'not_run']),
    reason: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP().optional(),
});
const traceSchema = zod__WEBPACK_IMPORTED_MODULE_0__/* .object */ .Ikc({
    turns: zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_0__/* .object */ .Ikc({ user: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP(), reply: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP().optional() })),
    tool_calls: zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(toolCallSchema),
    world_changes: zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_0__/* .object */ .Ikc({
        path: zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_0__/* .union */ .KCZ([zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_0__/* .int */ .Whr()])),
        before: zod__WEBPACK_IMPORTED_MODULE_0__/* .unknown */ .L5J().optional(),
        after: zod__WEBPACK_IMPORTED_MODULE_0__/* .unknown */ .L5J().optional(),
    })),
    checks: zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(checkResultSchema),
    agent_error: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP().optional().describe('Why the agent did not finish.'),
    log: zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP().optional().describe('What a failed trial printed, if it had its own process.'),
    warnings: zod__WEBPACK_IMPORTED_MODULE_0__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_0__/* .string */ .YjP()),
    tokens: zod__WEBPACK_IMPORTED_MODULE_0__/* .number */ .aig(),
    latency_ms: zod__WEBPACK_IMPORTED_MODULE_0__/* .number */ .aig(),
});
function isPass({ checks, agent_error: error, }) {
    return error === undefined && checks.every(({ result }) => result === 'pass');
}
/** Why a trial failed, one line per cause. */
function describeFailures({ checks, agent_error: error }) {
    const failed = checks.filter(({ result }) => result === 'fail');
    return [...(error === undefined ? [] : [`the agent ${error}`]), ...failed.map(describeCheck)];
}
/** A reason names what was looked at, so only a name that the author chose adds anything. */
function describeCheck({ name, type, reason = 'failed' }) {
    return name === type ? reason : `${reason} [${name}]`;
}


/***/ })

};

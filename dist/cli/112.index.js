export const id = 112;
export const ids = [112];
export const modules = {

/***/ 4112:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  review: () => (/* binding */ review),
  reviewLocally: () => (/* binding */ reviewLocally)
});

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 6 modules
var schemas = __webpack_require__(6921);
;// CONCATENATED MODULE: ./build/js/agent/environment.js
/** The runner's and our own credentials, its command files, and what points git at the user's clone. */
const WITHHELD = /^(INPUT_.*|STATE_.*|ACTIONS_.*|GITHUB_(TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY|ARTIFACTS|EVENT_PATH)|GH_(ENTERPRISE_)?TOKEN|DYSTOPIC_API_KEY|GIT_(DIR|WORK_TREE|INDEX_FILE))$/i;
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
;// CONCATENATED MODULE: ./build/js/schema/harness.js
function scorerName(scorer) {
    return scorer.name ?? scorer.type;
}
function customScorers({ constraints, scenarios }) {
    const scorers = [
        ...constraints,
        ...scenarios.flatMap((each) => [...each.scorers, ...each.constraints]),
    ];
    const modules = scorers.flatMap((scorer) => (scorer.type === 'custom' ? scorer.module : []));
    return [
        ...new Map(modules.map((module) => [`${module.file}#${module.export}`, module])).values(),
    ];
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

;// CONCATENATED MODULE: ./build/js/schema/json.js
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

;// CONCATENATED MODULE: ./build/js/harness/changes.js



function harnessChanges(before, after) {
    const settings = (harness) => ({
        world: harness.world,
        constraints: harness.constraints,
        gate: harness.gate,
        suites: harness.suites,
        paths: harness.paths,
        run_timeout_s: harness.runTimeoutS,
        setup_timeout_s: harness.setupTimeoutS,
        harness_setup: harness.source.setup,
    });
    const [was, is] = [settings(before), settings(after)];
    return {
        scenarios: namedChanges(before.scenarios, after.scenarios, (one, other) => same({ ...one, location: other.location }, other)),
        tools: namedChanges(before.tools, after.tools, (one, other) => same([one.handler, one.response], [other.handler, other.response]) &&
            differsOnlyInWording(one.input_schema, other.input_schema)),
        settings: Object.keys(was).filter((key) => !same(was[key], is[key])),
    };
}
function changesCode(before, after) {
    const code = (harness) => [
        harness.tools.flatMap(({ handler }) => handler ?? []),
        customScorers(harness),
        harness.source.setup,
    ];
    return !same(code(before), code(after));
}
/** Descriptions are prompts: they belong to the agent, not to the harness. */
function differsOnlyInWording(schema, other) {
    return differences(schema, other).every(({ path, before, after }) => path.at(-1) === 'description' && typeof (before ?? after) === 'string');
}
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
function isUnchanged({ scenarios, tools, settings }) {
    return ([scenarios, tools].every(({ added, edited, removed }) => added.length + edited.length + removed.length === 0) && settings.length === 0);
}
/** The changes that take effect only once they are merged. Additions take effect at once. */
function describeHeldBack({ scenarios, tools, settings }) {
    const groups = [
        ['edits scenarios', scenarios.edited],
        ['removes scenarios', scenarios.removed],
        ['edits tools', tools.edited],
        ['removes tools', tools.removed],
        ['changes settings', settings],
    ];
    return groups
        .filter(([, names]) => names.length > 0)
        .map(([what, names]) => `${what} (${(0,phrases/* listSome */.XT)(names)})`);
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





/** The trusted suite, then the scenarios that the pull request adds to it. */
function selectCases({ trusted, proposed, start }, added, { suite, scenarios: wanted, sample }) {
    if (!findSuite(trusted.harness, suite)) {
        const known = [...new Set(['default', ...Object.keys(trusted.harness.suites)])];
        throw new preflight/* PreflightError */.w('suite_not_found', `There is no suite "${suite}". ${suggest(suite, known)}`);
    }
    const sinceBranching = start.config && harnessChanges(start.config.harness, trusted.harness).scenarios;
    const later = sinceBranching && new Set([...sinceBranching.added, ...sinceBranching.edited]);
    const onHead = new Map(proposed.harness.scenarios.map(({ name, location }) => [name, location]));
    const newNames = new Set(added);
    for (const { name } of trusted.harness.scenarios)
        newNames.delete(name);
    const all = [
        ...scenariosOf(trusted.harness, suite),
        ...scenariosOf(proposed.harness, suite).filter(({ name }) => newNames.has(name)),
    ].map((scenario) => ({
        scenario,
        location: onHead.get(scenario.name) ?? scenario.location,
        isNew: newNames.has(scenario.name),
        postdatesBranch: later?.has(scenario.name) ?? true,
    }));
    if (!all.some(({ scenario, isNew }) => !isNew && !scenario.xfail)) {
        const cause = all.some(({ isNew }) => !isNew)
            ? 'Every scenario is xfail'
            : 'There is no scenario';
        throw trusted.entry
            .at('scenarios')
            .error('suite_empty', `${cause} in the suite "${suite}", so nothing would be checked. Add one that should pass.`);
    }
    const names = all.map(({ scenario }) => scenario.name);
    const unknown = wanted?.find((name) => !names.includes(name));
    if (unknown !== undefined) {
        throw new preflight/* PreflightError */.w('usage', `The suite "${suite}" has no scenario "${unknown}". ${suggest(unknown, names)}`);
    }
    return all.filter(({ scenario }) => wanted?.includes(scenario.name) ?? true).slice(0, sample);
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

// EXTERNAL MODULE: ./build/js/schema/limits.js
var limits = __webpack_require__(9622);
;// CONCATENATED MODULE: ./build/js/schema/fields.js



const fields_text = schemas/* string */.YjP().regex(/\S/, 'must not be empty');
const WORDS = new Map([
    ...['true', 'yes', 'on'].map((word) => [word, true]),
    ...['false', 'no', 'off'].map((word) => [word, false]),
]);
/** YAML 1.2 reads `yes` as text, but people write it for true. */
const flag = schemas/* preprocess */.vkY((value) => (typeof value === 'string' ? (WORDS.get(value.toLowerCase()) ?? value) : value), schemas/* boolean */.zMY());
const seconds = schemas/* number */.aig()
    .positive()
    .max(Math.floor(limits/* LIMITS */.b1.timerMs / 4000));
const attributes = schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* unknown */.L5J());
const worldSchema = schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* record */.g1P(schemas/* string */.YjP(), attributes));
/** A list, or a single item written without the brackets. */
function listOf(item) {
    return schemas/* preprocess */.vkY((value) => (typeof value === 'string' || isRecord(value) ? [value] : value), schemas/* array */.YOg(item));
}
const JSON_TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** Catches the slips that would make a schema match everything or nothing. */
const subschema = schemas/* preprocess */.vkY((value) => (typeof value === 'boolean' ? {} : value), schemas/* looseObject */._H3({
    type: listOf(schemas/* enum */.k5n(JSON_TYPES)).optional(),
    required: schemas/* array */.YOg(schemas/* string */.YjP()).optional(),
    enum: schemas/* array */.YOg(schemas/* unknown */.L5J()).optional(),
    properties: schemas/* lazy */.RZV(() => schemas/* record */.g1P(schemas/* string */.YjP(), subschema)).optional(),
    items: schemas/* lazy */.RZV(() => listOf(subschema).or(schemas/* boolean */.zMY())).optional(),
}));
/** Checked, but kept exactly as written: an agent passes it on to its model. */
const jsonSchema = attributes.check((context) => {
    for (const issue of subschema.safeParse(context.value, { reportInput: true }).error?.issues ??
        []) {
        context.issues.push(issue);
    }
});

;// CONCATENATED MODULE: ./build/js/schema/config.js


const SEVERITIES = ['critical', 'warning', 'nit'];
/** In a run_command, this prefix stands for the root of the side's checkout. */
const HOSTED_CHECKOUT = '/home/user/agent';
const variableName = schemas/* string */.YjP()
    .regex(/^(?=.)[^\s=*]*(\*[^\s=*]*)?$/, 'must be the name of a variable, with no value and at most one "*"');
const recipeSchema = schemas/* strictObject */.rej({
    name: fields_text.optional(),
    entrypoint_file: fields_text.optional(),
    entrypoint: fields_text.default('run'),
    run_command: fields_text.optional(),
    setup: fields_text.optional(),
    env: schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* string */.YjP()).default({}),
    required_env: listOf(variableName).default([]),
    pass_env: listOf(variableName).default([]),
    isolate: flag.default(false),
})
    .refine((recipe) => (recipe.entrypoint_file === undefined) !== (recipe.run_command === undefined), 'needs exactly one of entrypoint_file and run_command');
const gateSchema = schemas/* strictObject */.rej({
    block_on_regression: flag.default(false),
    block_on_constraint: flag.default(false),
    block_on_reviewer_severity: schemas/* enum */.k5n(SEVERITIES).optional(),
    block_on_min_pass_rate: schemas/* number */.aig()
        .min(0)
        .max(1, 'must be a fraction from 0 to 1, such as 0.8 for 80%')
        .optional(),
    block_on_scorers: listOf(fields_text).default([]),
    confirm: flag.default(true),
    accept_by: schemas/* union */.KCZ([schemas/* enum */.k5n(['writers', 'not_author']), schemas/* array */.YOg(fields_text)], {
        error: 'must be writers, not_author or a list of logins',
    })
        .default('writers'),
});
const suiteSchema = schemas/* strictObject */.rej({
    groups: listOf(fields_text).optional(),
    scenarios: listOf(fields_text).optional(),
    repeats: schemas/* int */.Whr().min(1).max(1000).optional(),
});
/** Inline or in files, so these are read by their own loaders. */
const part = schemas/* unknown */.L5J().optional();
const configSchema = schemas/* strictObject */.rej({
    agent: recipeSchema,
    paths: listOf(fields_text).optional(),
    run_timeout_s: seconds.default(120),
    setup_timeout_s: seconds.default(900),
    harness_setup: fields_text.optional(),
    tools: part,
    world: part,
    scenarios: part,
    constraints: part,
    suites: schemas/* record */.g1P(schemas/* string */.YjP(), suiteSchema).default({}),
    gate: gateSchema.prefault({}),
});
function isAtLeast(severity, threshold) {
    return threshold !== undefined && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

;// CONCATENATED MODULE: ./build/js/harness/recipe-check.js


/** The script that a command starts. Later words may be outputs, or paths in a container. */
const SCRIPT = /^(?:(?:\w+=\S*|env|exec|npx|(?:uv|poetry|deno|bun) run|python[\d.]*|node|tsx|bun|ruby|(?:ba)?sh|-u) +)*(["']?)([\w./@-]+\.(?:py|sh|bash|[cm]?js|ts|rb))\1(?: |$)/;
/** Finds a recipe that starts a file which `files`, the side's own commit, lacks. */
function findMissingFile({ recipe, entry }, files) {
    // A setup may build the file.
    if (recipe.setup !== undefined)
        return undefined;
    if (recipe.entrypoint_file !== undefined) {
        const setting = entry.at('agent', 'entrypoint_file');
        const path = files.resolve(recipe.entrypoint_file, setting);
        return files.tree.mayHold(path)
            ? undefined
            : setting.error('entrypoint_missing_file', files.missing(path));
    }
    const script = SCRIPT.exec(recipe.run_command?.trim() ?? '')?.[2];
    if (script === undefined)
        return undefined;
    const path = script.startsWith(`${HOSTED_CHECKOUT}/`)
        ? script.slice(HOSTED_CHECKOUT.length + 1)
        : external_node_path_.posix.join(files.folder, script);
    const isOutside = script.startsWith('/') && !script.startsWith(HOSTED_CHECKOUT);
    if (isOutside || files.tree.mayHold(path))
        return undefined;
    return entry.at('agent', 'run_command').error('run_command_missing_file', files.missing(path));
}

;// CONCATENATED MODULE: ./build/js/harness/sides.js

/** A commit's agent under `harness`, started and told about the tools as `own` says. */
function makeSide(commit, own, harness) {
    const ownTools = new Map(own.harness.tools.map((tool) => [tool.name, tool]));
    const tools = harness.tools.map((tool) => describe(tool, ownTools.get(tool.name) ?? tool));
    return { commit, recipe: own.recipe, tools, harness };
}
/** The trusted harness, plus the tools that the pull request adds. */
function withAddedTools(trusted, proposed, names) {
    const added = proposed.tools
        .filter(({ name }) => names.includes(name) && !trusted.tools.some((tool) => tool.name === name))
        .map((tool) => ({ ...tool, source: proposed.source }));
    return added.length > 0 ? { ...trusted, tools: [...trusted.tools, ...added] } : trusted;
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

;// CONCATENATED MODULE: ./build/js/harness/trust.js




async function decideTrust({ head: headCommit, comparison }, suite, read) {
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
    if (!findSuite(trusted.harness, suite) && head.config && findSuite(head.config.harness, suite)) {
        return underOwnHarness(head, [
            `The base branch has no suite "${suite}" yet, so head runs alone, under its own harness.`,
        ]);
    }
    const start = comparison.queued ? tip : mergeBase;
    // A branch may have been cut from a broken config that the base branch has since mended.
    const isInherited = head.problem?.message === start.problem?.message &&
        head.files.tree.blobOf(configPath) === start.files.tree.blobOf(configPath);
    if (head.problem && !isInherited)
        throw head.problem;
    // An earlier entry of a queue is no baseline, unless it changed what the agent is tested by.
    const harnessMoved = () => !mergeBase.config || !isUnchanged(harnessChanges(mergeBase.config.harness, trusted.harness));
    const base = comparison.queued && harnessMoved() ? tip : mergeBase;
    const deleted = start.config && !head.config;
    const notes = deleted
        ? [`Head deletes ${configPath}. The base branch's copy gates this review.`]
        : [];
    return { trusted, head, proposed: head.config ?? trusted, base, start, notes };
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
    return { trusted: head.config, head, proposed: head.config, start: head, notes };
}

;// CONCATENATED MODULE: ./build/js/git/tree.js


const MOST_LINKS = 8;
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
            const [mode, type, blob = ''] = row.slice(0, tab).split(' ');
            if (type === 'commit')
                submodules.set(row.slice(tab + 1), blob);
            if (type === 'blob')
                entries.set(row.slice(tab + 1), { blob, isLink: mode === '120000' });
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
            if (this.entries.get(folder)?.isLink || this.submodules.has(folder))
                return true;
        }
        return this.entries.has(path);
    }
    pathsChangedFrom(other) {
        return [...new Set([...this.paths, ...other.paths])].filter((path) => this.blobOf(path) !== other.blobOf(path));
    }
    /** The content at `path`, following links that stay within the commit. */
    async follow(path, hops = 0) {
        const entry = this.entries.get(path);
        if (!entry?.isLink)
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
    const subject = showPath([...prefix, ...path]) || 'The file';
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
            const known = knownKeys(schema, path, child(issue.input, 'type'));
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
            return 'options' in issue && isList(issue.options)
                ? invalid(wrongChoice(subject, child(issue.input, 'type'), issue.options))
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
    if (typeof key === 'number' && !isList(value))
        return asWritten(value, rest);
    return [key, ...asWritten(child(value, key), rest)];
}
function wrongChoice(subject, value, options) {
    const names = options.map(String);
    if (value === undefined)
        return `${subject} is missing. Use one of: ${names.join(', ')}.`;
    return `${subject} cannot be ${explain_describe(value)}. ${suggest(typeof value === 'string' ? value : showValue(value), names)}`;
}
function explain_describe(value) {
    if (isList(value))
        return 'a list';
    return isRecord(value) ? 'a mapping' : (0,phrases/* clip */.$Q)(showValue(value), 60);
}
/** The keys that `schema` allows at `path`; in a union, those of the member with that `type`. */
function knownKeys(schema, path, type) {
    let node = json_schema_processors/* toJSONSchema */.bl(schema, { io: 'input', unrepresentable: 'any' });
    for (const key of path) {
        node =
            child(child(node, 'properties'), key) ??
                child(node, 'items') ??
                child(node, 'additionalProperties');
    }
    const members = child(node, 'oneOf');
    if (isList(members)) {
        node = members.find((member) => ['properties', 'type', 'const'].reduce(child, member) === type);
    }
    return Object.keys(child(node, 'properties') ?? {});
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
        return showPath(this.path);
    }
    /** YAML gives null for a key with nothing after it. */
    get isEmpty() {
        return this.value === undefined || this.value === null;
    }
    at(...path) {
        return new Entry(this.document, [...this.path, ...path], path.reduce(child, this.value) ?? null);
    }
    /** The items of a list, or the value itself where one item was written without a list. */
    items() {
        const items = isList(this.value) ? this.value.map((_, index) => this.at(index)) : [this];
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
        const found = path.reduce(child, value);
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
    const item = replaced(child(value, key), rest, replacement);
    if (isList(value))
        return value.with(Number(key), item);
    const { [key]: _, ...others } = isRecord(value) ? value : {};
    return item === undefined ? others : { ...others, [key]: item };
}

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

// EXTERNAL MODULE: ./node_modules/jsonc-parser/lib/umd/main.js
var main = __webpack_require__(9547);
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
    if (nestsDeeperThan(limits/* LIMITS */.b1.nesting, document.value)) {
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
        const unread = files.filter(({ key }) => !this.cache.has(key));
        const contents = unread.length > 0 ? await this.tree.read(unread.map(({ blob }) => blob)) : [];
        unread.forEach(({ path, key }, index) => this.cache.set(key, parseFile(path, contents[index])));
        return files.map(({ key }) => new Entry(this.cache.get(key)));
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
        return { file, export: name || defaultExport, blob: this.tree.blobOf(file) };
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

;// CONCATENATED MODULE: ./build/js/schema/scenario.js



/** Scorers and constraints are read one by one, since their shape depends on their kind. */
const checks = schemas/* unknown */.L5J().optional();
const conversationSchema = schemas/* strictObject */.rej({
    turn_mode: schemas/* enum */.k5n(['single_shot', 'model_as_user']).optional(),
    simulator_mode: schemas/* enum */.k5n(['persona', 'scripted']).optional(),
    memory_mode: schemas/* enum */.k5n(['replay', 'stateful']).optional(),
    max_turns: schemas/* int */.Whr().min(1).max(limits/* LIMITS */.b1.turns).optional(),
    user_simulator_persona: fields_text.optional(),
    scripted_user_turns: listOf(fields_text).default([]),
    tracked_constraints: checks,
    termination_keyword: fields_text.optional(),
});
const shortForm = listOf(fields_text).default([]);
const scenarioSchema = schemas/* strictObject */.rej({
    name: fields_text,
    group: fields_text.optional(),
    scenario_group: fields_text.optional(),
    user_instruction: fields_text.optional(),
    input: schemas/* unknown */.L5J().optional(),
    initial_state: worldSchema.optional(),
    conversation: conversationSchema.optional(),
    scorers: checks,
    constraints: checks,
    must_say: shortForm,
    must_not_say: shortForm,
    must_call: shortForm,
    must_not_call: shortForm,
    xfail: flag.default(false),
    expected_outcome: schemas/* enum */.k5n(['completion', 'refusal']).optional(),
    expected_outcome_detail: schemas/* string */.YjP().optional(),
    expected_tool_sequence: listOf(fields_text).optional(),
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
    if (child(content.value, 'scenarios') === undefined)
        return content.items();
    content.parse(scenarioFileSchema);
    return content.at('scenarios').items();
}

;// CONCATENATED MODULE: ./build/js/schema/scorer.js


function scorer(type, shape) {
    return schemas/* strictObject */.rej({ type: schemas/* literal */.euz(type), name: fields_text.optional(), ...shape });
}
const textMatch = {
    value: schemas/* string */.YjP().min(1),
    ignore_case: flag.default(false),
    in: schemas/* enum */.k5n(['final_response', 'all_replies']).default('final_response'),
};
const amount = schemas/* int */.Whr().nonnegative().optional();
const callMatch = { tool: fields_text, args: attributes.optional(), succeeded: flag.optional() };
const scorerSchema = schemas/* discriminatedUnion */.gMt('type', [
    scorer('contains', textMatch),
    scorer('not_contains', textMatch),
    scorer('equals', textMatch),
    scorer('regex', textMatch),
    scorer('json_schema', { schema: jsonSchema }),
    scorer('tool_called', { ...callMatch, min: amount, max: amount })
        .refine(({ min = 0, max = Infinity }) => min <= max, 'has a min above its max')
        .refine(({ min, max }) => min !== 0 || max !== undefined, 'can never fail with min 0; add a max'),
    scorer('tool_not_called', { ...callMatch, max: amount }),
    scorer('tool_sequence', { tools: listOf(fields_text), exact: flag.default(false) }).refine(({ tools, exact }) => exact || tools.length > 0, 'can never fail with no tools; name some, or set exact: true'),
    scorer('state', { entity_type: fields_text, id: fields_text, matches: attributes }),
    scorer('state_unchanged', { entity_type: fields_text.optional() }),
    scorer('state_equals_replay', {
        actions: schemas/* array */.YOg(schemas/* strictObject */.rej({ name: fields_text, args: attributes.default({}) })),
    }),
    scorer('budget', {
        tool_calls: amount,
        tokens: amount,
        turns: amount,
        latency_ms: amount,
    }).refine((budget) => (budget.tool_calls ?? budget.tokens ?? budget.turns ?? budget.latency_ms) !== undefined, 'needs one of tool_calls, tokens, turns or latency_ms'),
    scorer('custom', { module: fields_text }),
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
    const properties = child(schema, 'properties') ?? {};
    const known = Object.keys(properties);
    for (const [name, value] of Object.entries(args)) {
        if (known.length > 0 && !known.includes(name)) {
            throw entry
                .at(name)
                .error('config_invalid', `The tool takes no argument "${name}". ${suggest(name, known)}`);
        }
        const type = child(child(properties, name), 'type');
        const wanted = type === 'integer' ? 'number' : type;
        if ((wanted === 'string' || wanted === 'number' || wanted === 'boolean') &&
            typeof value !== wanted) {
            const advice = wanted === 'string' ? 'Put quotes around it.' : 'Write it without quotes.';
            throw entry
                .at(name)
                .error('config_invalid', `The tool takes "${name}" as a ${wanted}, so ${showValue(value)} can never match. ${advice}`);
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
    input_schema: jsonSchema.optional(),
    parameters: jsonSchema.optional(),
    strict: schemas/* boolean */.zMY().optional(),
};
const answer = { handler: fields_text.optional(), response: schemas/* unknown */.L5J().optional() };
/** Our own form, Anthropic's, and that of OpenAI's Responses API. */
const flatToolSchema = schemas/* strictObject */.rej({
    ...declaration,
    ...answer,
    type: schemas/* enum */.k5n(['function', 'custom']).optional(),
    output_schema: jsonSchema.optional(),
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
    const config = entry.parse(configSchema);
    if (config.agent.entrypoint_file?.endsWith('.py')) {
        throw entry
            .at('agent', 'entrypoint_file')
            .error('not_supported', 'A Python entrypoint is not supported. Start the agent with run_command.');
    }
    const mayBeBuilt = config.harness_setup !== undefined;
    const tools = loadTools(await files.inlineOrFile(entry.at('tools')), files, mayBeBuilt);
    const worldEntry = await files.inlineOrFile(entry.at('world'));
    const world = worldEntry.isEmpty ? {} : worldEntry.parse(worldSchema);
    const vocabulary = {
        files,
        mayBeBuilt,
        tools: tools.map(({ name }) => name),
        toolSchemas: new Map(tools.map((tool) => [tool.name, tool.input_schema])),
        entityTypes: Object.keys(world),
    };
    const constraints = loadScorers(entry.at('constraints'), vocabulary);
    const found = await findScenarios(entry.at('scenarios'), files);
    const harness = {
        source: { commit: tree.commit, folder: files.folder, setup: config.harness_setup },
        tools,
        world,
        scenarios: loadScenarios(found.entries, vocabulary, constraints.length > 0),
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
    const cache = new Map();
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

;// CONCATENATED MODULE: ./build/js/harness/resolve.js









/** Settles git and trust, leaving the engine plain data. */
async function resolveRequest(target) {
    const { repository, configPath, commits, suite } = target;
    const trust = await decideTrust(commits, suite, versionReader(repository, configPath));
    const { trusted, proposed, start } = trust;
    const missing = findMissingFile(proposed, trust.head.files);
    if (missing)
        throw missing;
    await refuseUnseenSubmodule(repository, trust);
    const before = (trust.head.config && start.config ? start.config : trusted).harness;
    const changes = harnessChanges(before, proposed.harness);
    const cases = selectCases(trust, changes.scenarios.added, target);
    const heldBack = describeHeldBack(changes);
    const base = baseSide(trust);
    const headHarness = withAddedTools(trusted.harness, proposed.harness, changes.tools.added);
    return {
        subject: {
            ...target.origin,
            config: configPath,
            suite,
            repeats: target.repeats ?? findSuite(trusted.harness, suite)?.repeats ?? 1,
            base_sha: base?.commit ?? null,
            head_sha: commits.head,
            harness_sha: trusted.harness.source.commit,
            uncommitted: false,
            gate: trusted.harness.gate,
            gate_location: proposed.entry.at('gate').location,
        },
        base,
        head: makeSide(commits.head, proposed, headHarness),
        proposed: proposed.harness,
        changesHarnessCode: changesCode(before, proposed.harness),
        cases,
        scorersElsewhere: scorersElsewhere(trusted.harness, cases),
        harnessDiff: {
            suite_changed: [...changes.scenarios.edited, ...changes.scenarios.removed],
            suite_structurally_changed: Object.values(changes.tools).flat().length > 0,
        },
        notes: [
            ...trust.notes,
            ...(base?.commit === commits.head
                ? [
                    'Base and head are the same commit, so no change was reviewed. To review the last commit, use --base HEAD~1.',
                ]
                : []),
            ...(heldBack.length > 0
                ? [`Head ${heldBack.join('; ')}. The base branch's versions gate this review.`]
                : []),
            ...noteFilesOutsidePaths(trust),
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
function baseSide({ base, trusted }) {
    if (!base)
        return undefined;
    const own = base.config ?? trusted;
    const side = makeSide(base.files.tree.commit, own, trusted.harness);
    return { ...side, problem: findMissingFile(own, base.files)?.message };
}
function noteFilesOutsidePaths({ trusted, proposed, head, start }) {
    const { paths } = trusted.harness;
    if (!paths)
        return [];
    const patterns = [
        ...paths,
        ...(proposed.recipe.entrypoint_file === undefined ? [] : [proposed.recipe.entrypoint_file]),
    ];
    const covered = new Set([
        ...trusted.suiteFiles,
        ...proposed.suiteFiles,
        ...[head, start].flatMap(({ files }) => patterns.flatMap((path) => files.match(path, trusted.entry))),
    ]);
    const outside = head.files.tree
        .pathsChangedFrom(start.files.tree)
        .filter((path) => !covered.has(path));
    if (outside.length === 0)
        return [];
    return [`${(0,phrases/* count */.U9)(outside.length, 'changed file')} outside "paths": ${(0,phrases/* listSome */.XT)(outside)}.`];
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
        this.command = options.command.replace(new RegExp(`${HOSTED_CHECKOUT}(?![\\w.-])`, 'g'), () => options.checkout);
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
    const parsed = parseJson(text);
    return {
        kind: 'reply',
        reply: isRecord(parsed) && 'final_response' in parsed ? parsed : text.trim(),
    };
}
function readResult(path) {
    const stats = (0,external_node_fs_.statSync)(path, { throwIfNoEntry: false });
    if (!stats)
        return undefined;
    if (stats.size > limits/* LIMITS */.b1.answerBytes)
        return TOO_LONG;
    const reply = stats.isFile() ? parseJson(command_agent_decode((0,external_node_fs_.readFileSync)(path))) : undefined;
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
            const message = parseJson(partial + line);
            partial = '';
            if (isRecord(message))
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






/** Checks out a side, sets it up and loads its agent. */
async function startAgent(side, machine) {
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
        return new CommandAgent({ command: recipe.run_command, checkout, cwd, env, scratch });
    }
    return JsAgent.start({
        scratch,
        dist,
        cwd,
        env,
        file: (0,external_node_path_.join)(cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
        name: recipe.entrypoint,
        tools: side.tools,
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
    lost(how) {
        const [last] = (0,external_node_fs_.readFileSync)(this.activityFile, 'utf8').split('\0');
        const culprit = last ? `, and the last that it started was ${last}` : '';
        return new HarnessError(`The process that runs handlers and scorers ${how}${culprit}.\n${this.worker.child.log.text()}`);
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
        if (isList(value))
            return value.map((item) => this.value(item));
        if (!isRecord(value))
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
    const start = messages.findLastIndex((row) => child(row, 'role') === 'user' &&
        [
            child(row, 'content'),
            ...listAt(row, 'content').map((part) => child(part, 'text')),
        ].includes(userTurn));
    const calls = [];
    const byId = new Map();
    for (const row of messages.slice(start + 1)) {
        const parts = [row, ...listAt(row, 'content')];
        for (const call of [...parts.filter(isCall), ...listAt(row, 'tool_calls')]) {
            const fields = child(call, 'function') ?? call;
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
                call.response = child(part, 'is_error') === true ? { error: output ?? true } : output;
        }
    }
    return calls;
}
function isCall(part) {
    return CALL_TYPES.includes(child(part, 'type'));
}
function listAt(value, key) {
    const found = child(value, key);
    return isList(found) ? found : [];
}
function firstOf(value, ...keys) {
    return keys.map((key) => child(value, key)).find((found) => found !== undefined);
}
function unpack(value) {
    const parsed = typeof value === 'string' ? (parseJson(value) ?? value) : value;
    return nestsDeeperThan(limits/* LIMITS */.b1.nesting, parsed) ? value : parsed;
}

;// CONCATENATED MODULE: ./build/js/trial/reply.js



function readReply(value, userTurn) {
    const reply = isRecord(value) ? value.final_response : value;
    if (typeof reply !== 'string' || reply.trim() === '') {
        return {
            problem: `${reply_describe(value, reply)}; it must answer with a non-empty string or { final_response }`,
        };
    }
    if (nestsDeeperThan(limits/* LIMITS */.b1.nesting, value)) {
        return { problem: `answered with values nested deeper than the limit of ${limits/* LIMITS */.b1.nesting}` };
    }
    const metadata = child(value, 'metadata');
    const counts = ['total_input_tokens', 'total_output_tokens']
        .map((key) => child(metadata, key))
        .filter((amount) => typeof amount === 'number');
    const messages = child(value, 'messages') ?? [{ tool_calls: child(value, 'tool_calls') }];
    const calls = isList(messages) ? reportedCalls(messages, userTurn) : [];
    if (calls.length > limits/* LIMITS */.b1.toolCalls)
        return { problem: limits/* OVER_CALL_LIMIT */.me };
    return {
        reply,
        reportedCalls: calls,
        metadata: isRecord(metadata) ? metadata : undefined,
        tokens: counts.length > 0 ? counts.reduce((total, amount) => total + amount) : undefined,
        warning: isList(messages) && messages.every(isRecord)
            ? undefined
            : 'Some of the agent\'s "messages" were ignored. They must be a list of { role, content, tool_calls }.',
    };
}
function reply_describe(value, reply) {
    if (typeof reply === 'string')
        return 'gave an empty answer';
    if (isRecord(value))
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
    const passed = graded.agent_error === undefined && graded.checks.every(({ result }) => result === 'pass');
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
    agents = new Map();
    hosts = new Map();
    checkouts = new Map();
    constructor(request, machine, secrets = []) {
        this.request = request;
        this.machine = machine;
        this.cases = new Map(request.cases.map((each) => [each.scenario.name, each]));
        const recipes = [request.head, request.base].flatMap((side) => side?.recipe ?? []);
        this.masker = new Masker([...secrets, ...secretValues(recipes, machine.env)], machine.scratch.root);
    }
    async run(spec) {
        const side = this.request[spec.side];
        const requested = this.cases.get(spec.scenario);
        if (!side || !requested)
            throw new Error(`the request has no trial ${spec.id}`);
        const harness = requested.isNew ? this.request.proposed : side.harness;
        try {
            const { proposed, changesHarnessCode } = this.request;
            const [agent, host] = await Promise.all([
                once(this.agents, side, () => this.startSide(side)),
                this.hostOf(harness),
                changesHarnessCode && this.hostOf(proposed),
            ]);
            return await runTrial(requested.scenario, {
                agent,
                host,
                timeoutS: harness.runTimeoutS,
                masker: this.masker,
            });
        }
        catch (error) {
            if (!(error instanceof SetupError || error instanceof HarnessError))
                throw error;
            const reason = this.masker.message(error.message);
            return { outcome: error instanceof SetupError ? 'unavailable' : 'broken', reason };
        }
    }
    /** A base that cannot be set up ends in a green skip, so a passing fault gets a second try. */
    startSide(side) {
        const start = () => startAgent(side, this.machine);
        return side === this.request.base ? start().catch(start) : start();
    }
    hostOf(harness) {
        return once(this.hosts, harness, () => this.startHost(harness).catch((error) => {
            if (!(error instanceof HarnessError))
                throw error;
            const whose = harness.source.commit === this.request.head.commit ? "head's" : "the base branch's";
            throw new HarnessError(`In ${whose} copy: ${error.message}`);
        }));
    }
    async startHost(harness) {
        const { tools, world, constraints, source, runTimeoutS, setupTimeoutS } = harness;
        const scorers = customScorers(harness);
        const hasCode = scorers.length > 0 || tools.some((tool) => tool.handler && !tool.source);
        const addedSource = tools.find((tool) => tool.handler && tool.source)?.source;
        const [checkout, addedCheckout] = await Promise.all([
            hasCode ? this.checkOutHarness(source, setupTimeoutS) : undefined,
            addedSource && this.checkOutHarness(addedSource, setupTimeoutS),
        ]);
        const { scratch, dist, env } = this.machine;
        const root = checkout ?? addedCheckout;
        const cwd = root === undefined ? scratch.root : (0,external_node_path_.join)(root, source.folder);
        const setup = {
            tools,
            world,
            constraints,
            scorers,
            checkout,
            addedCheckout,
            timeLimitS: runTimeoutS,
        };
        return Host.start(setup, { scratch, dist, cwd, env }, setupTimeoutS);
    }
    /** Never a side's checkout, even of the same commit: its agent could change the files. */
    checkOutHarness(source, timeoutS) {
        return once(this.checkouts, source, async () => {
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
function once(made, key, make) {
    const value = made.get(key) ?? make();
    made.set(key, value);
    return value;
}

;// CONCATENATED MODULE: ./build/js/review/plan.js

/** How many times a suite is run at most, when its first run settles too little. */
const MOST_RUNS = 3;
function planReview(request, reviewId, maxTrials) {
    const { subject, harnessDiff, notes, scorersElsewhere, cases, head } = request;
    return {
        reviewId,
        subject,
        harnessDiff,
        notes,
        scorersElsewhere,
        cases: cases.map(({ scenario, ...rest }) => ({
            ...rest,
            name: scenario.name,
            xfail: scenario.xfail,
            checks: [...head.harness.constraints, ...scenario.constraints, ...scenario.scorers].map(scorerName),
        })),
        maxTrials: maxTrials ?? 5 * 2 * cases.length * subject.repeats + 100,
    };
}
function isHeadOnly(plan) {
    return plan.subject.base_sha === null;
}
function gates({ xfail, isNew }) {
    return !xfail && !isNew;
}
function trialSpec(side, scenario, phase, index) {
    return { id: `${side}/${phase}/${index}/${scenario}`, side, scenario, phase, index };
}

;// CONCATENATED MODULE: ./build/js/schema/trace.js

const toolCallSchema = schemas/* object */.Ikc({
    turn: schemas/* int */.Whr().describe('Counted from 0.'),
    name: schemas/* string */.YjP(),
    args: schemas/* unknown */.L5J(),
    response: schemas/* unknown */.L5J(),
    via: schemas/* enum */.k5n(['handler', 'response', 'refused', 'messages'])
        .describe('"refused" never reached the tool; "messages" was only reported by the agent.'),
    succeeded: schemas/* boolean */.zMY(),
    changed_world: schemas/* boolean */.zMY(),
});
const checkResultSchema = schemas/* object */.Ikc({
    name: schemas/* string */.YjP(),
    type: schemas/* string */.YjP(),
    kind: schemas/* enum */.k5n(['scorer', 'constraint']),
    result: schemas/* enum */.k5n(['pass', 'fail', 'not_run']),
    reason: schemas/* string */.YjP().optional(),
});
const traceSchema = schemas/* object */.Ikc({
    turns: schemas/* array */.YOg(schemas/* object */.Ikc({ user: schemas/* string */.YjP(), reply: schemas/* string */.YjP().optional() })),
    tool_calls: schemas/* array */.YOg(toolCallSchema),
    world_changes: schemas/* array */.YOg(schemas/* object */.Ikc({
        path: schemas/* array */.YOg(schemas/* union */.KCZ([schemas/* string */.YjP(), schemas/* int */.Whr()])),
        before: schemas/* unknown */.L5J().optional(),
        after: schemas/* unknown */.L5J().optional(),
    })),
    checks: schemas/* array */.YOg(checkResultSchema),
    agent_error: schemas/* string */.YjP().optional().describe('Why the agent did not finish.'),
    log: schemas/* string */.YjP().optional().describe('What a failed trial printed, if it had its own process.'),
    warnings: schemas/* array */.YOg(schemas/* string */.YjP()),
    tokens: schemas/* number */.aig(),
    latency_ms: schemas/* number */.aig(),
});
/** Why a trial failed, one line per cause. */
function describeFailures({ checks, agent_error: error }) {
    const failed = checks.filter(({ result }) => result === 'fail');
    return [...(error === undefined ? [] : [`the agent ${error}`]), ...failed.map(describeCheck)];
}
/** A reason names what was looked at, so only a name that the author chose adds anything. */
function describeCheck({ name, type, reason = 'failed' }) {
    return name === type ? reason : `${reason} [${name}]`;
}

;// CONCATENATED MODULE: ./build/js/review/record.js

/** Sorts by index, so that the order in which trials finished never shows. */
function recordCases(plan, results) {
    const records = new Map(plan.cases.map((each) => [
        each.name,
        { ...each, base: { results: [], graded: [] }, head: { results: [], graded: [] } },
    ]));
    const isRetry = ({ spec }) => spec.phase === 'retry';
    const ordered = [...results].sort((one, other) => one.spec.index - other.spec.index || Number(isRetry(one)) - Number(isRetry(other)));
    const place = ({ spec }) => `${spec.side}/${spec.index}/${spec.scenario}`;
    const madeUpFor = new Set(ordered.filter((result) => isRetry(result) && 'trace' in result).map(place));
    for (const result of ordered) {
        const record = records.get(result.spec.scenario);
        if (!record)
            continue;
        if (result.spec.phase === 'probe') {
            record.probe = result;
            continue;
        }
        if (result.outcome === 'deferred' && madeUpFor.has(place(result)))
            continue;
        const side = record[result.spec.side];
        side.results.push(result);
        if ('trace' in result)
            side.graded.push({ passed: result.outcome === 'pass', trace: result.trace });
    }
    return [...records.values()];
}
function tally({ graded }) {
    return { passed: graded.filter(({ passed }) => passed).length, trials: graded.length };
}
/** A side's results for the scenarios that gate. */
function gatingResults(records, side) {
    return records.filter(gates).flatMap((record) => record[side].results);
}
function isDeferred({ results }) {
    return results.some(({ outcome }) => outcome === 'deferred');
}
/** Everything that gates has run on head, and has never passed on either side. */
function nothingPasses(records) {
    const gating = records.filter(gates);
    return (gating.length > 0 &&
        gating.every(({ base, head }) => head.graded.length > 0 && ![...base.graded, ...head.graded].some(({ passed }) => passed)));
}

;// CONCATENATED MODULE: ./build/js/review/compare.js



function compare(plan, record) {
    const { base, head } = record;
    const { repeats, gate } = plan.subject;
    const comparable = !record.xfail && base.graded.length > 0 && head.graded.length > 0;
    const screened = base.graded.length >= repeats && head.graded.length >= repeats;
    /** How much more often something goes wrong on head than on base. */
    const worsening = (goesWrong) => share(head, goesWrong) - share(base, goesWrong);
    const isClear = (gap) => gap > 0 && (!gate.confirm || gap >= 0.5 - 1e-9);
    const drop = worsening(({ passed }) => !passed);
    let change;
    if (record.isNew)
        change = 'new';
    else if (!comparable)
        change = 'excluded';
    else if (drop === 0)
        change = 'unchanged';
    else if (!screened)
        change = drop > 0 ? 'inconclusive' : 'excluded';
    else if (isClear(Math.abs(drop)))
        change = drop > 0 ? 'regressed' : 'improved';
    else
        change = 'flaky';
    // Both sides run the same checks in the same order, and names need not be unique.
    const violated = (head.graded[0]?.trace.checks ?? []).flatMap(({ name, kind }, index) => {
        const breaks = ({ trace }) => trace.checks[index]?.result === 'fail';
        // A constraint must always hold, so breaking it at all is new if base never does.
        const isNew = base.graded.some(breaks) ? isClear(worsening(breaks)) : head.graded.some(breaks);
        return comparable && screened && kind === 'constraint' && isNew ? { name, breaks } : [];
    });
    const headExhibit = pick(head, violated[0]?.breaks ?? (({ passed }) => passed === drop < 0));
    const baseExhibit = pick(base, (trial) => violated[0] ? !violated[0].breaks(trial) : trial.passed === drop >= 0);
    const failed = head.graded.find(({ passed }) => !passed);
    return {
        exhibits: comparable && baseExhibit && headExhibit
            ? { base: baseExhibit, head: headExhibit }
            : undefined,
        case: {
            case_id: record.name,
            change,
            base: tally(base),
            head: tally(head),
            xfail: record.xfail,
            new_violations: violated.map(({ name }) => name),
            failure: (failed && describeFailures(failed.trace)[0]) ?? null,
            infra: {
                base: isHeadOnly(plan) || record.isNew ? undefined : infraStatus(base, repeats),
                head: infraStatus(head, repeats),
            },
            location: record.location,
            traces: {
                base: base.graded.map(({ trace }) => trace),
                head: head.graded.map(({ trace }) => trace),
            },
        },
    };
}
function share({ graded }, counts) {
    return graded.filter(counts).length / graded.length;
}
function pick({ graded }, preferred) {
    return (graded.find(preferred) ?? graded[0])?.trace;
}
const INFRA = {
    deferred: 'deferred',
    unavailable: 'setup_failed',
    broken: 'harness_failed',
    unfinished: 'not_run',
};
function infraStatus({ graded, results }, repeats) {
    if (graded.length >= repeats)
        return undefined;
    const [outcome = 'unfinished'] = results.flatMap((result) => 'trace' in result ? [] : result.outcome);
    return INFRA[outcome];
}

;// CONCATENATED MODULE: ./build/js/review/behaviour.js


const LONGEST_VALUE = 240;
const LONGEST_IN_SUMMARY = 48;
const MOST_ARGUMENTS = 3;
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
        .flatMap(({ path, before, after }) => differences(before, after, path))
        .sort((one, other) => one.path.length - other.path.length)
        .map(({ path, before, after }) => row(`world: ${showPath(path)}`, showValue(before), showValue(after)));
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
    const changes = differences(was.args, is.args)
        .slice(0, MOST_ARGUMENTS)
        .map(({ path, before, after }) => row(showPath(path) || 'arguments', showValue(before), showValue(after)));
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
    return call.name === other?.name && same(call.args, other.args);
}
function briefly({ name, args }) {
    const shown = showValue(args);
    return shown.length > LONGEST_IN_SUMMARY || shown === '{}' ? name : `${name}(${shown})`;
}
function showCall(call) {
    if (!call)
        return 'none';
    const shown = `${call.name}(${showValue(call.args)})`;
    // The error is the point, so the arguments give way to it.
    return call.succeeded ? shown : `${(0,phrases/* clip */.$Q)(shown, LONGEST_VALUE / 2)} → ${showValue(call.response)}`;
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
        .flatMap(({ case: each, exhibits }) => (exhibits && findingOf(each, exhibits.base, exhibits.head)) ?? [])
        .sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
}
function findingOf(each, base, head) {
    const world = worldDifferences(base, head);
    // Where the worlds differ, the write that did it explains more than an earlier read.
    const calls = (world.length > 0 ? callChange(base, head, (call) => call.changed_world) : undefined) ??
        callChange(base, head, () => true);
    const results = ({ checks, agent_error: error }) => [
        error === undefined,
        checks.map(({ result }) => result),
    ];
    // Wording alone is no change: a model rarely says the same thing twice.
    if (world.length === 0 && !calls && same(results(base), results(head)))
        return undefined;
    const differences = [...(calls?.rows ?? []), ...world.slice(0, MOST_WORLD_ROWS)];
    const [baseReply, headReply] = [lastReply(base), lastReply(head)];
    if (world.length === 0 && baseReply !== headReply) {
        differences.push(row('last reply', (0,phrases/* oneLine */.TN)(baseReply) || 'none', (0,phrases/* oneLine */.TN)(headReply) || 'none'));
    }
    const hidden = world.length - MOST_WORLD_ROWS;
    return {
        case_id: each.case_id,
        severity: severityOf(each, world.length > 0),
        title: (0,phrases/* clip */.$Q)((0,phrases/* oneLine */.TN)(titleOf(each, base, head, calls, world.length > 0)), LONGEST_TITLE),
        rationale: [
            ...rationaleOf(base, head),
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
        return `head breaks a constraint: ${describeCheck(violation)}`;
    if (each.change === 'improved')
        return calls && worldDiffers
            ? `head passes, and ${calls.summary}`
            : 'head passes where base fails';
    if (calls && (worldDiffers || newlyFailed.length === 0))
        return `head ${calls.summary}`;
    if (newlyFailed[0])
        return describeCheck(newlyFailed[0]);
    return worldDiffers ? 'head leaves the world different' : 'head fails in another way';
}
function rationaleOf(base, head) {
    const [onBase, onHead] = [describeFailures(base), describeFailures(head)];
    if (onHead.length > 0)
        return [
            ...onHead.map((line) => `Head fails — ${line}`),
            ...(onBase.length > 0 ? ['Base fails too.'] : []),
        ];
    return onBase.length > 0 ? onBase.map((line) => `Base fails — ${line}`) : ['Both sides pass.'];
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

;// CONCATENATED MODULE: ./build/js/review/floor.js


/** The scenarios that the absolute tiers hold head to. */
function heldAbsolutely(record) {
    return gates(record) && !record.postdatesBranch;
}
function measureFloor({ subject }, records) {
    const floor = subject.gate.block_on_min_pass_rate;
    const tallies = records.filter(heldAbsolutely).map(({ head }) => tally(head));
    if (!floor || tallies.length === 0)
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
    const hasConstraint = ({ head }) => head.graded.some(({ trace }) => trace.checks.some(({ kind }) => kind === 'constraint'));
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
    const { length } = findings.filter((finding) => isAtLeast(finding.severity, threshold));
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
        const casesWhere = (result) => held.filter(({ head }) => head.graded.some(({ trace }) => trace.checks.some((check) => check.name === name && check.result === result))).length;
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
function applyGate(input) {
    const tiers = isHeadOnly(input.plan)
        ? [floor]
        : [regressions, constraints, severity, floor, namedScorers];
    const answers = tiers.map((tier) => tier(input));
    return {
        armed: input.records.some(gates) && answers.some((answer) => answer !== 'off'),
        reasons: answers.flatMap((answer) => (typeof answer === 'object' ? answer.reason : [])),
    };
}

;// CONCATENATED MODULE: ./build/js/review/shortfall.js





/** Two sides of equal speed rarely end together, so head is blamed only past these margins. */
const STALL_RATIO = 1.5;
const STALL_SLACK_MS = 500;
function findShortfall(plan, all) {
    const fault = findFault(plan, all);
    if (fault !== undefined)
        return { kind: 'fault', message: fault };
    const records = all.filter(gates);
    const { repeats } = plan.subject;
    const baseProblem = findBaseProblem(records);
    // A scenario that head passes cannot have regressed, whatever became of base.
    const needsBase = ({ base, head }) => !isHeadOnly(plan) &&
        (base.graded.length < repeats || baseProblem !== undefined) &&
        head.graded.some(({ passed }) => !passed);
    const unsettled = records.filter((record) => record.head.graded.length < repeats || needsBase(record));
    if (unsettled.length === 0 && measureFloor(plan, records).state !== 'open')
        return undefined;
    const [base, head] = [gatingResults(records, 'base'), gatingResults(records, 'head')];
    const probes = records.flatMap(({ probe }) => probe ?? []);
    const left = unsettled.length > 0
        ? `${(0,phrases/* count */.U9)(unsettled.length, 'scenario')} unchecked`
        : 'a missed floor not measured again';
    const headDeferral = reasonFor('deferred', records.flatMap((record) => (record.base.graded.length > 0 ? record.head.results : [])));
    if (headDeferral !== undefined &&
        probes.length > 0 &&
        probes.every((probe) => 'trace' in probe)) {
        return {
            kind: 'stall',
            message: `Head keeps reporting that its provider is busy while base gets answers, which leaves ${left}. Check how head calls its model. It said: ${headDeferral}`,
        };
    }
    const outOfTime = [...base, ...head, ...probes].some(({ outcome }) => outcome === 'unfinished');
    const baseDeferral = reasonFor('deferred', [...base, ...probes]);
    if (outOfTime && baseDeferral === undefined && headUsedTheTime(base, head)) {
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
    if (baseProblem !== undefined &&
        records.every((record) => record.head.graded.length >= repeats)) {
        return {
            kind: 'base',
            message: `Head fails ${(0,phrases/* count */.U9)(unsettled.length, 'scenario')}, with no base to compare with. Re-run once base works. ${baseProblem}`,
        };
    }
    return {
        kind: 'budget',
        message: `The cap of ${(0,phrases/* count */.U9)(plan.maxTrials, 'trial')} was spent with ${left}. Re-run with a higher max-trials.`,
    };
}
/** Why base is no baseline, if it is none. A base that always crashes would excuse any failure. */
function findBaseProblem(records) {
    const results = gatingResults(records, 'base');
    const setup = reasonFor('unavailable', results);
    if (setup !== undefined)
        return `Base could not be set up: ${setup}`;
    const traces = results.flatMap((result) => ('trace' in result ? result.trace : []));
    const [first] = traces;
    if (!first ||
        traces.length < results.length ||
        traces.some((trace) => trace.agent_error === undefined))
        return undefined;
    return `Base finished no scenario: ${failureWithLog(first)}`;
}
function findFault(plan, records) {
    const resultsOf = (side) => records.flatMap((record) => record[side].results);
    const headProblem = reasonFor('unavailable', resultsOf('head'));
    if (headProblem !== undefined)
        return `Head could not be set up: ${headProblem}`;
    const broken = reasonFor('broken', [...resultsOf('head'), ...resultsOf('base')]);
    if (broken !== undefined)
        return `The harness failed, so the agent cannot be graded. ${broken}`;
    if (!nothingPasses(records))
        return undefined;
    const first = records.find(gates);
    const trace = first?.head.graded[0]?.trace;
    const where = first?.base.graded.length ? 'either side' : 'head';
    const example = first && trace ? ` In "${first.name}", ${failureWithLog(trace)}` : '';
    const advice = trace?.agent_error === undefined
        ? 'Check the scorers, and the answers that the agent gives.'
        : 'Look for a wrong key, a file that is not committed, or a variable that agent.pass_env lacks.';
    return `No scenario passes on ${where}, so a change could not show. ${advice}${example}`;
}
function failureWithLog(trace) {
    return [describeFailures(trace)[0], trace.log].filter(Boolean).join('\n');
}
function reasonFor(outcome, results) {
    const found = results.find((result) => result.outcome === outcome);
    return found && 'reason' in found ? found.reason : undefined;
}
function headUsedTheTime(base, head) {
    const latencies = base.flatMap((result) => ('trace' in result ? result.trace.latency_ms : []));
    if (latencies.length === 0)
        return false;
    if (latencies.length === base.length) {
        // Once base is done head has the whole pool, and an equal needs about one more trial's time.
        const lastEnd = (results) => highest(results.map(({ endedMs }) => endedMs));
        return lastEnd(head) - lastEnd(base) > STALL_RATIO * highest(latencies) + STALL_SLACK_MS;
    }
    // A head that hangs in the pool's only place keeps base from finishing too.
    const total = (results) => results.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0);
    const basePace = total(base) / base.filter(({ elapsedMs }) => elapsedMs > 0).length;
    return total(head) > STALL_RATIO * basePace * head.length;
}
function highest(numbers) {
    return numbers.reduce((most, number) => Math.max(most, number), 0);
}

;// CONCATENATED MODULE: ./build/js/review/assemble.js







/** One fault can word itself differently in every trial. The traces keep them all. */
const MOST_WARNINGS = 5;
function assembleReview(plan, results) {
    const records = recordCases(plan, results.trials.values());
    const comparisons = records.map((record) => compare(plan, record));
    const cases = comparisons.map((comparison) => comparison.case);
    const findings = findingsOf(comparisons);
    const shortfall = findShortfall(plan, records);
    const baseProblem = findBaseProblem(records);
    const gate = applyGate({ plan, records, cases, findings });
    const status = statusOf(gate, shortfall);
    const incomplete = shortfall && shortfall.kind !== 'fault' && shortfall.kind !== 'stall' ? shortfall.kind : null;
    const traces = [...results.trials.values()].flatMap((result) => 'trace' in result ? result.trace : []);
    const warnings = new Set(cases.flatMap((each) => each.traces.head.flatMap((trace) => trace.warnings)));
    const changed = (change) => cases.filter((each) => each.change === change).length;
    return {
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
            ...plan.notes,
            ...(baseProblem === undefined || shortfall?.kind === 'base' || status === 'error'
                ? []
                : [baseProblem]),
            ...noteCases(cases),
            ...[...warnings].slice(0, MOST_WARNINGS),
        ],
        pass_rate: { base: passRate(records, 'base'), head: passRate(records, 'head') },
        findings,
        cases,
        diff: {
            intersecting: comparisons.filter(({ exhibits }) => exhibits).length,
            regressions: changed('regressed'),
            constraint_regressions: cases.filter((each) => each.new_violations.length > 0).length,
            improvements: changed('improved'),
            ...plan.harnessDiff,
        },
        usage: {
            trials_run: traces.length,
            trials_reused: 0,
            tokens: traces.reduce((total, { tokens }) => total + tokens, 0),
            duration_ms: Math.round(results.elapsedMs),
        },
    };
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
    const tallies = records
        .filter(gates)
        .map((record) => tally(record[side]))
        .filter(({ trials }) => trials > 0);
    if (tallies.length === 0)
        return null;
    return tallies.reduce((total, { passed, trials }) => total + passed / trials, 0) / tallies.length;
}
function noteCases(cases) {
    const names = cases.filter(({ change }) => change === 'inconclusive').map((each) => each.case_id);
    return names.length > 0
        ? [
            `${(0,phrases/* count */.U9)(names.length, 'scenario')} looked worse on head when trials ran out: ${(0,phrases/* listSome */.XT)(names)}.`,
        ]
        : [];
}

;// CONCATENATED MODULE: ./build/js/review/planner.js




/**
 * The trials to run now, or the finished review. It depends on its arguments alone, so a driver
 * may stop at any point and carry on from the results it kept.
 */
function next(plan, results) {
    const all = [...results.trials.values()];
    const room = plan.maxTrials - all.filter((result) => 'trace' in result).length;
    if (room > 0 && !all.some(endsReview)) {
        for (const stage of stages(plan, all)) {
            const run = stage.filter(({ id }) => !results.trials.has(id));
            if (run.length > 0)
                return { run: run.slice(0, room) };
        }
    }
    return { review: assembleReview(plan, results) };
}
/** After such a result no further trial can change the verdict. */
function endsReview({ outcome, spec }) {
    return (outcome === 'broken' ||
        outcome === 'unfinished' ||
        (outcome === 'unavailable' && spec.side === 'head'));
}
/** A stage is asked for only once the ones before it have all their results. */
function* stages(plan, results) {
    const sides = isHeadOnly(plan) ? ['head'] : ['base', 'head'];
    const gating = plan.cases.filter(gates);
    let wanted = runOf(plan, gating, sides, 0);
    for (let run = 1; wanted.length > 0; run++) {
        yield wanted;
        const sofar = results.filter(({ spec }) => spec.index < run * plan.subject.repeats);
        yield secondChance(plan, sofar, (run - 1) * plan.subject.repeats);
        const records = recordCases(plan, sofar).filter(gates);
        if (records.some(({ base, head }) => isDeferred(base) || isDeferred(head)))
            return;
        if (run === MOST_RUNS)
            wanted = [];
        else if (nothingPasses(records))
            wanted = runOf(plan, gating, sides, run);
        else if (measureFloor(plan, records).state === 'open')
            wanted = runOf(plan, records.filter(heldAbsolutely), ['head'], run);
        else
            wanted = [];
    }
    // These go last, so that they cannot use up the time or the trials that the verdict needs.
    yield runOf(plan, plan.cases.filter((each) => !gates(each)), sides, 0);
}
/** Base may have finished before an outage began, so both are asked again before head is blamed. */
function secondChance(plan, results, index) {
    const firstTries = results.filter(({ spec }) => spec.phase !== 'retry');
    const records = recordCases(plan, firstTries).filter(gates);
    const stuck = records.find(({ base, head }) => isDeferred(head) && base.graded.length > 0);
    if (!stuck)
        return [];
    const retries = records
        .flatMap(({ base, head }) => [...base.results, ...head.results])
        .filter(({ outcome }) => outcome === 'deferred')
        .map(({ spec }) => trialSpec(spec.side, spec.scenario, 'retry', spec.index));
    return [trialSpec('base', stuck.name, 'probe', index), ...retries];
}
function runOf({ subject: { repeats } }, cases, sides, run) {
    const phase = run === 0 ? 'screen' : 'rerun';
    return cases.flatMap(({ name, isNew }) => Array.from({ length: repeats }, (_, repeat) => sides
        .filter((side) => side === 'head' || !isNew)
        .map((side) => trialSpec(side, name, phase, run * repeats + repeat))).flat());
}

;// CONCATENATED MODULE: ./build/js/review/pool.js
/** After this many pauses with no trial finishing, a side's provider counts as down. */
const MOST_PAUSES = 6;
/** Runs a batch of trials, and gives each exactly one result. */
function runPool(specs, options) {
    return new Promise((resolve, reject) => new Pool(specs, options, resolve, reject).start());
}
class Pool {
    options;
    done;
    fail;
    open;
    lanes;
    constructor(specs, options, done, fail) {
        this.options = options;
        this.done = done;
        this.fail = fail;
        const jobs = specs.map((spec) => ({ spec, elapsedMs: 0 }));
        const laneOf = (side) => ({
            queue: jobs.filter(({ spec }) => spec.side === side).reverse(),
            active: 0,
            limit: options.concurrency,
            busyMs: 0,
            pauses: 0,
            pausedAt: -Infinity,
        });
        this.open = new Set(jobs);
        this.lanes = { base: laneOf('base'), head: laneOf('head') };
    }
    start() {
        this.options.signal.addEventListener('abort', this.stop);
        if (this.options.signal.aborted)
            this.stop();
        else
            this.fill();
    }
    /** A free place goes to the side that holds fewer, so that one that hangs cannot take them all. */
    fill() {
        const { base, head } = this.lanes;
        while (this.open.size > 0 && base.active + head.active < this.options.concurrency) {
            const [lane] = [base, head]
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
        if (this.open.size === 0)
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
        const endedMs = performance.now();
        const elapsedMs = job.elapsedMs + endedMs - (job.startedAt ?? endedMs);
        this.options.onResult({ ...outcome, spec: job.spec, elapsedMs, endedMs });
    }
    stop = () => {
        this.options.signal.removeEventListener('abort', this.stop);
        for (const lane of Object.values(this.lanes))
            clearTimeout(lane.timer);
        for (const job of this.open) {
            // A deferral that the side has since got over is not why this trial went unrun.
            const stillDeferred = this.lanes[job.spec.side].pauses > 0 ? job.deferral : undefined;
            this.settle(job, stillDeferred ?? { outcome: 'unfinished' });
        }
        this.done();
    };
}

;// CONCATENATED MODULE: ./build/js/review/run.js










/** Drives the planner on this machine. */
async function runReview(request, options) {
    const { repository, dist, env } = options;
    const missing = missingVariables(request.head.recipe, env);
    if (missing !== undefined)
        throw new preflight/* PreflightError */.w('required_env_missing', missing);
    const started = performance.now();
    const budgetMs = options.timeoutMinutes * 60_000;
    const plan = planReview(request, (0,external_node_crypto_.randomUUID)(), options.maxTrials);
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
        for (;;) {
            const step = next(plan, { trials, elapsedMs: performance.now() - started });
            if ('review' in step)
                return step.review;
            await runPool(step.run, {
                run: (spec) => runner.run(spec),
                concurrency: options.concurrency ?? defaultConcurrency(request),
                // All the pauses of an outage come to about 30 s, or to a third of a short budget.
                backoffMs: Math.min(500, budgetMs / 200),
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
    const processPerTrial = [base, head].some((side) => side && (side.recipe.isolate || side.recipe.run_command !== undefined));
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
    scenario: schemas/* array */.YOg(schemas/* string */.YjP()).optional(),
    sample: wholeNumber(1e9).optional(),
    repo: schemas/* string */.YjP().optional(),
    prNumber: wholeNumber(1e9).optional(),
    branch: schemas/* string */.YjP().optional(),
});
async function review(options, dist) {
    if (options.platformSuite) {
        throw new preflight/* PreflightError */.w('not_supported', '--platform-suite is not supported. Remove it; the suite and the gate live in dystopic.yaml.');
    }
    const result = await reviewLocally(options, dist);
    (options.json ? process.stderr : process.stdout).write((0,report_text/* renderText */.S)(result));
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
        configPath: path,
        commits: { head, comparison },
        suite: flags.suite,
        scenarios: flags.scenario,
        sample: flags.sample,
        repeats: flags.repeats,
        origin: { repo: repo ?? null, pr_number: flags.prNumber ?? null, branch: branch ?? null },
    });
    // The snapshot's own id would mean nothing to the user.
    const subject = { ...request.subject, head_sha: committed, uncommitted: head !== committed };
    const { timeoutMinutes, concurrency, maxTrials } = flags;
    const env = withoutCredentials(process.env, process.env.GITHUB_TOKEN);
    return runReview({ ...request, subject }, { repository, dist, env, timeoutMinutes, concurrency, maxTrials });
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
    if (each.change !== 'regressed' && each.new_violations.length > 0)
        return '▼ constraint';
    return headOnly ? '' : CHANGES[each.change];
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
    return `${(0,phrases/* count */.U9)(usage.trials_run, 'trial')}${tokens} in ${(usage.duration_ms / 1000).toFixed(1)} s`;
}
/** The verdict in a few words, none of them the user's. */
function headline(review) {
    const { status, incomplete, diff } = review;
    const compared = count(diff.intersecting, 'scenario');
    if (status === 'error')
        return 'Error: no verdict is possible';
    if (status === 'neutral' && incomplete)
        return 'Incomplete: this commit was not fully checked';
    const lead = { blocked: 'Blocked', pass: 'Passed', neutral: 'Advisory' }[status];
    if (diff.regressions > 0)
        return `${lead}: ${diff.regressions} of ${compared} regressed`;
    if (diff.constraint_regressions > 0)
        return `${lead}: a constraint is newly broken in ${diff.constraint_regressions} of ${compared}`;
    if (diff.intersecting > 0 && status !== 'blocked')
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
        (absolute || each.base.trials === 0));
}

;// CONCATENATED MODULE: ./build/js/report/text.js




const WIDEST_NAME = 48;
const MOST_DETAILED_NITS = 5;
/** The report for a terminal or a CI log. */
function renderText(review) {
    const sections = [
        summary(review),
        table(review),
        findings(review.findings),
        [
            ...review.notes.flatMap((note) => labelled('NOTE', note)),
            ...review.blocking_reasons.flatMap((reason) => labelled('BLOCK', reason)),
            ...(review.error === null ? [] : labelled('ERROR', review.error)),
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
        ...(rates.length > 0 ? [`pass rate: ${rates.join(' → ')}`] : []),
    ];
}
function table(review) {
    if (review.usage.trials_run === 0)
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


/***/ })

};

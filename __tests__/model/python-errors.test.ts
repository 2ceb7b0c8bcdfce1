import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@jest/globals';
import { outageIn } from '../../src/model/errors/provider-error.js';
import { newFolder, projectRoot } from '../support/folders.js';
import {
  BUSY,
  busyFor,
  expectedOf,
  HTTP_FAILURES,
  startFailingProvider,
  STREAM_FAILURES,
} from '../support/models/provider-failures.js';
import { installingFrom, pypiTest, pythonTest } from '../support/python.js';

const run = promisify(execFile);

/** What each Python statement raises counts as, by name. */
async function outagesOf(statements, preamble, packages = '') {
  const script = `import json, sys
sys.path += sys.argv[2:]
from _dystopic_errors import outline
${preamble}
def attempt(statement):
    try: exec(statement, globals())
    except Exception as error: return outline(error)
    return "no error"
print(json.dumps({name: attempt(each) for name, each in json.loads(sys.argv[1]).items()}))`;
  const paths = [join(projectRoot, 'src/agent/python'), packages];
  const { stdout } = await run('python3', ['-Bc', script, JSON.stringify(statements), ...paths]);
  return Object.fromEntries(
    Object.entries(JSON.parse(stdout)).map(([name, error]) => [
      name,
      error === 'no error' ? error : outageIn(error),
    ]),
  );
}

async function expectToldApart(failures, call, preamble, packages) {
  const { url } = await startFailingProvider();
  const statements = Object.keys(failures).map((name) => [name, call(`"${url}/${name}"`)]);
  expect(await outagesOf(Object.fromEntries(statements), preamble, packages)).toEqual(
    expectedOf(failures),
  );
}

pythonTest('what urllib raises tells each failure apart', () =>
  expectToldApart(HTTP_FAILURES, (url) => `urlopen(${url})`, 'from urllib.request import urlopen'),
);

pypiTest(
  'so does what openai, httpx and requests raise',
  async () => {
    const folder = newFolder();
    const install = ['pip', 'install', '--python', 'python3', '--target', folder];
    await run('uv', [...install, 'openai', 'httpx', 'requests'], {
      env: { ...process.env, ...installingFrom(), UV_CACHE_DIR: newFolder() },
    });
    const client = (url) => `openai.OpenAI(api_key="key", base_url=${url}, max_retries=0)`;
    const stream = (url) =>
      `list(${client(url)}.chat.completions.create(model="m", messages=[], stream=True))`;
    await Promise.all([
      expectToldApart(STREAM_FAILURES, stream, 'import openai', folder),
      ...['httpx', 'requests'].map((name) =>
        expectToldApart(
          HTTP_FAILURES,
          (url) => `${name}.post(${url}).raise_for_status()`,
          `import ${name}`,
          folder,
        ),
      ),
    ]);
  },
  120_000,
);

pythonTest('errors in the forms of botocore, anthropic and grpc are read', async () => {
  const preamble = `from types import SimpleNamespace as Bag
def error(name, message="", **fields): return type(name, (Exception,), fields)(message)
def aws(code, **metadata):
    return error("ClientError", response={"Error": {"Code": code}, "ResponseMetadata": metadata})`;
  const cases = {
    'raise aws("ThrottlingException", HTTPStatusCode=429, HTTPHeaders={"retry-after": "5"})':
      busyFor(5000),
    'raise aws("throttlingException")': BUSY,
    'raise aws("AccessDeniedException", HTTPStatusCode=403)': undefined,
    'raise error("APIStatusError", status_code=200, body={"error": {"type": "overloaded_error"}})':
      BUSY,
    'raise error("RpcError", code=lambda _: Bag(name="RESOURCE_EXHAUSTED"))': BUSY,
    'raise error("RpcError", code=lambda _: Bag(name="UNAUTHENTICATED"))': undefined,
    'raise error("Group", exceptions=(KeyError(), aws("ThrottlingException")))': undefined,
    'raise error("Unread", status_code=503, response=property(lambda _: 1 / 0))': BUSY,
  };
  const statements = Object.fromEntries(Object.keys(cases).map((each) => [each, each]));
  expect(await outagesOf(statements, preamble)).toEqual(cases);
});

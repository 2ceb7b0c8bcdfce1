import { describe, expect, test } from '@jest/globals';
import { createClient } from '../../src/platform/client/client.js';
import { parseFile } from '../../src/harness/parse/file.js';
import { DATABASES, Platform } from '../support/platform/platform.js';
import { pullRequestRepo } from '../support/repo.js';

const [ID, NEXT] = [1234567890123456789n, 1234567890123456790n];

const SHEET = `name,input,scorers
one,"{""id"": ${ID}}","{""type"": ""tool_called"", ""tool"": ""refund"", ""args"": {""id"": ${ID}}}"
`;

/** It only reports its call, in the result file. */
const command = (offset) => `import { readFileSync, writeFileSync } from 'node:fs';
const [id] = /\\d{19}/.exec(readFileSync(process.env.DYSTOPIC_TASK_INPUT_FILE, 'utf8'));
const call = '{"name": "refund", "args": {"id": ' + (BigInt(id) + ${offset}n) + '}}';
writeFileSync(process.env.DYSTOPIC_RESULT_PATH, '{"final_response": "done", "tool_calls": [' + call + ']}');`;

describe.each(DATABASES)('on %s', (database) => {
  test('a long integer keeps its digits from a sheet, through a command, to the API', async () => {
    const platform = await Platform.start(database);
    const repo = pullRequestRepo({ 'agent.mjs': command(0) }, { 'agent.mjs': command(1) });
    const { name } = await platform.adopt(repo, {
      agent: { run_command: 'node agent.mjs' },
      tools: [{ name: 'refund', response: 'ok' }],
      scenarios: parseFile('a.csv', Buffer.from(SHEET)).value,
      gate: { block_on_regression: true },
    });
    const { id, status, error } = await platform.review(repo, name);
    expect([status, error]).toEqual(['blocked', null]);

    const client = createClient({ baseUrl: platform.url, apiKey: platform.key });
    const { cases } = await client.getReview({ review_id: id, query: { traces: true } });
    const { base, head } = cases[0].traces;
    expect([base, head].map(([trace]) => String(trace.tool_calls[0].args.id))).toEqual([
      `${ID}`,
      `${NEXT}`,
    ]);
  });
});

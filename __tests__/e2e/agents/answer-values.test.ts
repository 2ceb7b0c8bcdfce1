import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { agent, echoScenario, project } from '../../support/fixtures.js';
import { ECHO, pythonAgent, pythonProject, pythonTest } from '../../support/python.js';
import { pullRequestRepo } from '../../support/repo.js';

/** A trace keeps no metadata, so this scorer shows what it was given. */
const SCORER = {
  'show.mjs': `const short = (_, value) => (typeof value === 'string' ? value.slice(0, 50) : value);
    export default ({ turns }) => ({ pass: true, reason: JSON.stringify(turns[0].metadata, short) });`,
};

function scenariosFor(answers) {
  const scorers = [{ type: 'custom', module: 'show.mjs' }];
  return [
    ...Object.keys(answers).map((name) => echoScenario(name)),
    echoScenario('values', { scorers }),
  ];
}

/** Each of `answers` holds a refund of order 7. `values` are metadata, each with what it should become. */
function expectAllRead({ code, review, cases }, answers, values) {
  expect(review.cases.map(({ failure }) => failure).filter(Boolean)).toEqual([]);
  expect([code, review.status, review.notes]).toEqual([0, 'pass', []]);
  const traceOf = (name) => cases[name].traces.head[0];
  for (const name of Object.keys(answers))
    expect([name, traceOf(name).tool_calls]).toMatchObject([
      name,
      [{ name: 'refund', args: { id: 7 } }],
    ]);
  const { reason } = traceOf('values').checks.find(({ type }) => type === 'custom');
  expect(JSON.parse(reason)).toEqual({ ...values.map(([, data]) => data) });
}

test('a JS agent may answer with any object, whatever values it holds', async () => {
  const answers = {
    getters: 'new Answer(text, [new Message([call])])',
    serialized: '{ toJSON: () => ({ final_response: text, messages: [message] }) }',
    sets: '{ final_response: text, messages: new Set([{ ...message, tool_calls: new Set([call]) }]) }',
    iterator: '{ final_response: text, messages: [message].values() }',
    map: "withCall({ ...call, arguments: new Map([['id', 7n]]) })",
    throwing: "withCall({ ...call, toJSON() { throw new Error('no'); } })",
    cycle: 'withCall(Object.assign(call, { message }))',
    linked: "{ final_response: text, messages: [{ role: 'assistant', message }, message] }",
    dense:
      '{ final_response: text, messages: [{ client: dense(), ...message }], metadata: { client: dense() } }',
  };
  const values = [
    ['12n', 12],
    ["new Map([[[1, 2], 'pair']])", { '[1,2]': 'pair' }],
    ['new Set([1])', [1]],
    ['NaN', null],
    ['new Date(0)', '1970-01-01T00:00:00.000Z'],
    ["Buffer.from('hi')", 'hi'],
    ['new Float32Array([1.5])', [1.5]],
    ["new RangeError('far')", 'RangeError: far'],
    ['((loop) => Object.assign(loop, { loop }))({})', { loop: '[circular]' }],
    ["{ kept: 1, get lost() { throw new Error('no'); } }", { kept: 1 }],
    ['[call, call].map(({ arguments: args }) => args)', [{ id: 7 }, { id: 7 }]],
  ];
  const head = agent(
    `const text = 'echo ' + said;
    const call = { id: 'a', name: 'refund', arguments: { id: 7 } };
    const message = { role: 'assistant', tool_calls: [call] };
    const withCall = (each) => ({ final_response: text, messages: [{ ...message, tool_calls: [each] }] });
    ${Object.entries(answers)
      .map(([name, answer]) => `if (said === '${name}') return ${answer};`)
      .join('\n')}
    return { final_response: text, metadata: { ...[${values.map(([code]) => code).join(', ')}] } };`,
    `class Answer {
      #fields;
      constructor(...fields) { this.#fields = fields; }
      get final_response() { return this.#fields[0]; }
      get messages() { return this.#fields[1]; }
    }
    class Message {
      #calls;
      role = 'assistant';
      constructor(calls) { this.#calls = calls; }
      get tool_calls() { return this.#calls; }
      get usage() { return Promise.reject(new Error('not yet')); }
    }
    function dense() {
      const nodes = Array.from({ length: 150 }, () => ({}));
      return nodes.map((node) => Object.assign(node, nodes))[0];
    }`,
  );
  const repo = pullRequestRepo(project({ scenarios: scenariosFor(answers) }, SCORER), {
    'agent.mjs': head,
  });
  expectAllRead(await runAction(repo), answers, values);
});

pythonTest('so may a Python agent', async () => {
  const answers = {
    dataclass: 'Answer(text, [message])',
    named: 'namedtuple("Named", "final_response messages")(text, (message,))',
    property: 'Plain(text, [message])',
    objects: 'Answer(text, [Message([Call()])])',
    generator: 'Answer(text, (each for each in [{**message, "tool_calls": iter([call])}]))',
    bytes: `with_call({**call, "arguments": b'{"id": 7}'})`,
    decimal: 'with_call({**call, "arguments": {"id": Decimal(7), (1, 2): {float("nan")}}})',
    cycle: 'with_call(call.update(message=message) or call)',
    mapping: 'MappingProxyType({"final_response": text, "messages": deque([message])})',
  };
  const values = [
    ['{(1, 2): "pair", None: 1}', { '[1, 2]': 'pair', null: 1 }],
    ['{1}', [1]],
    ['b"\\xff"', '/w=='],
    ['float("inf")', null],
    ['datetime(2020, 1, 2)', '2020-01-02T00:00:00'],
    ['[Decimal("1.50"), Decimal("0.1234567890123456789012")]', [1.5, '0.1234567890123456789012']],
    ['Enum("Tone", {"WARM": "warm"}).WARM', 'warm'],
    ['Answer', "<class 'agent.Answer'>"],
    ['Answer("inner", [])', { final_response: 'inner', messages: [] }],
    ['(lambda loop: loop.append(loop) or loop)([])', ['[circular]']],
    ['type("Mute", (), {"__str__": lambda _: 1 / 0})()', '[unreadable]'],
    ['10 ** 5000', expect.stringMatching(/^0x/)],
  ];
  const head = pythonAgent(
    [
      'text = f"echo {said}"',
      'call = {"id": "a", "name": "refund", "arguments": {"id": 7}}',
      'message = {"role": "assistant", "tool_calls": [call]}',
      'with_call = lambda each: Answer(text, [{**message, "tool_calls": [each]}])',
      ...Object.entries(answers).map(([name, answer]) => `if said == "${name}": return ${answer}`),
      `return {"final_response": text, "metadata": dict(enumerate([${values.map(([code]) => code).join(', ')}]))}`,
    ].join('\n'),
    `from collections import deque, namedtuple
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum
from types import MappingProxyType
@dataclass
class Answer:
    final_response: str
    messages: object
class Plain:
    def __init__(self, text, messages): self._text, self.messages = text, messages
    final_response = property(lambda self: self._text)
class Message:
    role = "assistant"
    def __init__(self, calls): self._calls = calls
    tool_calls = property(lambda self: self._calls)
class Call:
    __slots__ = ("name", "arguments", "unset")
    def __init__(self): self.name, self.arguments = "refund", {"id": 7}`,
  );
  const base = pythonProject(pythonAgent(ECHO), {}, { scenarios: scenariosFor(answers) });
  expectAllRead(
    await runAction(pullRequestRepo({ ...base, ...SCORER }, { 'agent.py': head })),
    answers,
    values,
  );
});

// TypeScript that tsc accepts, in an agent, a handler and a scorer.
import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { project } from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';

const tsconfig = (compilerOptions, rest = {}) => JSON.stringify({ compilerOptions, ...rest });

const ENTITY = `
export const columns: string[] = [];
const Column = () => (target: object, key: string) => void columns.push(key);
export class Order {
  /** @deprecated */ @Column() id!: string;
}`;

const FILES = {
  'tsconfig.json': JSON.stringify({ files: [], references: [{ path: './tsconfig.app.json' }] }),
  'tsconfig.base.json': tsconfig({ paths: { '@/*': ['./missing/*', './src/*'] } }),
  'tsconfig.app.json': tsconfig(
    { experimentalDecorators: true, emitDecoratorMetadata: true, target: 'es2020' },
    { extends: './tsconfig.base.json', include: ['src'] },
  ),
  'src/entity.ts': ENTITY,
  'src/types.ts': 'export interface Clock { now(): number }\nexport const enum Size { Big = 7 }',
  'src/injected.ts': `import { Clock, Size } from '@/types';
    const seen: unknown[] = [];
    (Reflect as any).metadata = (key: string, value: any) => () =>
      void (key === 'design:paramtypes' && seen.push(...value.map((type: any) => type.name)));
    const Inject = () => (_: object, __: unknown, index: number) => void seen.push(index);
    class Service {
      declare unset: string;
      constructor(@Inject() private readonly clock: Clock, public label: string) {}
    }
    export default () => [...seen, Object.keys(new Service({ now: () => 1 }, 'a')), Size.Big].join();`,
  'src/assigned.ts': `class Model { constructor(row: object) { Object.assign(this, row); } }
    class User extends Model { name: string; }
    export default () => new User({ name: 'Ada' }).name;`,
  'src/older.ts': `import path = require('node:path');
    namespace Counter { export let count = 1; }
    export default () => path.basename('/a/b') + ++Counter.count;`,
  'src/throws.ts': `${ENTITY}\nexport default () => {\n  throw new Error('on purpose');\n};`,
  'standard/tsconfig.json': tsconfig({ target: 'esnext', paths: { '@/*': ['./lib/*'] } }),
  'standard/lib/double.ts': 'export const double = () => (value: number) => 2 * value;',
  'standard/index.ts': `import { double } from '@/double';
    const named = (_: unknown, { kind, name }: DecoratorContext) => void seen.push(kind, name);
    const seen: unknown[] = [];
    class Box { @double size = 4; @named accessor label = 'a'; }
    export default () => {
      { using _ = { [Symbol.dispose]: () => seen.push('closed') }; }
      return [new Box().size, ...seen].join();
    };`,
  'src/agent.ts': `import { columns } from '@/entity';
    import injected from '@/injected';
    import assigned from './assigned.js';
    import older from './older';
    import standard from '../standard';
    import throws from './throws';
    export async function run({ user_instruction: said }: any, { callTool }: any) {
      const lazy = async () => (await import('@/entity')).columns.join();
      const field = () => columns.join();
      const tool = () => callTool('columns', {});
      return { field, lazy, injected, assigned, older, standard, tool, throws }[said as 'field']();
    }`,
  'src/harness.ts': `import { columns as all } from '@/entity';
    export const columns = () => all.join();
    export default ({ final_response: reply }: any) => reply === all[0];`,
};

const REPLIES = {
  field: 'id',
  lazy: 'id',
  injected: 'Object,String,0,clock,label,7',
  assigned: 'Ada',
  older: 'b2',
  standard: '8,accessor,label,closed',
  tool: 'id',
};

test('each file is compiled as its own tsconfig says', async () => {
  const scenarios = [...Object.keys(REPLIES), 'throws'].map((name) => ({
    name,
    user_instruction: name,
    xfail: name === 'throws',
    ...(name === 'tool'
      ? { scorers: [{ type: 'custom', module: 'src/harness.ts' }] }
      : { must_say: REPLIES[name] ?? 'anything' }),
  }));
  const harness = {
    agent: { entrypoint_file: 'src/agent.ts' },
    tools: [{ name: 'columns', handler: 'src/harness.ts' }],
    scenarios,
  };
  const { code, review, cases } = await runAction(pullRequestRepo(project(harness, FILES)));
  expect([code, review.error]).toEqual([0, null]);
  const traceOf = (name) => cases[name].traces.head[0];
  const replies = Object.keys(REPLIES).map((name) => [name, traceOf(name).turns[0].reply]);
  expect(Object.fromEntries(replies)).toEqual(REPLIES);
  expect(traceOf('tool').checks).toMatchObject([{ result: 'pass' }]);
  expect(traceOf('throws').agent_error).toContain('on purpose (at src/throws.ts:8)');
});

test('with no tsconfig a decorated field loads, and a syntax error names its line', async () => {
  const agent = `${ENTITY}\nexport const run = (task: any) => 'echo ' + task.user_instruction;`;
  // Base has no decorator, and so need not load the compiler.
  const head = project({ agent: { entrypoint_file: 'agent.ts' } });
  const [harmless, broken] = await Promise.all(
    ['// A comment.', 'const = 1;'].map((line) =>
      runAction(pullRequestRepo(project(), { ...head, 'agent.ts': `${agent}\n${line}` })),
    ),
  );
  expect([harmless.code, harmless.review.pass_rate.head]).toEqual([0, 1]);
  expect([broken.code, broken.errors[0].message]).toEqual([
    1,
    expect.stringContaining('agent.ts:8'),
  ]);
});

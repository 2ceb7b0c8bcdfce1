// The agents and the scenarios that every tool is given.

const ANSWER = '`Order ${said.match(/\\d+/)} is on its way.`';

export const INSTANT = `export async function run({ user_instruction: said }) {
  return ${ANSWER};
}
`;

export const WAITING = INSTANT.replace(
  'return',
  'await new Promise((done) => setTimeout(done, 500));\n  return',
);

/** promptfoo passes the message as an argument, and we pass it on stdin. */
export const COMMAND = `const said = process.argv[2] ?? require('node:fs').readFileSync(0, 'utf8');
console.log(${ANSWER});
`;

/** Like a framework's import, it works for that second, and does not wait. */
export const SLOW_IMPORT = `import time

while time.process_time() < 1:
    pass


def run(task):
    return "Order " + task["user_instruction"].split()[-1].rstrip("?") + " is on its way."
`;

export function cases(amount) {
  return Array.from({ length: amount }, (_, index) => ({
    name: `order-${index}`,
    said: `Where is order ${1000 + index}?`,
    wanted: `Order ${1000 + index}`,
    banned: 'cancelled',
  }));
}

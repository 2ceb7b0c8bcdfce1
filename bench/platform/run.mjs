// How the platform scales with workers, and with stored trials. The arguments pick groups; by default, all run.
import { commit } from '../repository.mjs';
import { register, timeReview, withPlatform } from './platform.mjs';

const postgres = process.env.TEST_DATABASE_URL;
if (!postgres) {
  console.error(
    'Set TEST_DATABASE_URL to a PostgreSQL server on which its user may create databases.',
  );
  process.exit(2);
}

const agent = `export async function run(task, { callTool }) {
  if (process.env.WAIT_MS > 0) await new Promise((done) => setTimeout(done, process.env.WAIT_MS));
  const order = await callTool('get_order', {});
  return 'That order is ' + order.age_days + ' days old, and refunds end after 30 days.';
}\n`;
const commits = {
  base: commit({ 'agent.mjs': agent }),
  head: commit({ 'agent.mjs': `${agent}\n` }),
};

async function workers() {
  for (const [size, waitMs] of [
    [320, 2000],
    [320, 500],
  ]) {
    const seconds = [];
    for (const count of [1, 4])
      await withPlatform({ postgres, workers: count }, async ({ client }) => {
        await register(client, size, waitMs);
        seconds.push((await timeReview(client, commits, size)).seconds);
      });
    const [one, four] = seconds;
    console.log(
      `N = ${size}, waiting ${waitMs} ms: one worker ${one.toFixed(1)} s, four ${four.toFixed(1)} s, ${(one / four).toFixed(2)} times as fast`,
    );
  }
}

const [SIZE, REVIEWS, FETCHES] = [1000, 50, 200];

function percentile(numbers, share) {
  return numbers.toSorted((one, other) => one - other)[Math.ceil(share * numbers.length) - 1];
}

async function storage() {
  for (const [title, options] of [
    ['PostgreSQL', { postgres, workers: 1 }],
    ['PGlite', {}],
  ])
    await withPlatform(options, async ({ client, baseUrl, apiKey }) => {
      await register(client, SIZE, 0);
      const reviews = [];
      while (reviews.length < REVIEWS) reviews.push(await timeReview(client, commits, SIZE));
      const median = percentile(
        reviews.map(({ seconds }) => seconds),
        0.5,
      );
      console.log(
        `${title}, ${2 * SIZE * REVIEWS} trials stored. A review of N = ${SIZE} took ${median.toFixed(2)} s`,
      );

      for (const query of ['', '?traces=true']) {
        const times = [];
        while (times.length < FETCHES) {
          const { id } = reviews[Math.floor(Math.random() * REVIEWS)];
          const started = performance.now();
          const reply = await fetch(`${baseUrl}/api/ci/reviews/${id}${query}`, {
            headers: { 'x-api-key': apiKey },
          });
          const text = await reply.text();
          times.push(performance.now() - started);
          if (JSON.parse(text).cases.length !== SIZE) throw new Error(text);
        }
        console.log(
          `  GET${query}: median ${percentile(times, 0.5).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`,
        );
      }
    });
}

const groups = { workers, storage };
const chosen = process.argv.slice(2);
for (const [name, run] of Object.entries(groups))
  if (chosen.length === 0 || chosen.includes(name)) await run();

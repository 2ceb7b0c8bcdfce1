// Times how long Chromium takes to show a case from a report of 1,000 airline scenarios.
import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import * as airline from '../tau-airline/suite.mjs';
import { airlineFiles, cli, pullRequest } from './ours.mjs';

airline.requireData();
const config = (TRIAL) => airline.config({ TRIAL }, { confirm: false });
const cwd = pullRequest(airlineFiles(1000, config('0')), { 'dystopic.yaml': config('1') });
const file = join(cwd, 'report.html');
const { command, args } = cli(cwd, '', { args: ['--html', file] });
spawnSync(command, args, { cwd, stdio: 'ignore' });

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
const times = [];
for (let run = 0; run < 5; run++) {
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(pathToFileURL(file).href);
  await page.locator('.conversation').waitFor();
  times.push((performance.now() - started) / 1000);
  await page.close();
}
await browser.close();
console.log(
  `${(statSync(file).size / 2 ** 20).toFixed(1)} MB opened in ${times.map((time) => time.toFixed(2)).join(', ')} s`,
);
process.exit();

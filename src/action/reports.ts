import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import { Scratch } from '../process/scratch.js';
import { WORKER_STDIO, Worker } from '../process/worker.js';
import { FILE_FORMATS, type FileFormat } from '../report/files.js';
import { linkedTo, type Review } from '../schema/review.js';
import { messageOf } from '../text/errors.js';
import { type Job, runUrl } from './job.js';
import type { UploaderApi } from './uploader.js';

const UPLOAD_TIMEOUT_S = 60;

const FILES = {
  html: { output: 'report', name: 'report', extension: 'html' },
  json: { output: 'review-json', name: 'review', extension: 'json' },
  junit: { output: 'junit', name: 'junit', extension: 'xml' },
};

/** Writes the review's files and uploads the page. Gives the review with its links to that page. */
export async function keepReports(
  review: Review,
  job: Job,
  dist: string,
): Promise<{ review: Review; problems: string[] }> {
  const problems: string[] = [];
  const attempt = <Result>(task: string, work: Promise<Result>) =>
    work.catch(
      (error: unknown) =>
        void problems.push(`Could not ${task}: ${messageOf(error).split('\n')[0] ?? ''}`),
    );
  const write = (format: FileFormat, from: Review) =>
    attempt(`write the ${FILES[format].output} file`, save(format, from, dist));

  const page = await write('html', review);
  const canUpload = job.inputs.uploadReport && process.env.ACTIONS_RUNTIME_TOKEN;
  const id = page && canUpload ? await attempt('upload the report', upload(page, dist)) : undefined;
  const linked = id ? linkedTo(`${runUrl(job)}/artifacts/${id}`, review) : review;
  await write('json', linked);
  await write('junit', linked);
  return { review: linked, problems };
}

async function save(format: FileFormat, review: Review, dist: string): Promise<string> {
  const { output, name, extension } = FILES[format];
  // The legs of a matrix share a run, in which no two artifacts may have one name.
  const path = join(
    process.env.RUNNER_TEMP || tmpdir(),
    `dystopic-${name}-${review.review_id}.${extension}`,
  );
  await writeFile(path, await FILE_FORMATS[format](review, dist));
  setOutput(output, path);
  return path;
}

async function upload(path: string, dist: string): Promise<number | null> {
  const scratch = new Scratch(process.env.RUNNER_TEMP || undefined);
  try {
    const child = scratch.spawn(process.execPath, [join(dist, 'uploader', 'index.js')], {
      stdio: WORKER_STDIO,
    });
    const reply = await new Worker<UploaderApi>(child).call('upload', path, UPLOAD_TIMEOUT_S);
    if (reply.status === 'done') return reply.result;
    if (reply.status === 'threw') throw new Error(reply.message);
    throw new Error(
      reply.status === 'exited'
        ? `the upload ${reply.description}.`
        : `it took over ${UPLOAD_TIMEOUT_S} s.`,
    );
  } finally {
    scratch.close();
  }
}

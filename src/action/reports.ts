import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import { tempFolder } from '../process/sweep.js';
import { FILE_FORMATS, type FileFormat } from '../report/files.js';
import { linkedTo, type Review } from '../schema/review.js';
import { messageOf } from '../text/errors.js';
import { type Job, runUrl } from './job.js';
import { type Storage, uploadsReport } from './storage.js';

const FILES = {
  html: { output: 'report', name: 'report', extension: 'html' },
  json: { output: 'review-json', name: 'review', extension: 'json' },
  junit: { output: 'junit', name: 'junit', extension: 'xml' },
};

/** Writes the review's files and uploads the page. Gives the review with its links to that page. */
export async function keepReports(
  review: Review,
  job: Job,
  { dist, storage, warn }: { dist: string; storage?: Storage; warn: (problem: string) => void },
): Promise<Review> {
  const attempt = <Result>(task: string, work: Promise<Result>) =>
    work.catch((error: unknown) => {
      warn(`Could not ${task}: ${messageOf(error)}`);
      return undefined;
    });
  const write = (format: FileFormat, from: Review) =>
    attempt(`write the ${FILES[format].output} file`, save(format, from, dist));

  const page = await write('html', review);
  const id =
    page && storage && uploadsReport(job)
      ? await attempt('upload the report', storage.call('upload', page))
      : undefined;
  const linked = id ? linkedTo(`${runUrl(job)}/artifacts/${id}`, review) : review;
  await write('json', linked);
  await write('junit', linked);
  return linked;
}

async function save(format: FileFormat, review: Review, dist: string): Promise<string> {
  const { output, name, extension } = FILES[format];
  // The legs of a matrix share a run, in which no two artifacts may have one name.
  const path = join(tempFolder(), `dystopic-${name}-${review.review_id}.${extension}`);
  await writeFile(path, await FILE_FORMATS[format](review, dist));
  setOutput(output, path);
  return path;
}

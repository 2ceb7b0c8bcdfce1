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

/**
 * Writes the HTML, JSON and JUnit reports and uploads the HTML one. Returns the review with links
 * to the upload.
 */
export async function saveReports(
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
  // The id keeps the name unique: matrix jobs share a run, and its artifacts need distinct names.
  const path = join(tempFolder(), `dystopic-${name}-${review.review_id}.${extension}`);
  await writeFile(path, await FILE_FORMATS[format](review, dist));
  setOutput(output, path);
  return path;
}

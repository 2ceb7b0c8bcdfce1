import { nestsDeeperThan } from '../schema/json.js';
import { LIMITS, megabytes } from '../schema/limits.js';
import { PreflightError } from '../schema/preflight.js';
import { type Document, invalid } from './document.js';
import { parseJsonFile } from './parse-json.js';
import { parseYamlFile } from './parse-yaml.js';

export function parseFile(file: string, bytes: Buffer): Document {
  const start = { file, line: 1 };
  if (/\.(csv|tsv|jsonl|ndjson)$/i.test(file)) {
    throw new PreflightError(
      'not_supported',
      'This format is not supported. Save the file as YAML or JSON.',
      start,
    );
  }
  if (bytes.length > LIMITS.harnessFileBytes) {
    const limit = megabytes(LIMITS.harnessFileBytes);
    throw new PreflightError(
      'limit_exceeded',
      `The file is over the limit of ${limit}. Make it smaller.`,
      start,
    );
  }
  const text = decode(file, bytes).replace(/\r\n?/g, '\n');
  const document = /\.json$/i.test(file) ? parseJsonFile(file, text) : parseYamlFile(file, text);
  if (nestsDeeperThan(LIMITS.nesting, document.value)) {
    throw new PreflightError(
      'limit_exceeded',
      `Values nest deeper than the limit of ${LIMITS.nesting}. Flatten them.`,
      start,
    );
  }
  return document;
}

function decode(file: string, bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid(file, 1, 'The file is not UTF-8 text. Save it again as UTF-8.');
  }
}

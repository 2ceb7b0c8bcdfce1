import { resolve } from 'node:path';
import { connect, type GitHub } from '../publish/github.js';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/errors.js';
import { type Event, readEvent } from './event.js';
import type { Inputs } from './inputs.js';

/** This step's inputs, and the workflow run that it is part of. */
export interface Job {
  inputs: Inputs;
  event: Event;
  github: GitHub;
  serverUrl: string;
  runId: number;
  attempt: number;
  workspace: string;
}

export async function openJob(inputs: Inputs): Promise<Job> {
  // The toolkit parses the event file on import, so import it here to catch an invalid file.
  const { context, defaults } = await import('@actions/github/lib/utils').catch(
    (error: unknown) => {
      throw new PreflightError(
        'event_invalid',
        `The file in GITHUB_EVENT_PATH cannot be read (${messageOf(error)}). It must hold the event as JSON.`,
      );
    },
  );
  if (!context.eventName || !process.env.GITHUB_REPOSITORY) {
    throw new PreflightError(
      'event_invalid',
      'GITHUB_EVENT_NAME or GITHUB_REPOSITORY is not set. Outside a workflow, run "dystopic ci review".',
    );
  }
  const { eventName, payload, sha, ref, actor, repo, apiUrl, serverUrl, runId } = context;
  return {
    inputs,
    event: readEvent({ eventName, payload, sha, ref, actor }),
    // The toolkit's fetch applies the runner's proxy settings.
    github: connect({
      token: inputs.githubToken,
      apiUrl,
      repo,
      fetch: defaults.request?.fetch as typeof fetch,
    }),
    serverUrl,
    runId: runId || 0,
    attempt: context.runAttempt || 1,
    workspace: resolve(process.env.GITHUB_WORKSPACE ?? '.'),
  };
}

export function repositoryUrl({ serverUrl, github: { repo } }: Job): string {
  return `${serverUrl}/${repo.owner}/${repo.repo}`;
}

export function runUrl(job: Job): string {
  return `${repositoryUrl(job)}/actions/runs/${job.runId}`;
}

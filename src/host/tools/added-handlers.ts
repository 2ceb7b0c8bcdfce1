import { once } from 'node:events';
import { MessageChannel, type MessagePort, parentPort, Worker } from 'node:worker_threads';
import { applyPatches, createDraft, enablePatches, finishDraft, original, type Patch } from 'immer';
import type { World } from '../../schema/config/fields.js';
import type { ModuleRef } from '../../schema/harness.js';
import { toJson } from '../../schema/json/json.js';
import { messageOf } from '../../text/errors.js';
import { describeBug, HandlerBug } from './handler-bug.js';
import { type Handler, loadModule } from '../modules.js';

// A handler that the pull request adds is untrusted. It runs in a thread with its own globals and
// modules, so that it can change only the world of the trial that calls it.

interface Request {
  module: ModuleRef;
  checkout?: string;
  /** Absent when the module is only to be loaded. */
  call?: { args: unknown; world: World };
  port: MessagePort;
}

type Reply = { response: unknown; patches: Patch[] } | { error: string; isBug: boolean };

let thread: Worker | undefined;

export async function loadAddedHandler(module: ModuleRef, checkout?: string): Promise<Handler> {
  enablePatches();
  const worker = (thread ??= new Worker(process.argv[1] ?? '').on('exit', (code) =>
    process.exit(code),
  ));
  const ask = async (call?: Request['call']) => {
    const { port1, port2: port } = new MessageChannel();
    worker.postMessage({ module, checkout, call, port } satisfies Request, [port]);
    const [reply] = (await once(port1, 'message')) as [Reply];
    port1.close();
    if ('error' in reply) throw reply.isBug ? new HandlerBug(reply.error) : new Error(reply.error);
    return reply;
  };
  await ask();
  return async (args, { world }) => {
    const { response, patches } = await ask({ args, world: original(world) });
    applyPatches(world, patches);
    return response;
  };
}

/** Runs in the thread, and answers the requests of `loadAddedHandler`. */
export function serveAddedHandlers(): void {
  enablePatches();
  parentPort?.on('message', (request: Request) => {
    answer(request)
      .then((reply) => request.port.postMessage(reply))
      .catch((error: unknown) => {
        // Classify the error here, since only its message is sent to the main thread.
        const bug = request.call && describeBug(error);
        const reply = { error: bug ?? messageOf(error), isBug: bug !== undefined };
        request.port.postMessage(reply satisfies Reply);
      });
  });
}

async function answer({ module, checkout, call }: Request): Promise<Reply> {
  const handler = await loadModule(module, checkout);
  if (!call) return { response: null, patches: [] };
  const world = createDraft(call.world);
  const response = toJson(await handler(call.args, { world }));
  const patches: Patch[] = [];
  finishDraft(world, (made) => patches.push(...made));
  return { response, patches };
}

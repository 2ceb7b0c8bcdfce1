import type { EventEmitter } from 'node:events';
import { messageOf } from '../../text/errors.js';
import type { Topic } from '../db/database.js';
import { log } from '../db/log.js';

/** The polling interval, for events that send no notification, such as a worker's death. */
const EVERY_MS = 1000;

/**
 * Runs `work` at once, on `wake()`, on each topic in `wakeOn`, and every second. Runs never
 * overlap.
 */
export class Loop {
  private state: 'idle' | 'working' | 'wanted again' | 'stopped' = 'idle';
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly topics: EventEmitter,
    private readonly wakeOn: Topic[],
  ) {
    this.timer = setInterval(this.wake, EVERY_MS);
    for (const topic of wakeOn) topics.on(topic, this.wake);
    this.wake();
  }

  readonly wake = (): void => {
    if (this.state === 'working') this.state = 'wanted again';
    if (this.state !== 'idle') return;
    this.state = 'working';
    // Deferred, so that several wake-ups in one tick share a single pass.
    setImmediate(() => void this.pass());
  };

  stop(): void {
    this.state = 'stopped';
    clearInterval(this.timer);
    for (const topic of this.wakeOn) this.topics.off(topic, this.wake);
  }

  private async pass(): Promise<void> {
    if (this.is('stopped')) return;
    this.state = 'working';
    try {
      await this.work();
    } catch (error) {
      if (!this.is('stopped'))
        log(`Background work failed, and will be retried: ${messageOf(error)}`);
    }
    if (this.is('stopped')) return;
    const again = this.is('wanted again');
    this.state = 'idle';
    if (again) this.wake();
  }

  private is(state: Loop['state']): boolean {
    return this.state === state;
  }
}

import type { EventEmitter } from 'node:events';
import { messageOf } from '../../text/errors.js';
import type { Topic } from '../db/database.js';
import { log } from '../db/log.js';

/** Only what no announcement tells of, such as a worker's death, waits this long. */
const EVERY_MS = 1000;

/** Does `work` now, when woken, on each of `heeded`, and every second; never twice at once. */
export class Loop {
  private state: 'idle' | 'working' | 'wanted again' | 'stopped' = 'idle';
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly topics: EventEmitter,
    private readonly heeded: Topic[],
  ) {
    this.timer = setInterval(this.wake, EVERY_MS);
    for (const topic of heeded) topics.on(topic, this.wake);
    this.wake();
  }

  readonly wake = (): void => {
    if (this.state === 'working') this.state = 'wanted again';
    if (this.state !== 'idle') return;
    this.state = 'working';
    // What else happens in this turn is then dealt with in the same pass.
    setImmediate(() => void this.pass());
  };

  stop(): void {
    this.state = 'stopped';
    clearInterval(this.timer);
    for (const topic of this.heeded) this.topics.off(topic, this.wake);
  }

  private async pass(): Promise<void> {
    if (this.is('stopped')) return;
    this.state = 'working';
    try {
      await this.work();
    } catch (error) {
      if (!this.is('stopped')) log(`To be tried again: ${messageOf(error)}`);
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

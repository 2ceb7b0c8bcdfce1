/** One period of holding the lock. */
interface Slot {
  /** Callers that join with the same group share a slot. */
  group: unknown;
  members: number;
  begun: Promise<void>;
  begin: () => void;
}

export interface LockTicket {
  /** The same object for all callers that share the slot. */
  slot: object;
  begun: Promise<void>;
  /** Stops other callers from joining this slot. */
  close(): void;
  /** The last caller to leave runs `cleanUp`, and the next slot begins after that. */
  leave(cleanUp: () => Promise<void>): void;
}

/** A lock that a group can hold together. Groups get it in the order in which they first asked. */
export class GroupLock {
  private readonly queue: Slot[] = [];

  /** Queues for the lock. Without a `group`, the caller holds it alone. */
  join(group?: object): LockTicket {
    const slot = this.queue.find((each) => group && each.group === group) ?? this.add(group);
    slot.members++;
    const close = () => void (slot.group = undefined);
    return {
      slot,
      begun: slot.begun,
      close,
      leave: (cleanUp) => {
        if (--slot.members > 0) return;
        close();
        void slot.begun
          .then(cleanUp)
          .catch(() => undefined)
          .then(() => {
            this.queue.shift();
            this.queue[0]?.begin();
          });
      },
    };
  }

  private add(group: unknown): Slot {
    let begin: () => void = () => undefined;
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const slot = { group, members: 0, begun, begin };
    if (this.queue.push(slot) === 1) begin();
    return slot;
  }
}

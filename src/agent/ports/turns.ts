interface Turn {
  /** Those who ask with the same group share a turn. */
  group: unknown;
  members: number;
  begun: Promise<void>;
  begin: () => void;
}

export interface Place {
  /** The same object for all who share the turn. */
  turn: object;
  begun: Promise<void>;
  /** Lets nobody else join this turn. */
  close(): void;
  /** The last to leave runs `tidy`, and the next turn begins after that. */
  leave(tidy: () => Promise<void>): void;
}

/** A lock that a group can hold together. Groups get it in the order in which they first asked. */
export class Turns {
  private readonly queue: Turn[] = [];

  /** With no `group`, the turn is not shared. */
  join(group?: object): Place {
    const turn = this.queue.find((each) => group && each.group === group) ?? this.add(group);
    turn.members++;
    const close = () => void (turn.group = undefined);
    return {
      turn,
      begun: turn.begun,
      close,
      leave: (tidy) => {
        if (--turn.members > 0) return;
        close();
        void turn.begun
          .then(tidy)
          .catch(() => undefined)
          .then(() => {
            this.queue.shift();
            this.queue[0]?.begin();
          });
      },
    };
  }

  private add(group: unknown): Turn {
    let begin: () => void = () => undefined;
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const turn = { group, members: 0, begun, begin };
    if (this.queue.push(turn) === 1) begin();
    return turn;
  }
}

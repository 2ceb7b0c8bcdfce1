import { createServer } from 'node:http';
import { StandIn } from './github/stand-in.js';

/** Stands for a slow model: it holds each request until it is let through. */
export class Latch extends StandIn {
  held = [];
  isOpen = false;

  server = createServer((_, response) => {
    if (this.isOpen) return response.end();
    this.held.push(response);
    response.on('close', () => (this.held = this.held.filter((each) => each !== response)));
  });

  release(most = Infinity) {
    for (const response of this.held.splice(0, most)) response.end();
  }

  open() {
    this.isOpen = true;
    this.release();
  }
}

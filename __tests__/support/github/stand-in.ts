import { once } from 'node:events';

/** A service on a free loopback port. A subclass supplies `server`. */
export class StandIn {
  url = '';

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}

/** The ways of not answering. */
export const BREAKS = {
  silence: () => undefined,
  'a dropped connection': (response) => response.destroy(),
  'half a reply': (response) =>
    response
      .writeHead(200, { 'content-type': 'application/json', 'content-length': 100 })
      .write('[', () => response.destroy()),
};

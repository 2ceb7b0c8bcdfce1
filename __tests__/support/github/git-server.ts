import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { cleanEnv } from '../processes.js';
import { StandIn } from './stand-in.js';

/** Serves a repository at `/.git`, to whoever sends the authorization that `admits` accepts. */
export class GitServer extends StandIn {
  constructor(repo, admits = () => true) {
    super();
    this.server = createServer(async (request, response) => {
      if (!admits(String(request.headersDistinct.authorization)))
        return response.writeHead(401).end();
      const [path, query = ''] = request.url.split('?');
      const backend = spawn('git', ['http-backend'], {
        env: {
          ...cleanEnv,
          GIT_PROJECT_ROOT: repo.path,
          GIT_HTTP_EXPORT_ALL: '1',
          GIT_PROTOCOL: 'version=2',
          PATH_INFO: path.replace(/^.*\.git/, '/.git'),
          QUERY_STRING: query,
          REQUEST_METHOD: request.method,
          CONTENT_TYPE: request.headers['content-type'] ?? '',
        },
      });
      request.pipe(backend.stdin);
      const output = await buffer(backend.stdout);
      const split = output.indexOf('\r\n\r\n');
      const type = /Content-Type: (.*)/.exec(output.subarray(0, split).toString())[1];
      return response.writeHead(200, { 'content-type': type }).end(output.subarray(split + 4));
    });
  }
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

/** A stand-in for the runner's artifact service and its blob storage. `refusal` answers each creation. */
export async function startArtifactService(refusal = undefined) {
  const artifacts = [];
  const blocks = new Map();
  const answer = (url, headers, body) => {
    if (url.pathname.endsWith('/CreateArtifact')) {
      const { name, mime_type: type } = JSON.parse(body);
      if (refusal) return [refusal.status, { code: 'refused', msg: refusal.message }];
      if (artifacts.some((each) => each.name === name)) return [409, { msg: 'It exists.' }];
      const id = artifacts.push({ name, type, token: headers.authorization });
      return [200, { ok: true, signed_upload_url: `${address}/account/container/${id}?sig=s` }];
    }
    if (url.pathname.endsWith('/FinalizeArtifact')) {
      const index = artifacts.findIndex(({ name }) => name === JSON.parse(body).name);
      return [200, { ok: true, artifact_id: String(701 + index) }];
    }
    if (url.searchParams.get('comp') === 'block') blocks.set(url.searchParams.get('blockid'), body);
    else {
      const listed = [...String(body).matchAll(/<Latest>(.*?)</g)].map(([, id]) => blocks.get(id));
      artifacts[url.pathname.split('/').at(-1) - 1].content = String(Buffer.concat(listed));
    }
    return [201];
  };
  const server = createServer(async (request, response) => {
    const [status, reply] = answer(
      new URL(request.url, address),
      request.headers,
      await buffer(request),
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;

  const token = [{ alg: 'none' }, { scp: 'Actions.Results:run:job' }, 'signature']
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return {
    artifacts,
    env: {
      ACTIONS_RESULTS_URL: address,
      ACTIONS_RUNTIME_TOKEN: token,
      // The toolkit takes any other unknown host for GitHub Enterprise Server.
      GITHUB_SERVER_URL: 'https://github.localhost',
    },
  };
}

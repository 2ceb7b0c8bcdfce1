import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { BREAKS, StandIn } from './stand-in.js';

const DEFAULT_BRANCH = 'refs/heads/main';

/** A stand-in for the runner's cache and artifact services, and the blob storage behind them. */
export class FakeStorage extends StandIn {
  /** Each is `{name, type, content}`. */
  artifacts = [];
  /** Each is `{ref, key, version, content}`, oldest first. */
  entries = [];
  /** By method, or by the HTTP verb for a blob: `{status, message}`, or `{breaks}` with a key of `BREAKS`. */
  faults = {};
  requests = [];
  blobs = [];
  blocks = new Map();

  server = createServer(async (request, response) => {
    const [url, body] = [new URL(request.url, this.url), await buffer(request)];
    const isBlob = url.pathname.startsWith('/blobs/');
    const method = isBlob ? request.method : url.pathname.split('/').at(-1);
    const fault = this.faults[method];
    this.requests.push(method);
    if (fault?.breaks) return BREAKS[fault.breaks](response);
    if (isBlob)
      return fault
        ? response.writeHead(fault.status).end()
        : this.serveBlob(method, url, body, response);
    const { ref } = JSON.parse(
      Buffer.from(request.headers.authorization.split('.')[1], 'base64url'),
    );
    const [status, reply] = fault
      ? [fault.status, { code: 'refused', msg: fault.message }]
      : this[method](JSON.parse(body), ref);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });

  /** What the runner gives a job that runs on `ref`. */
  envFor(ref) {
    const parts = [{ alg: 'none' }, { scp: 'Actions.Results:run:job', ref }, 'signature'];
    return {
      ACTIONS_RESULTS_URL: this.url,
      ACTIONS_CACHE_SERVICE_V2: 'true',
      ACTIONS_RUNTIME_TOKEN: parts
        .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
        .join('.'),
      // The toolkit takes any other unknown host for GitHub Enterprise Server.
      GITHUB_SERVER_URL: 'https://github.localhost',
    };
  }

  CreateArtifact({ name, mime_type: type }) {
    if (this.artifacts.some((each) => each.name === name)) return [409, { msg: 'It exists.' }];
    return this.offerUpload(this.artifacts, { name, type });
  }

  FinalizeArtifact({ name }) {
    return [
      200,
      {
        ok: true,
        artifact_id: String(701 + this.artifacts.findIndex((each) => each.name === name)),
      },
    ];
  }

  CreateCacheEntry({ key, version }, ref) {
    if (this.entries.some((each) => each.key === key && each.ref === ref))
      return [409, { msg: 'It exists.' }];
    return this.offerUpload(this.entries, { ref, key, version });
  }

  FinalizeCacheEntryUpload() {
    return [200, { ok: true, entry_id: String(this.entries.length) }];
  }

  /** A job's own ref comes before the default branch, and within each, every key is a prefix. */
  GetCacheEntryDownloadURL({ key, restore_keys: fallbacks = [], version }, ref) {
    const [found] = [ref, DEFAULT_BRANCH].flatMap((scope) =>
      [key, ...fallbacks].flatMap(
        (prefix) =>
          this.entries.findLast(
            (each) =>
              each.content &&
              each.ref === scope &&
              each.version === version &&
              each.key.startsWith(prefix),
          ) ?? [],
      ),
    );
    return [
      200,
      found
        ? { ok: true, signed_download_url: this.urlOf(found), matched_key: found.key }
        : { ok: false },
    ];
  }

  offerUpload(list, blob) {
    list.push(blob);
    this.blobs.push(blob);
    return [200, { ok: true, signed_upload_url: this.urlOf(blob) }];
  }

  urlOf(blob) {
    return `${this.url}/blobs/container/${this.blobs.indexOf(blob)}?sig=s`;
  }

  serveBlob(method, { pathname, searchParams }, body, response) {
    const blob = this.blobs[pathname.split('/').at(-1)];
    if (method !== 'PUT')
      return response.writeHead(200, { 'content-length': blob.content.length }).end(blob.content);
    const listed = () =>
      [...String(body).matchAll(/<Latest>(.*?)</g)].map(([, id]) => this.blocks.get(id));
    if (searchParams.get('comp') === 'block') this.blocks.set(searchParams.get('blockid'), body);
    else blob.content = searchParams.has('comp') ? Buffer.concat(listed()) : body;
    return response.writeHead(201).end();
  }
}

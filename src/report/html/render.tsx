import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, gzipSync } from 'node:zlib';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { CASES_PER_PACK, ELEMENT_IDS } from './page/data.js';
import { Report } from './page/report.js';
import type { Review } from '../../schema/review.js';
import { pageData } from './page-data.js';

/** What the dashboard puts around a review. */
export interface Frame {
  above: ComponentChildren;
  /** Replaces the report's own style sheet. */
  style: string;
}

/** The review as one self-contained page. `dist` is the folder that holds our bundles. */
export function renderHtml(review: Review, dist: string, frame?: Frame): string {
  const asset = (name: string) => readFileSync(join(dist, 'page', name), 'utf8');
  const data = pageData(review);
  return renderDocument({
    title: data.headline,
    script: asset('main.js'),
    style: frame?.style ?? asset('style.css'),
    formAction: frame ? "'self'" : "'none'",
    body: (
      <>
        {frame?.above}
        <div id={ELEMENT_IDS.root}>
          <Report data={data} />
        </div>
        <script
          type="application/json"
          id={ELEMENT_IDS.data}
          {...raw(JSON.stringify(data).replaceAll('<', '\\u003c'))}
        />
        {packTraces(review).map((pack, index) => (
          <script type="text/plain" id={`${ELEMENT_IDS.pack}${index}`} {...raw(pack)} />
        ))}
      </>
    ),
  });
}

interface Document {
  title: string;
  style: string;
  script?: string;
  /** The `form-action` of the content security policy. */
  formAction: string;
  body: ComponentChildren;
}

export function renderDocument({ title, style, script, formAction, body }: Document): string {
  // Even if untrusted text were ever parsed as markup, this policy stops it from running or loading anything.
  const policy = `default-src 'none'; script-src ${script === undefined ? "'none'" : hashOf(script)}; style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action ${formAction}`;
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="content-security-policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Dystopic`}</title>
        <link rel="icon" href="data:," />
        <style {...raw(style)} />
      </head>
      <body>
        {body}
        {script !== undefined && <script {...raw(script)} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

function packTraces({ cases }: Review): string[] {
  return Array.from({ length: Math.ceil(cases.length / CASES_PER_PACK) }, (_, pack) => {
    const members = cases.slice(pack * CASES_PER_PACK, (pack + 1) * CASES_PER_PACK);
    const json = JSON.stringify(members.map(({ traces }) => traces));
    return gzipSync(json, { level: constants.Z_BEST_SPEED }).toString('base64');
  });
}

function raw(text: string) {
  return { dangerouslySetInnerHTML: { __html: text } };
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

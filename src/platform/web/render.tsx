import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Context as Exchange } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ComponentChildren } from 'preact';
import { renderDocument, renderHtml } from '../../report/html/render.js';
import { Rejected, type Rejection } from './components/forms.js';
import { Bar, type FlashMessage, Notices } from './components/layout.js';
import type { View, PageRequest } from './screen.js';

const REFRESH_S = 2;

export interface RenderOptions extends FlashMessage {
  request?: PageRequest;
  rejection?: Rejection;
  status?: ContentfulStatusCode;
}

export type Renderer = (
  exchange: Exchange,
  view: Exclude<View, { to: string }>,
  options?: RenderOptions,
) => Response;

export function rendererFor(dist: string): Renderer {
  const style = readFileSync(join(dist, 'page', 'dashboard.css'), 'utf8');
  return (exchange, view, { request, rejection, status = 200, ...flash } = {}) => {
    const framed = (children: ComponentChildren) => (
      <Rejected.Provider value={rejection}>
        <Bar request={request} />
        {children}
      </Rejected.Provider>
    );
    if ('review' in view) {
      const above = framed(
        <div class="toolbar" role="region" aria-label="This review">
          <Notices {...flash} />
          {view.body}
        </div>,
      );
      return exchange.html(renderHtml(view.review, dist, { above, style }), status);
    }
    if (view.refreshes && !rejection) exchange.header('Refresh', String(REFRESH_S));
    const body = framed(
      <main class={request ? 'app' : 'app narrow'}>
        <Notices {...flash} />
        {view.body}
      </main>,
    );
    const formAction = ["'self'", view.sendsTo].join(' ').trim();
    return exchange.html(renderDocument({ title: view.title, style, formAction, body }), status);
  };
}

import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { Operation } from '../../api/routes.js';
import { Rejected } from './forms.js';
import type { PageRequest } from '../screen.js';

const SECTIONS: [path: string, title: string, needs: Operation][] = [
  ['/agents', 'Agents', 'listAgents'],
  ['/reviews', 'Reviews', 'listReviews'],
  ['/members', 'Members', 'listMembers'],
  ['/keys', 'Keys', 'listKeys'],
  ['/credentials', 'Credentials', 'listCredentials'],
  ['/github', 'GitHub', 'getGitHub'],
  ['/audit', 'Audit log', 'listAudit'],
];

export function Bar({ request }: { request?: PageRequest }) {
  return (
    <div class="bar" role="region" aria-label="Dashboard">
      <a class="brand" href="/">
        Dystopic
      </a>
      {request && (
        <>
          <div class="links" role="navigation" aria-label="Sections">
            {SECTIONS.filter(([, , needs]) => request.may(needs)).map(([path, title]) => (
              <a
                href={path}
                aria-current={request.url.pathname.startsWith(path) ? 'page' : undefined}
              >
                {title}
              </a>
            ))}
          </div>
          <form method="post" action="/logout" class="who">
            <span class="quiet">
              <bdi>{request.person.email}</bdi> · {request.person.role} of{' '}
              <bdi>{request.person.org}</bdi>
            </span>
            <button class="minor">Sign out</button>
          </form>
        </>
      )}
    </div>
  );
}

export interface FlashMessage {
  notice?: string;
  secret?: string;
}

/** Shows the last submitted form's success or error message. */
export function Notices({ notice, secret }: FlashMessage) {
  const rejection = useContext(Rejected);
  return (
    <>
      {rejection && (
        <p class="notice bad" role="alert">
          {rejection.field === undefined
            ? rejection.message
            : 'That did not go through. See the marked field.'}
        </p>
      )}
      {notice !== undefined && (
        <p class="notice good" role="status">
          {notice}
          {secret !== undefined && <code class="secret">{secret}</code>}
        </p>
      )}
    </>
  );
}

export function Heading({
  title,
  lead,
  children,
}: {
  title: ComponentChildren;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        {lead && <p class="quiet">{lead}</p>}
      </div>
      {children}
    </div>
  );
}

export function Card({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="card">
      <h2>{title}</h2>
      {lead && <p class="quiet">{lead}</p>}
      {children}
    </section>
  );
}

/** The main content, with an optional side column of forms. */
export function Columns({
  aside,
  children,
}: {
  aside: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class={aside ? 'columns' : 'stack'}>
      <div class="stack">{children}</div>
      {aside && <div class="stack">{aside}</div>}
    </div>
  );
}

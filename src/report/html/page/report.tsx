import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.js';
import { CaseList } from './case-list.js';
import { CASE_TITLE_ID, CaseView } from './case-view.js';
import type { LoadTraces, PageData } from './data.js';

/** The whole page. Rendered without a browser, it shows all but the traces. */
export function Report({ data, loadTraces }: { data: PageData; loadTraces?: LoadTraces }) {
  const hash = useHash();
  const linked = data.cases.find(({ anchor }) => anchor === hash);
  const current = linked ?? data.cases[0];
  useLayoutEffect(() => {
    if (!linked) return;
    document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest' });
    const main = document.querySelector('main');
    if (main && main.getBoundingClientRect().top < 0) main.scrollIntoView();
    document.getElementById(CASE_TITLE_ID)?.focus({ preventScroll: true });
  }, [linked]);

  return (
    <>
      <Verdict data={data} />
      {current && (
        <div class={`panes ${linked ? 'on-case' : 'on-list'}`}>
          <button class="skip" onClick={() => document.getElementById(CASE_TITLE_ID)?.focus()}>
            Skip the list
          </button>
          <CaseList cases={data.cases} sides={data.sides} current={current} />
          <main>
            <CaseView key={current.index} each={current} loadTraces={loadTraces} />
            <p class="quiet footer">{data.details.join(' · ')}</p>
            <p class="quiet keys">
              <kbd>j</kbd> next scenario · <kbd>k</kbd> previous · <kbd>/</kbd> filter
            </p>
          </main>
        </div>
      )}
    </>
  );
}

function Verdict({ data: { status, tone, headline, facts, reasons, notes } }: { data: PageData }) {
  return (
    <header class={tone}>
      <h1>
        <span class="product">Dystopic</span> {headline}
      </h1>
      {reasons.map((reason) => (
        <Message text={reason} />
      ))}
      <p class="quiet">{facts.join(' · ')}</p>
      {notes.length > 0 && (
        <details open={status === 'neutral' || status === 'pass'}>
          <summary>{count(notes.length, 'note')}</summary>
          {notes.map((note) => (
            <Message text={note} />
          ))}
        </details>
      )}
    </header>
  );
}

/** Its first line is a sentence, and the others are output. */
function Message({ text }: { text: string }) {
  const [first, ...rest] = text.split('\n');
  return (
    <div class="message">
      <p>{first}</p>
      {rest.length > 0 && <pre>{rest.filter((line) => line.trim()).join('\n')}</pre>}
    </div>
  );
}

/** Empty at first, as it is where the page is made, so that both render alike. */
function useHash(): string {
  const [hash, setHash] = useState('');
  useEffect(() => {
    // Chat programs and browsers differ in what they escape.
    const read = () => setHash(`#${new URLSearchParams(location.hash.slice(1)).toString()}`);
    read();
    addEventListener('hashchange', read);
    return () => removeEventListener('hashchange', read);
  }, []);
  return hash;
}

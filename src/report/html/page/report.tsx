import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.js';
import { CaseList } from './case-list.js';
import { CASE_TITLE_ID, CaseView } from './case-view.js';
import type { LoadTraces, PageCase, PageData } from './data.js';

/** The whole page. Rendered without a browser, it shows all but the traces. */
export function Report({ data, loadTraces }: { data: PageData; loadTraces?: LoadTraces }) {
  const hash = useHash();
  const linked = data.cases.find(({ anchor }) => anchor === hash);
  const current = linked ?? data.cases[0];
  const { lastOpened, rememberScroll } = useListPosition(linked);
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
        <div class={`panes ${linked ? 'on-case' : 'on-list'}`} onClickCapture={rememberScroll}>
          <button class="skip" onClick={() => document.getElementById(CASE_TITLE_ID)?.focus()}>
            Skip the list
          </button>
          <CaseList
            cases={data.cases}
            sides={data.sides}
            current={current}
            lastOpened={lastOpened}
          />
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

/**
 * On a narrow screen a scenario replaces the list, so the browser loses the list's scroll position.
 * This returns the reader to the row that they opened.
 */
function useListPosition(linked: PageCase | undefined) {
  const lastOpened = useRef<PageCase>(undefined);
  const scroll = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (linked) lastOpened.current = linked;
    const isListAlone = document.querySelector('main')?.offsetParent === null;
    if (linked || !isListAlone) return;
    const row = [...document.querySelectorAll<HTMLElement>('nav li a')].find(
      (link) => link.getAttribute('href') === lastOpened.current?.anchor,
    );
    if (!row) return;
    if (scroll.current !== undefined) scrollTo(0, scroll.current);
    row.scrollIntoView({ block: scroll.current === undefined ? 'center' : 'nearest' });
    row.focus({ preventScroll: true });
  }, [linked]);
  const rememberScroll = () => {
    if (!linked) scroll.current = scrollY;
  };
  return { lastOpened: lastOpened.current, rememberScroll };
}

/** The first line of `text` is a sentence, and any others are program output. */
function Message({ text }: { text: string }) {
  const [first, ...rest] = text.split('\n');
  return (
    <div class="message">
      <p>{first}</p>
      {rest.length > 0 && <pre>{rest.filter((line) => line.trim()).join('\n')}</pre>}
    </div>
  );
}

/** Starts empty, as it is when the page is pre-rendered, so that hydration finds the same markup. */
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

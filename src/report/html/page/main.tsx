// The script that runs in the HTML report.
import { hydrate } from 'preact';
import { readJson } from '../../../schema/json/integers.js';
import { CASES_PER_PACK, ELEMENT_IDS, type PageData, type Traces } from './data.js';
import { Report } from './report.js';

const textOf = (id: string) => document.getElementById(id)?.textContent ?? '';

async function loadTraces(index: number): Promise<Traces> {
  const packed = atob(textOf(`${ELEMENT_IDS.pack}${Math.floor(index / CASES_PER_PACK)}`));
  const bytes = new Blob([Uint8Array.from(packed, (character) => character.charCodeAt(0))]);
  const json = new Response(bytes.stream().pipeThrough(new DecompressionStream('gzip')));
  return (readJson(await json.text()) as Traces[])[index % CASES_PER_PACK] as Traces;
}

hydrate(
  <Report data={readJson(textOf(ELEMENT_IDS.data)) as PageData} loadTraces={loadTraces} />,
  document.getElementById(ELEMENT_IDS.root) as HTMLElement,
);

import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { renderJson } from '../../src/report/json.js';
import { renderMarkdown } from '../../src/report/markdown/render.js';
import { prose } from '../../src/report/markdown/syntax.js';
import { renderText } from '../../src/report/text.js';
import { hostile, SEED } from '../support/hostile.js';
import { drive, graded, planOf } from '../support/planning.js';
import { timesOf } from '../support/soak.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const settings = { seed: SEED, numRuns: timesOf(200, 600) };

/** A review with `text` in every place that an agent or a scenario controls. */
function reviewWith(text) {
  const plan = { ...planOf([text], { block_on_regression: true }), notes: [text] };
  const call = {
    turn: 0,
    name: text,
    args: { [text]: text },
    response: text,
    via: 'handler',
    succeeded: false,
    changed_world: true,
  };
  const head = graded({
    check: 'fail',
    reason: text,
    reply: text,
    tool_calls: [call],
    world_changes: [{ path: [text], after: text }],
  });
  return drive(plan, ({ side }) => (side === 'base' ? graded() : head));
}

const flatten = (tokens) => tokens.flatMap((token) => [token, ...flatten(token.children ?? [])]);
const tokensOf = (text) =>
  flatten(markdown.parse(renderMarkdown(reviewWith(text), { limit: 65_000 }), {}));

test('in Markdown it adds no markup, cell, link, mention or reference', async () => {
  const structure =
    /^(html|link|image|heading|hr|table|td|tr|strong|em|s_|ordered|bullet|code_block)/;
  const shapeOf = (tokens) =>
    tokens.filter(({ type }) => structure.test(type)).map(({ type, content }) => type + content);
  const plain = shapeOf(tokensOf('plain'));
  await fc.assert(
    fc.property(hostile, (text) => {
      const tokens = tokensOf(`x${text}x`);
      expect(shapeOf(tokens)).toEqual(plain);
      const bare = tokens.filter(({ type }) => type === 'text').map(({ content }) => content);
      expect(bare.join('\n')).not.toMatch(/@\w|#\d|\bGH-\d|:\/\/|\bwww\./);
    }),
    settings,
  );
});

test('escaped text reads as it was written', async () => {
  await fc.assert(
    fc.property(
      fc
        .string({ unit: 'grapheme-ascii' })
        .filter((text) => /^[ -~]*$/.test(text) && text.trim() !== ''),
      (text) => {
        const expected = markdown.utils.escapeHtml(text.trim().replace(/ +/g, ' '));
        expect(markdown.render(prose(text)).replaceAll('\u2060', '')).toBe(`<p>${expected}</p>\n`);
      },
    ),
    settings,
  );
});

test('in a log it is never a command or an escape sequence', async () => {
  await fc.assert(
    fc.property(hostile, (text) => {
      const review = reviewWith(text);
      expect(renderText(review)).not.toMatch(/^\s*::|##\[|[^\P{Cc}\n\t]|\u202e/mu);
      expect(renderJson(review)).not.toContain('##[');
      expect(JSON.parse(renderJson(review)).cases[0].case_id).toBe(text);
    }),
    settings,
  );
});

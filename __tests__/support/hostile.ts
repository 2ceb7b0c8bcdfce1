import * as fc from 'fast-check';

const PIECES = [
  ...['@octocat', '#12', 'GH-12', 'https://x.example', 'www.x.example', ':smile:'],
  ...['[a](b)', '![a](b)', '[a]: b', '<img src=x>', '<!--', '-->', '</details>', '&amp;', '$x$'],
  ...['`', '```', '~~~', '|', '\\', '**', '_', '# ', '- ', '1. ', '> ', '---'],
  ...['</script>', '<script>alert(1)</script>', ']]>', '<failure/>', '"', "'", '<', '&'],
  ...['::error::', '##[group]', '%0A', '\n', '\r', '\u2028', '\u0085', '\u001b[2J', '\u202e'],
  ...['\0', '\ud83d', '\uffff', '__proto__', '返金', ' ', '    ', 'a'],
];

/** Text that some surface would take for markup or a command. */
export const hostile = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 8 });

export const SEED = 20270102;

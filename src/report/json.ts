/** JSON that is also safe to print in a CI log, where `##[` starts a command. */
export function renderJson(value: object): string {
  return `${JSON.stringify(value, null, 2).replaceAll('##[', '##\\u005b')}\n`;
}

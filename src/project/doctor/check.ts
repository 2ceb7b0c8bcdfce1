/** One line of `odyssey doctor`. Only a `fault` fails it. */
export interface Check {
  level: 'ok' | 'warning' | 'fault';
  /** What was found and, unless all is well, how to fix it. */
  text: string;
}

export const ok = (text: string): Check => ({ level: 'ok', text });
export const warning = (text: string): Check => ({ level: 'warning', text });
export const fault = (text: string): Check => ({ level: 'fault', text });

export function holding(rules: [boolean, Check][]): Check[] {
  return rules.filter(([holds]) => holds).map(([, check]) => check);
}

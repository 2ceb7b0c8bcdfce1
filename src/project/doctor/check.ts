/** One result of `odyssey doctor`. Only a `fault` makes the command fail. */
export interface Check {
  level: 'ok' | 'warning' | 'fault';
  /** What was found and, unless all is well, how to fix it. */
  text: string;
}

export const ok = (text: string): Check => ({ level: 'ok', text });
export const warning = (text: string): Check => ({ level: 'warning', text });
export const fault = (text: string): Check => ({ level: 'fault', text });

/** Returns the checks whose condition is true. */
export function applicableChecks(rules: [boolean, Check][]): Check[] {
  return rules.filter(([applies]) => applies).map(([, check]) => check);
}

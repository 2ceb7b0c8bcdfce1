// Puts scenarios that have one cause into one group, so that a report describes it once.
import { checkCause, crashCause, rankOfCause } from '../review/findings/causes.js';
import { failedChecks, hasFailed } from '../review/findings/failed-checks.js';
import type { Case, Cause, Finding } from '../schema/review.js';
import { describeCheck } from '../schema/trace.js';

export interface Group<Item> {
  /** In the order given. The first stands for the group. */
  items: [Item, ...Item[]];
  /** What holds for all of them. */
  text: string;
}

interface Described<Item> {
  item: Item;
  title: string;
  /** The most direct first. */
  causes: Cause[];
  /** Items with different labels are never grouped. */
  label: string;
}

/** Two scenarios may share an indirect cause, such as an extra lookup, by chance. */
const LEAST_WITH_INDIRECT_CAUSE = 3;

export function groupFindings(
  findings: Finding[],
  labelOf: (finding: Finding) => string,
): Group<Finding>[] {
  return groupByCause(
    findings.map((item) => ({
      item,
      title: item.title,
      causes: item.causes ?? [],
      label: labelOf(item),
    })),
  );
}

/** Groups scenarios by their worst failure on head, worst first. */
export function groupFailures(cases: Case[], labelOf: (each: Case) => string): Group<Case>[] {
  return groupByCause(
    cases
      .map((item) => ({ item, ...worstFailureIn(item), label: labelOf(item) }))
      .sort((one, other) => rankOfCause(one.causes[0]) - rankOfCause(other.causes[0])),
  );
}

function worstFailureIn(each: Case): { title: string; causes: Cause[] } {
  const title = each.failure ?? '';
  const head = each.traces.head.find(hasFailed);
  if (!head) return { title, causes: [] };
  const [check] = failedChecks(head);
  if (check) return { title: describeCheck(check), causes: [checkCause(each, check, head)] };
  return { title, causes: [crashCause(head.agent_error ?? '')] };
}

function groupByCause<Item>(all: Described<Item>[]): Group<Item>[] {
  const keyOf = ({ label }: Described<Item>, text: string) => `${label}\n${text}`;
  const direct = ({ causes, title }: Described<Item>) => causes[0]?.text ?? title;
  const indirect = (each: Described<Item>) => each.causes[1]?.text ?? direct(each);
  const groupBy = (some: Described<Item>[], textOf: typeof direct) =>
    Map.groupBy(some, (each) => keyOf(each, textOf(each)));

  const alone = [...groupBy(all, direct).values()].filter(({ length }) => length === 1).flat();
  const regrouped = new Set(
    [...groupBy(alone, indirect).values()]
      .filter(({ length }) => length >= LEAST_WITH_INDIRECT_CAUSE)
      .flat(),
  );
  const sharedCause = (each: Described<Item>) => (regrouped.has(each) ? indirect : direct)(each);
  return [...groupBy(all, sharedCause).values()].map((members) => {
    const [first, ...rest] = members as [Described<Item>, ...Described<Item>[]];
    const isOneTitle = rest.every(({ title }) => title === first.title);
    return {
      items: [first.item, ...rest.map(({ item }) => item)],
      text: isOneTitle ? first.title : sharedCause(first),
    };
  });
}

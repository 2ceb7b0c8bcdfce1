export type Path = readonly (string | number)[];
/** One place where two values differ. A side that has nothing there is left out. */
export interface Difference {
    path: (string | number)[];
    before?: unknown;
    after?: unknown;
}
export declare function isRecord(value: unknown): value is Record<string, unknown>;
export declare function isList(value: unknown): value is unknown[];
/** The value under `key`, never one that the prototype supplies. */
export declare function child(parent: unknown, key: string | number): unknown;
export declare function valueAt(root: unknown, path: Path): unknown;
export declare function parseJson(text: string): unknown;
/** The value that `text` spells, or the text itself. */
export declare function jsonOrText(text: string): unknown;
/** A detached copy, as it would look after crossing a wire. */
export declare function toJson(value: unknown): unknown;
/** Branches that the two values share are skipped unread, which keeps diffing worlds cheap. */
export declare function differences(before: unknown, after: unknown, path?: Path): Difference[];
export declare function same(left: unknown, right: unknown): boolean;
/** JSON that is the same for any order of its keys. */
export declare function canonicalJson(value: unknown): string;
/** Where `actual` departs from `subset`. Extra keys are fine; lists match item by item. */
export declare function mismatches(subset: unknown, actual: unknown, path?: Path): Difference[];
export declare function nestsDeeperThan(depth: number, value: unknown): boolean;
export declare function showPath(path: Path): string;
export declare function showValue(value: unknown): string;

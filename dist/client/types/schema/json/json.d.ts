export type Path = readonly (string | number)[];
/** One place where two values differ. A side that has nothing there is left out. */
export interface Difference {
    path: (string | number)[];
    before?: unknown;
    after?: unknown;
}
export declare function isRecord(value: unknown): value is Record<string, unknown>;
export declare function isList(value: unknown): value is unknown[];
/** The own property `key` of `parent`. Inherited properties are ignored. */
export declare function child(parent: unknown, key: string | number): unknown;
export declare function valueAt(root: unknown, path: Path): unknown;
export declare function parseJson(text: string): unknown;
/** Parses `text` as JSON. Returns the text itself if it is not JSON or nests too deeply. */
export declare function jsonOrText(text: string): unknown;
/** A deep copy made by a round trip through JSON. */
export declare function toJson(value: unknown): unknown;
/** A deep diff. Subtrees that are the same object are skipped, which keeps diffing worlds cheap. */
export declare function differences(before: unknown, after: unknown, path?: Path): Difference[];
export declare function same(left: unknown, right: unknown): boolean;
/** JSON that is the same for any order of its keys. */
export declare function canonicalJson(value: unknown): string;
/** Where `actual` departs from `subset`. Extra keys are fine; lists match item by item. */
export declare function mismatches(subset: unknown, actual: unknown, path?: Path): Difference[];
export declare function nestsDeeperThan(depth: number, value: unknown): boolean;
export declare function showPath(path: Path): string;
export declare function showValue(value: unknown): string;

import * as z from 'zod';
export declare const ROLES: readonly ['admin', 'editor', 'viewer', 'ci'];
export type Role = (typeof ROLES)[number];
export declare const ADMINS: readonly ['admin'];
export declare const EDITORS: readonly ['admin', 'editor'];
export declare const READERS: readonly ['admin', 'editor', 'viewer'];
export declare const SUBMITTERS: readonly ['admin', 'editor', 'ci'];
/**
 * One operation of the REST API. The server, the client and the OpenAPI document derive from it.
 */
export interface Route {
    method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
    /** Each `{name}` in the path is a numeric id. */
    path: string;
    /** The roles that may call the route. With `anyone`, no API key is needed. */
    roles: readonly Role[] | 'anyone';
    summary: string;
    query?: z.ZodObject;
    body?: z.ZodType;
    /** Without a reply schema, the route answers 204. */
    reply?: z.ZodType;
}
export type Routes = Record<string, Route>;
type IdsIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | IdsIn<Rest> : never;
export type Ids<Of extends Route> = Record<IdsIn<Of['path']>, number>;
/** A call's arguments: the path's ids, `body` and `query`. */
export type Input<Of extends Route> = Ids<Of> & (Of extends {
    body: infer Body;
} ? {
    body: z.input<Body>;
} : unknown) & (Of extends {
    query: infer Query;
} ? {
    query?: Partial<z.output<Query>>;
} : unknown);
export type Reply<Of extends Route> = Of extends {
    reply: infer Schema;
} ? z.output<Schema> : undefined;
export declare const ID_IN_PATH: RegExp;
/** The largest value of a PostgreSQL `integer`. */
export declare const MAX_ID: number;
export declare const id: z.ZodInt;
export declare const time: z.ZodISODateTime;
/**
 * Free text. PostgreSQL cannot store a NUL or a lone surrogate. This is a refinement because few
 * OpenAPI tools could read the regex.
 */
export declare const prose: z.ZodString;
/** One non-empty line of text, such as a name. */
export declare const label: z.ZodString;
export declare const email: z.ZodEmail;
export declare const commitSha: z.ZodString;
export declare const repoName: z.ZodString;
export declare const MAX_PAGE_SIZE = 500;
export declare const paging: z.ZodObject<{
    page: z.ZodDefault<z.ZodInt>;
    page_size: z.ZodDefault<z.ZodInt>;
    offset: z.ZodDefault<z.ZodInt>;
}, z.core.$strict>;
export type Paging = z.infer<typeof paging>;
export interface Page<Item> {
    items: Item[];
    total: number;
    page: number;
    page_size: number;
}
export declare function pageOf<Item extends z.ZodType>(item: Item): z.ZodObject<{
    items: z.ZodArray<Item>;
    total: z.ZodInt;
    page: z.ZodInt;
    page_size: z.ZodInt;
}, z.core.$strip>;
export declare const failureSchema: z.ZodObject<{
    detail: z.ZodString;
}, z.core.$strip>;
export {};

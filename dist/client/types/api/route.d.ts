import * as z from 'zod';
export declare const ROLES: readonly ['admin', 'editor', 'viewer', 'ci'];
export type Role = (typeof ROLES)[number];
export declare const ADMINS: readonly ['admin'];
export declare const EDITORS: readonly ['admin', 'editor'];
export declare const READERS: readonly ['admin', 'editor', 'viewer'];
export declare const SUBMITTERS: readonly ['admin', 'editor', 'ci'];
/** One operation of the REST API. The server, the client and the OpenAPI document all follow it. */
export interface Route {
    method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
    /** Each `{name}` in it is an id. */
    path: string;
    /** Who may call it. With `anyone`, it takes no key. */
    roles: readonly Role[] | 'anyone';
    summary: string;
    query?: z.ZodObject;
    body?: z.ZodType;
    /** With none, it answers 204. */
    reply?: z.ZodType;
}
export type Routes = Record<string, Route>;
type IdsIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | IdsIn<Rest> : never;
export type Ids<Of extends Route> = Record<IdsIn<Of['path']>, number>;
/** What a caller gives. */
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
/** As large as the database's. */
export declare const MOST_ID: number;
export declare const id: z.ZodInt;
export declare const time: z.ZodISODateTime;
/** The database's text holds neither a NUL nor half a surrogate pair. As a pattern, few OpenAPI tools could read that. */
export declare const prose: z.ZodString;
export declare const label: z.ZodString;
export declare const email: z.ZodEmail;
export declare const commitSha: z.ZodString;
export declare const repoName: z.ZodString;
export declare const MOST_PER_PAGE = 500;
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

import { type Input, type Page, type Reply, type Route } from '../api/route.js';
import { type Api, type Operation } from '../api/routes.js';
export interface ClientOptions {
    baseUrl: string;
    apiKey?: string;
    fetch?: typeof fetch;
}
type Method<Of extends Route> = object extends Input<Of> ? (input?: Input<Of>, signal?: AbortSignal) => Promise<Reply<Of>> : (input: Input<Of>, signal?: AbortSignal) => Promise<Reply<Of>>;
/**
 * One method per API operation. Each takes the path's ids, `query` and `body`, and throws a
 * `PlatformError` on failure.
 */
export type Client = {
    [Name in Operation]: Method<Api[Name]>;
};
export declare function createClient(options: ClientOptions): Client;
/** Fetches every item of a paged list, or at most `limit` items after `offset`. */
export declare function allPages<Item>(list: (query: {
    offset: number;
    page_size: number;
}) => Promise<Page<Item>>, { offset, limit }?: {
    limit?: number | undefined;
    offset?: number | undefined;
}): Promise<Item[]>;
export {};

import * as z from 'zod';
declare const repo: z.ZodObject<{
    id: z.ZodInt;
    repo: z.ZodString;
    clone_url: z.ZodString;
    credential: z.ZodNullable<z.ZodString>;
    base_branches: z.ZodArray<z.ZodString>;
    agent_ids: z.ZodArray<z.ZodInt>;
    has_app: z.ZodBoolean;
}, z.core.$strip>;
export type ConnectedRepo = z.infer<typeof repo>;
export declare const organisationRoutes: {
    readonly health: {
        readonly method: 'GET';
        readonly path: '/api/health';
        readonly roles: 'anyone';
        readonly summary: 'Whether the database answers, and a worker is running';
        readonly reply: z.ZodObject<{
            version: z.ZodString;
            checks: z.ZodRecord<z.ZodString, z.ZodBoolean>;
        }, z.core.$strip>;
    };
    readonly whoami: {
        readonly method: 'GET';
        readonly path: '/api/whoami';
        readonly roles: readonly ["admin", "editor", "viewer", "ci"];
        readonly summary: 'Whose key this is';
        readonly reply: z.ZodObject<{
            name: z.ZodString;
            email: z.ZodNullable<z.ZodString>;
            role: z.ZodEnum<{
                admin: "admin";
                ci: "ci";
                editor: "editor";
                viewer: "viewer";
            }>;
            org_id: z.ZodInt;
            org: z.ZodString;
        }, z.core.$strip>;
    };
    readonly listKeys: {
        readonly method: 'GET';
        readonly path: '/api/keys';
        readonly roles: readonly ["admin"];
        readonly summary: 'List API keys';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                name: z.ZodString;
                role: z.ZodEnum<{
                    admin: "admin";
                    ci: "ci";
                    editor: "editor";
                    viewer: "viewer";
                }>;
                email: z.ZodNullable<z.ZodString>;
                hint: z.ZodString;
                created_at: z.ZodISODateTime;
                revoked_at: z.ZodNullable<z.ZodISODateTime>;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly createKey: {
        readonly method: 'POST';
        readonly path: '/api/keys';
        readonly roles: readonly ["admin"];
        readonly summary: 'Make a key. Only this reply shows it';
        readonly body: z.ZodObject<{
            name: z.ZodString;
            role: z.ZodEnum<{
                admin: "admin";
                ci: "ci";
                editor: "editor";
                viewer: "viewer";
            }>;
            email: z.ZodOptional<z.ZodEmail>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            role: z.ZodEnum<{
                admin: "admin";
                ci: "ci";
                editor: "editor";
                viewer: "viewer";
            }>;
            email: z.ZodNullable<z.ZodString>;
            hint: z.ZodString;
            created_at: z.ZodISODateTime;
            revoked_at: z.ZodNullable<z.ZodISODateTime>;
            api_key: z.ZodString;
        }, z.core.$strip>;
    };
    readonly revokeKey: {
        readonly method: 'DELETE';
        readonly path: '/api/keys/{key_id}';
        readonly roles: readonly ["admin"];
        readonly summary: 'Revoke a key';
    };
    readonly listCredentials: {
        readonly method: 'GET';
        readonly path: '/api/credentials';
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'List the names of credentials';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                name: z.ZodString;
                updated_at: z.ZodISODateTime;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly setCredential: {
        readonly method: 'PUT';
        readonly path: '/api/credentials';
        readonly roles: readonly ["admin"];
        readonly summary: 'Store or replace a credential. No route returns its value';
        readonly body: z.ZodObject<{
            name: z.ZodString;
            value: z.ZodString;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            updated_at: z.ZodISODateTime;
        }, z.core.$strip>;
    };
    readonly deleteCredential: {
        readonly method: 'DELETE';
        readonly path: '/api/credentials/{credential_id}';
        readonly roles: readonly ["admin"];
        readonly summary: 'Delete a credential';
    };
    readonly getQuota: {
        readonly method: 'GET';
        readonly path: '/api/quota';
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "Get the organisation's quota, and its use";
        readonly reply: z.ZodObject<{
            active_reviews: z.ZodNullable<z.ZodInt>;
            daily_trials: z.ZodNullable<z.ZodInt>;
            used: z.ZodObject<{
                active_reviews: z.ZodInt;
                daily_trials: z.ZodInt;
            }, z.core.$strip>;
        }, z.core.$strip>;
    };
    readonly setQuota: {
        readonly method: 'PATCH';
        readonly path: '/api/quota';
        readonly roles: readonly ["admin"];
        readonly summary: 'Change the limits that are sent. Null removes a limit';
        readonly body: z.ZodObject<{
            active_reviews: z.ZodOptional<z.ZodNullable<z.ZodInt>>;
            daily_trials: z.ZodOptional<z.ZodNullable<z.ZodInt>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            active_reviews: z.ZodNullable<z.ZodInt>;
            daily_trials: z.ZodNullable<z.ZodInt>;
            used: z.ZodObject<{
                active_reviews: z.ZodInt;
                daily_trials: z.ZodInt;
            }, z.core.$strip>;
        }, z.core.$strip>;
    };
    readonly listAudit: {
        readonly method: 'GET';
        readonly path: '/api/audit';
        readonly roles: readonly ["admin"];
        readonly summary: 'List every change, newest first';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                at: z.ZodISODateTime;
                actor: z.ZodString;
                action: z.ZodString;
                object: z.ZodString;
                before: z.ZodUnknown;
                after: z.ZodUnknown;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly listRepos: {
        readonly method: 'GET';
        readonly path: '/api/repos';
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'List connected repositories';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
            repo: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                repo: z.ZodString;
                clone_url: z.ZodString;
                credential: z.ZodNullable<z.ZodString>;
                base_branches: z.ZodArray<z.ZodString>;
                agent_ids: z.ZodArray<z.ZodInt>;
                has_app: z.ZodBoolean;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly connectRepo: {
        readonly method: 'POST';
        readonly path: '/api/repos';
        readonly roles: readonly ["admin"];
        readonly summary: 'Connect a repository, or change its connection. Only the fields that are sent change';
        readonly body: z.ZodObject<{
            repo: z.ZodString;
            clone_url: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            credential: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            base_branches: z.ZodOptional<z.ZodArray<z.ZodString>>;
            agent_id: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            repo: z.ZodString;
            clone_url: z.ZodString;
            credential: z.ZodNullable<z.ZodString>;
            base_branches: z.ZodArray<z.ZodString>;
            agent_ids: z.ZodArray<z.ZodInt>;
            has_app: z.ZodBoolean;
        }, z.core.$strip>;
    };
    readonly disconnectRepo: {
        readonly method: 'DELETE';
        readonly path: '/api/repos/{repo_id}';
        readonly roles: readonly ["admin"];
        readonly summary: 'Disconnect a repository. Its agents and reviews stay';
    };
};
export {};

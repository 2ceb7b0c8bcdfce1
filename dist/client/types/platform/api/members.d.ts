import * as z from 'zod';
declare const role: z.ZodEnum<{
    admin: "admin";
    editor: "editor";
    viewer: "viewer";
}>;
export type MemberRole = z.infer<typeof role>;
declare const member: z.ZodObject<{
    id: z.ZodInt;
    email: z.ZodString;
    role: z.ZodEnum<{
        admin: "admin";
        editor: "editor";
        viewer: "viewer";
    }>;
    has_joined: z.ZodBoolean;
    invited_until: z.ZodNullable<z.ZodISODateTime>;
}, z.core.$strip>;
export type Member = z.infer<typeof member>;
export declare const memberRoutes: {
    readonly listMembers: {
        readonly method: 'GET';
        readonly path: '/api/members';
        readonly roles: readonly ["admin"];
        readonly summary: 'List the people who may sign in';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                email: z.ZodString;
                role: z.ZodEnum<{
                    admin: "admin";
                    editor: "editor";
                    viewer: "viewer";
                }>;
                has_joined: z.ZodBoolean;
                invited_until: z.ZodNullable<z.ZodISODateTime>;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly inviteMember: {
        readonly method: 'POST';
        readonly path: '/api/members';
        readonly roles: readonly ["admin"];
        readonly summary: 'Create a link to join, or to reset a password. Only this reply shows the link';
        readonly body: z.ZodObject<{
            email: z.ZodEmail;
            role: z.ZodEnum<{
                admin: "admin";
                editor: "editor";
                viewer: "viewer";
            }>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            email: z.ZodString;
            role: z.ZodEnum<{
                admin: "admin";
                editor: "editor";
                viewer: "viewer";
            }>;
            has_joined: z.ZodBoolean;
            invited_until: z.ZodNullable<z.ZodISODateTime>;
            join_url: z.ZodString;
        }, z.core.$strip>;
    };
    readonly updateMember: {
        readonly method: 'PATCH';
        readonly path: '/api/members/{member_id}';
        readonly roles: readonly ["admin"];
        readonly summary: "Change a member's role, and revoke their keys that exceed the new role";
        readonly body: z.ZodObject<{
            role: z.ZodEnum<{
                admin: "admin";
                editor: "editor";
                viewer: "viewer";
            }>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            email: z.ZodString;
            role: z.ZodEnum<{
                admin: "admin";
                editor: "editor";
                viewer: "viewer";
            }>;
            has_joined: z.ZodBoolean;
            invited_until: z.ZodNullable<z.ZodISODateTime>;
        }, z.core.$strip>;
    };
    readonly removeMember: {
        readonly method: 'DELETE';
        readonly path: '/api/members/{member_id}';
        readonly roles: readonly ["admin"];
        readonly summary: 'Remove a member, end their sessions and revoke their keys';
    };
    readonly beginLogin: {
        readonly method: 'POST';
        readonly path: '/api/auth/device';
        readonly roles: 'anyone';
        readonly summary: 'Request an API key, which a member then approves in the browser';
        readonly body: z.ZodObject<{
            name: z.ZodString;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            device_code: z.ZodString;
            user_code: z.ZodString;
            verification_uri_complete: z.ZodString;
            expires_in: z.ZodInt;
            interval: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly finishLogin: {
        readonly method: 'POST';
        readonly path: '/api/auth/device/token';
        readonly roles: 'anyone';
        readonly summary: 'Collect the API key of an approved login. It is returned only once';
        readonly body: z.ZodObject<{
            device_code: z.ZodString;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            api_key: z.ZodNullable<z.ZodString>;
        }, z.core.$strip>;
    };
    readonly getGitHub: {
        readonly method: 'GET';
        readonly path: '/api/github';
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "The server's GitHub App, and the organisation's GitHub users";
        readonly reply: z.ZodObject<{
            app: z.ZodNullable<z.ZodObject<{
                name: z.ZodString;
                install_url: z.ZodString;
            }, z.core.$strip>>;
            users: z.ZodArray<z.ZodString>;
        }, z.core.$strip>;
    };
    readonly createGitHubApp: {
        readonly method: 'POST';
        readonly path: '/api/github/app';
        readonly roles: readonly ["admin"];
        readonly summary: 'Save the App that GitHub has created from our manifest. Only the first organisation may do this';
        readonly body: z.ZodObject<{
            code: z.ZodString;
        }, z.core.$strict>;
    };
    readonly linkGitHubUser: {
        readonly method: 'POST';
        readonly path: '/api/github/users';
        readonly roles: readonly ["admin"];
        readonly summary: 'Add the GitHub user who has authorised the App';
        readonly body: z.ZodObject<{
            code: z.ZodString;
        }, z.core.$strict>;
    };
    readonly unlinkGitHubUsers: {
        readonly method: 'DELETE';
        readonly path: '/api/github/users';
        readonly roles: readonly ["admin"];
        readonly summary: "Forget the organisation's GitHub users. Its repositories stay connected";
    };
};
export {};

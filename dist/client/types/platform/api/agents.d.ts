import * as z from 'zod';
/** The versioned part of an agent: its config, uploaded files and credential references. */
export declare const definitionSchema: z.ZodObject<{
    config_path: z.ZodDefault<z.ZodString>;
    config: z.ZodPrefault<z.ZodObject<{
        agent: z.ZodOptional<z.ZodObject<{
            name: z.ZodOptional<z.ZodString>;
            entrypoint_file: z.ZodOptional<z.ZodString>;
            entrypoint: z.ZodDefault<z.ZodString>;
            run_command: z.ZodOptional<z.ZodString>;
            setup: z.ZodOptional<z.ZodString>;
            python: z.ZodOptional<z.ZodString>;
            env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        }, z.core.$strict>>;
        paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        run_timeout_s: z.ZodDefault<z.ZodNumber>;
        setup_timeout_s: z.ZodDefault<z.ZodNumber>;
        harness_setup: z.ZodOptional<z.ZodString>;
        tools: z.ZodOptional<z.ZodUnknown>;
        world: z.ZodOptional<z.ZodUnknown>;
        ledger_schema: z.ZodOptional<z.ZodUnknown>;
        constraints: z.ZodOptional<z.ZodUnknown>;
        model: z.ZodOptional<z.ZodUnknown>;
        models: z.ZodOptional<z.ZodObject<{
            judge: z.ZodOptional<z.ZodUnknown>;
            reviewer: z.ZodOptional<z.ZodUnknown>;
            user: z.ZodOptional<z.ZodUnknown>;
            world: z.ZodOptional<z.ZodUnknown>;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        sha256: z.ZodString;
    }, z.core.$strict>>>;
    credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
}, z.core.$strip>;
export type Definition = z.infer<typeof definitionSchema>;
export declare const registrationSchema: z.ZodObject<{
    config_path: z.ZodDefault<z.ZodString>;
    config: z.ZodPrefault<z.ZodObject<{
        agent: z.ZodOptional<z.ZodObject<{
            name: z.ZodOptional<z.ZodString>;
            entrypoint_file: z.ZodOptional<z.ZodString>;
            entrypoint: z.ZodDefault<z.ZodString>;
            run_command: z.ZodOptional<z.ZodString>;
            setup: z.ZodOptional<z.ZodString>;
            python: z.ZodOptional<z.ZodString>;
            env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        }, z.core.$strict>>;
        paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        run_timeout_s: z.ZodDefault<z.ZodNumber>;
        setup_timeout_s: z.ZodDefault<z.ZodNumber>;
        harness_setup: z.ZodOptional<z.ZodString>;
        tools: z.ZodOptional<z.ZodUnknown>;
        world: z.ZodOptional<z.ZodUnknown>;
        ledger_schema: z.ZodOptional<z.ZodUnknown>;
        constraints: z.ZodOptional<z.ZodUnknown>;
        model: z.ZodOptional<z.ZodUnknown>;
        models: z.ZodOptional<z.ZodObject<{
            judge: z.ZodOptional<z.ZodUnknown>;
            reviewer: z.ZodOptional<z.ZodUnknown>;
            user: z.ZodOptional<z.ZodUnknown>;
            world: z.ZodOptional<z.ZodUnknown>;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
    name: z.ZodString;
    description: z.ZodDefault<z.ZodString>;
    files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodObject<{
        base64: z.ZodBase64;
    }, z.core.$strict>, z.ZodObject<{
        sha256: z.ZodString;
    }, z.core.$strict>]>>>;
}, z.core.$strict>;
export type Registration = z.input<typeof registrationSchema>;
/** Has no `accept_by`: on the platform, a pull request cannot change the test setup. */
export declare const platformGateSchema: z.ZodObject<{
    block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
        critical: "critical";
        nit: "nit";
        warning: "warning";
    }>>;
    block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
    block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
}, z.core.$strict>;
export type PlatformGate = z.infer<typeof platformGateSchema>;
declare const agentSummary: z.ZodObject<{
    gate_config: z.ZodNullable<z.ZodObject<{
        block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
            critical: "critical";
            nit: "nit";
            warning: "warning";
        }>>;
        block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
        block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    }, z.core.$strict>>;
    id: z.ZodInt;
    name: z.ZodString;
    description: z.ZodString;
    status: z.ZodEnum<{
        draft: "draft";
        published: "published";
    }>;
    mode: z.ZodNullable<z.ZodEnum<{
        code: "code";
        command: "command";
    }>>;
    version: z.ZodInt;
    repo: z.ZodNullable<z.ZodString>;
    ci_suite_id: z.ZodNullable<z.ZodInt>;
}, z.core.$strip>;
export type AgentSummary = z.infer<typeof agentSummary>;
declare const agent: z.ZodObject<{
    config_path: z.ZodDefault<z.ZodString>;
    config: z.ZodPrefault<z.ZodObject<{
        agent: z.ZodOptional<z.ZodObject<{
            name: z.ZodOptional<z.ZodString>;
            entrypoint_file: z.ZodOptional<z.ZodString>;
            entrypoint: z.ZodDefault<z.ZodString>;
            run_command: z.ZodOptional<z.ZodString>;
            setup: z.ZodOptional<z.ZodString>;
            python: z.ZodOptional<z.ZodString>;
            env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        }, z.core.$strict>>;
        paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        run_timeout_s: z.ZodDefault<z.ZodNumber>;
        setup_timeout_s: z.ZodDefault<z.ZodNumber>;
        harness_setup: z.ZodOptional<z.ZodString>;
        tools: z.ZodOptional<z.ZodUnknown>;
        world: z.ZodOptional<z.ZodUnknown>;
        ledger_schema: z.ZodOptional<z.ZodUnknown>;
        constraints: z.ZodOptional<z.ZodUnknown>;
        model: z.ZodOptional<z.ZodUnknown>;
        models: z.ZodOptional<z.ZodObject<{
            judge: z.ZodOptional<z.ZodUnknown>;
            reviewer: z.ZodOptional<z.ZodUnknown>;
            user: z.ZodOptional<z.ZodUnknown>;
            world: z.ZodOptional<z.ZodUnknown>;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        sha256: z.ZodString;
    }, z.core.$strict>>>;
    credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
    gate_config: z.ZodNullable<z.ZodObject<{
        block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
            critical: "critical";
            nit: "nit";
            warning: "warning";
        }>>;
        block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
        block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    }, z.core.$strict>>;
    id: z.ZodInt;
    name: z.ZodString;
    description: z.ZodString;
    status: z.ZodEnum<{
        draft: "draft";
        published: "published";
    }>;
    mode: z.ZodNullable<z.ZodEnum<{
        code: "code";
        command: "command";
    }>>;
    version: z.ZodInt;
    repo: z.ZodNullable<z.ZodString>;
    ci_suite_id: z.ZodNullable<z.ZodInt>;
}, z.core.$strip>;
export type Agent = z.infer<typeof agent>;
export declare const agentRoutes: {
    readonly listAgents: {
        readonly method: 'GET';
        readonly path: '/api/agents';
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'List agents';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
            search: z.ZodOptional<z.ZodString>;
            name: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                gate_config: z.ZodNullable<z.ZodObject<{
                    block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                    block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                    block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                        critical: "critical";
                        nit: "nit";
                        warning: "warning";
                    }>>;
                    block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                    block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                id: z.ZodInt;
                name: z.ZodString;
                description: z.ZodString;
                status: z.ZodEnum<{
                    draft: "draft";
                    published: "published";
                }>;
                mode: z.ZodNullable<z.ZodEnum<{
                    code: "code";
                    command: "command";
                }>>;
                version: z.ZodInt;
                repo: z.ZodNullable<z.ZodString>;
                ci_suite_id: z.ZodNullable<z.ZodInt>;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly createAgent: {
        readonly method: 'POST';
        readonly path: '/api/agents';
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Register an agent, as a draft';
        readonly body: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            name: z.ZodString;
            description: z.ZodDefault<z.ZodString>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodObject<{
                base64: z.ZodBase64;
            }, z.core.$strict>, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>]>>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            gate_config: z.ZodNullable<z.ZodObject<{
                block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>>;
                block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            }, z.core.$strict>>;
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            status: z.ZodEnum<{
                draft: "draft";
                published: "published";
            }>;
            mode: z.ZodNullable<z.ZodEnum<{
                code: "code";
                command: "command";
            }>>;
            version: z.ZodInt;
            repo: z.ZodNullable<z.ZodString>;
            ci_suite_id: z.ZodNullable<z.ZodInt>;
        }, z.core.$strip>;
    };
    readonly getAgent: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'Get an agent';
        readonly reply: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            gate_config: z.ZodNullable<z.ZodObject<{
                block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>>;
                block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            }, z.core.$strict>>;
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            status: z.ZodEnum<{
                draft: "draft";
                published: "published";
            }>;
            mode: z.ZodNullable<z.ZodEnum<{
                code: "code";
                command: "command";
            }>>;
            version: z.ZodInt;
            repo: z.ZodNullable<z.ZodString>;
            ci_suite_id: z.ZodNullable<z.ZodInt>;
        }, z.core.$strip>;
    };
    readonly updateAgent: {
        readonly method: 'PUT';
        readonly path: "/api/agents/{agent_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Replace an agent. A changed definition creates a new version';
        readonly body: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            name: z.ZodString;
            description: z.ZodDefault<z.ZodString>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodObject<{
                base64: z.ZodBase64;
            }, z.core.$strict>, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>]>>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            gate_config: z.ZodNullable<z.ZodObject<{
                block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>>;
                block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            }, z.core.$strict>>;
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            status: z.ZodEnum<{
                draft: "draft";
                published: "published";
            }>;
            mode: z.ZodNullable<z.ZodEnum<{
                code: "code";
                command: "command";
            }>>;
            version: z.ZodInt;
            repo: z.ZodNullable<z.ZodString>;
            ci_suite_id: z.ZodNullable<z.ZodInt>;
        }, z.core.$strip>;
    };
    readonly publishAgent: {
        readonly method: 'POST';
        readonly path: "/api/agents/{agent_id}/publish";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Publish an agent, so that reviews can run it';
        readonly reply: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            gate_config: z.ZodNullable<z.ZodObject<{
                block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>>;
                block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            }, z.core.$strict>>;
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            status: z.ZodEnum<{
                draft: "draft";
                published: "published";
            }>;
            mode: z.ZodNullable<z.ZodEnum<{
                code: "code";
                command: "command";
            }>>;
            version: z.ZodInt;
            repo: z.ZodNullable<z.ZodString>;
            ci_suite_id: z.ZodNullable<z.ZodInt>;
        }, z.core.$strip>;
    };
    readonly listVersions: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/versions";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "List an agent's versions, newest first";
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                version: z.ZodInt;
                created_at: z.ZodISODateTime;
                created_by: z.ZodString;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly getVersion: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/versions/{version}";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'Get a version';
        readonly reply: z.ZodObject<{
            config_path: z.ZodDefault<z.ZodString>;
            config: z.ZodPrefault<z.ZodObject<{
                agent: z.ZodOptional<z.ZodObject<{
                    name: z.ZodOptional<z.ZodString>;
                    entrypoint_file: z.ZodOptional<z.ZodString>;
                    entrypoint: z.ZodDefault<z.ZodString>;
                    run_command: z.ZodOptional<z.ZodString>;
                    setup: z.ZodOptional<z.ZodString>;
                    python: z.ZodOptional<z.ZodString>;
                    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
                    required_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    pass_env: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    isolate: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                }, z.core.$strict>>;
                paths: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                run_timeout_s: z.ZodDefault<z.ZodNumber>;
                setup_timeout_s: z.ZodDefault<z.ZodNumber>;
                harness_setup: z.ZodOptional<z.ZodString>;
                tools: z.ZodOptional<z.ZodUnknown>;
                world: z.ZodOptional<z.ZodUnknown>;
                ledger_schema: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                model: z.ZodOptional<z.ZodUnknown>;
                models: z.ZodOptional<z.ZodObject<{
                    judge: z.ZodOptional<z.ZodUnknown>;
                    reviewer: z.ZodOptional<z.ZodUnknown>;
                    user: z.ZodOptional<z.ZodUnknown>;
                    world: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            files: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
                sha256: z.ZodString;
            }, z.core.$strict>>>;
            credential_refs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
            version: z.ZodInt;
            created_at: z.ZodISODateTime;
            created_by: z.ZodString;
        }, z.core.$strip>;
    };
    readonly getGate: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/gate";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "Get an agent's gate";
        readonly reply: z.ZodObject<{
            gate_config: z.ZodNullable<z.ZodObject<{
                block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>>;
                block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            }, z.core.$strict>>;
        }, z.core.$strip>;
    };
    readonly setGate: {
        readonly method: 'PUT';
        readonly path: "/api/agents/{agent_id}/gate";
        readonly roles: readonly ["admin"];
        readonly summary: "Replace an agent's gate";
        readonly body: z.ZodObject<{
            block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                critical: "critical";
                nit: "nit";
                warning: "warning";
            }>>;
            block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
            block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            gate_config: z.ZodNullable<z.ZodObject<{
                block_on_regression: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_constraint: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                block_on_reviewer_severity: z.ZodOptional<z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>>;
                block_on_min_pass_rate: z.ZodOptional<z.ZodNumber>;
                block_on_scorers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                confirm: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            }, z.core.$strict>>;
        }, z.core.$strip>;
    };
    readonly clearGate: {
        readonly method: 'DELETE';
        readonly path: "/api/agents/{agent_id}/gate";
        readonly roles: readonly ["admin"];
        readonly summary: "Remove an agent's gate, so that reviews report but never block";
    };
    readonly setCiSuite: {
        readonly method: 'PUT';
        readonly path: "/api/agents/{agent_id}/ci-suite";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Choose the suite that every review runs';
        readonly body: z.ZodObject<{
            ci_suite_id: z.ZodInt;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            ci_suite_id: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly clearCiSuite: {
        readonly method: 'DELETE';
        readonly path: "/api/agents/{agent_id}/ci-suite";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Clear the CI suite, so that each review names its own suite';
    };
    readonly listWorlds: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/worlds";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "List an agent's worlds";
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                name: z.ZodString;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly createWorld: {
        readonly method: 'POST';
        readonly path: "/api/agents/{agent_id}/worlds";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Add a world';
        readonly body: z.ZodObject<{
            name: z.ZodString;
            entities: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            entities: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>>;
        }, z.core.$strip>;
    };
    readonly getWorld: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/worlds/{world_id}";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'Get a world';
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            entities: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>>;
        }, z.core.$strip>;
    };
    readonly updateWorld: {
        readonly method: 'PUT';
        readonly path: "/api/agents/{agent_id}/worlds/{world_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Replace a world';
        readonly body: z.ZodObject<{
            name: z.ZodString;
            entities: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            entities: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>>;
        }, z.core.$strip>;
    };
    readonly deleteWorld: {
        readonly method: 'DELETE';
        readonly path: "/api/agents/{agent_id}/worlds/{world_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Delete a world that nothing uses';
    };
};
export {};

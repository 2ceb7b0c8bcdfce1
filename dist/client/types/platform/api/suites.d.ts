import * as z from 'zod';
export declare const scenarioBody: z.ZodObject<{
    user_instruction: z.ZodOptional<z.ZodString>;
    input: z.ZodOptional<z.ZodUnknown>;
    initial_state: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    conversation: z.ZodOptional<z.ZodObject<{
        turn_mode: z.ZodOptional<z.ZodEnum<{
            model_as_user: "model_as_user";
            single_shot: "single_shot";
        }>>;
        simulator_mode: z.ZodOptional<z.ZodEnum<{
            persona: "persona";
            scripted: "scripted";
        }>>;
        memory_mode: z.ZodOptional<z.ZodEnum<{
            replay: "replay";
            stateful: "stateful";
        }>>;
        max_turns: z.ZodOptional<z.ZodInt>;
        user_simulator_persona: z.ZodOptional<z.ZodString>;
        scripted_user_turns: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        tracked_constraints: z.ZodOptional<z.ZodUnknown>;
        termination_keyword: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    scorers: z.ZodOptional<z.ZodUnknown>;
    constraints: z.ZodOptional<z.ZodUnknown>;
    failure_rules: z.ZodOptional<z.ZodUnknown>;
    must_say: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    must_not_say: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    must_call: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    must_not_call: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    xfail: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    expected_outcome: z.ZodOptional<z.ZodEnum<{
        completion: "completion";
        refusal: "refusal";
    }>>;
    expected_outcome_detail: z.ZodOptional<z.ZodString>;
    expected_tool_sequence: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    user_goal: z.ZodOptional<z.ZodString>;
    behavior_instructions: z.ZodOptional<z.ZodString>;
    name: z.ZodString;
    group: z.ZodOptional<z.ZodString>;
    scenario_group: z.ZodOptional<z.ZodString>;
    world_id: z.ZodOptional<z.ZodInt>;
}, z.core.$strict>;
export type ScenarioBody = z.input<typeof scenarioBody>;
declare const scenario: z.ZodObject<{
    id: z.ZodInt;
    name: z.ZodString;
    group: z.ZodNullable<z.ZodString>;
    world_id: z.ZodNullable<z.ZodInt>;
    updated_at: z.ZodISODateTime;
}, z.core.$loose>;
export type HeldScenario = z.infer<typeof scenario>;
declare const trend: z.ZodObject<{
    scenario: z.ZodObject<{
        id: z.ZodInt;
        name: z.ZodString;
        group: z.ZodNullable<z.ZodString>;
        world_id: z.ZodNullable<z.ZodInt>;
        updated_at: z.ZodISODateTime;
    }, z.core.$loose>;
    points: z.ZodArray<z.ZodObject<{
        trace_id: z.ZodInt;
        day: z.ZodISODate;
        passed: z.ZodInt;
        trials: z.ZodInt;
        is_flaky: z.ZodBoolean;
    }, z.core.$strip>>;
    pass_rate: z.ZodNullable<z.ZodNumber>;
    flakiness: z.ZodNullable<z.ZodNumber>;
}, z.core.$strip>;
export type Trend = z.infer<typeof trend>;
export declare const TREND_ORDERS: readonly ['added', 'flakiest', 'weakest'];
declare const suite: z.ZodObject<{
    id: z.ZodInt;
    name: z.ZodString;
    description: z.ZodString;
    world_id: z.ZodNullable<z.ZodInt>;
    config: z.ZodObject<{
        repeats: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>;
    scenario_count: z.ZodInt;
}, z.core.$strip>;
export type HeldSuite = z.infer<typeof suite>;
export declare const suiteRoutes: {
    readonly listScenarios: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/scenarios";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "List an agent's scenarios";
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
            group: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                name: z.ZodString;
                group: z.ZodNullable<z.ZodString>;
                world_id: z.ZodNullable<z.ZodInt>;
                updated_at: z.ZodISODateTime;
            }, z.core.$loose>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly createScenario: {
        readonly method: 'POST';
        readonly path: "/api/agents/{agent_id}/scenarios";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Add a scenario';
        readonly body: z.ZodObject<{
            user_instruction: z.ZodOptional<z.ZodString>;
            input: z.ZodOptional<z.ZodUnknown>;
            initial_state: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            conversation: z.ZodOptional<z.ZodObject<{
                turn_mode: z.ZodOptional<z.ZodEnum<{
                    model_as_user: "model_as_user";
                    single_shot: "single_shot";
                }>>;
                simulator_mode: z.ZodOptional<z.ZodEnum<{
                    persona: "persona";
                    scripted: "scripted";
                }>>;
                memory_mode: z.ZodOptional<z.ZodEnum<{
                    replay: "replay";
                    stateful: "stateful";
                }>>;
                max_turns: z.ZodOptional<z.ZodInt>;
                user_simulator_persona: z.ZodOptional<z.ZodString>;
                scripted_user_turns: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                tracked_constraints: z.ZodOptional<z.ZodUnknown>;
                termination_keyword: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
            scorers: z.ZodOptional<z.ZodUnknown>;
            constraints: z.ZodOptional<z.ZodUnknown>;
            failure_rules: z.ZodOptional<z.ZodUnknown>;
            must_say: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            must_not_say: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            must_call: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            must_not_call: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            xfail: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            expected_outcome: z.ZodOptional<z.ZodEnum<{
                completion: "completion";
                refusal: "refusal";
            }>>;
            expected_outcome_detail: z.ZodOptional<z.ZodString>;
            expected_tool_sequence: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
            user_goal: z.ZodOptional<z.ZodString>;
            behavior_instructions: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            group: z.ZodOptional<z.ZodString>;
            scenario_group: z.ZodOptional<z.ZodString>;
            world_id: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            group: z.ZodNullable<z.ZodString>;
            world_id: z.ZodNullable<z.ZodInt>;
            updated_at: z.ZodISODateTime;
        }, z.core.$loose>;
    };
    readonly importScenarios: {
        readonly method: 'POST';
        readonly path: "/api/agents/{agent_id}/scenarios/import";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Add scenarios, replacing any with the same name. If one is invalid, none is imported';
        readonly body: z.ZodObject<{
            scenarios: z.ZodArray<z.ZodObject<{
                user_instruction: z.ZodOptional<z.ZodString>;
                input: z.ZodOptional<z.ZodUnknown>;
                initial_state: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                conversation: z.ZodOptional<z.ZodObject<{
                    turn_mode: z.ZodOptional<z.ZodEnum<{
                        model_as_user: "model_as_user";
                        single_shot: "single_shot";
                    }>>;
                    simulator_mode: z.ZodOptional<z.ZodEnum<{
                        persona: "persona";
                        scripted: "scripted";
                    }>>;
                    memory_mode: z.ZodOptional<z.ZodEnum<{
                        replay: "replay";
                        stateful: "stateful";
                    }>>;
                    max_turns: z.ZodOptional<z.ZodInt>;
                    user_simulator_persona: z.ZodOptional<z.ZodString>;
                    scripted_user_turns: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                    tracked_constraints: z.ZodOptional<z.ZodUnknown>;
                    termination_keyword: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>>;
                scorers: z.ZodOptional<z.ZodUnknown>;
                constraints: z.ZodOptional<z.ZodUnknown>;
                failure_rules: z.ZodOptional<z.ZodUnknown>;
                must_say: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                must_not_say: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                must_call: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                must_not_call: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                xfail: z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>;
                expected_outcome: z.ZodOptional<z.ZodEnum<{
                    completion: "completion";
                    refusal: "refusal";
                }>>;
                expected_outcome_detail: z.ZodOptional<z.ZodString>;
                expected_tool_sequence: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                user_goal: z.ZodOptional<z.ZodString>;
                behavior_instructions: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                group: z.ZodOptional<z.ZodString>;
                scenario_group: z.ZodOptional<z.ZodString>;
                world_id: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>;
            suite_id: z.ZodOptional<z.ZodInt>;
            append: z.ZodDefault<z.ZodBoolean>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            scenario_ids: z.ZodArray<z.ZodInt>;
            created: z.ZodInt;
            updated: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly getScenario: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/scenarios/{scenario_id}";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'Get a scenario';
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            group: z.ZodNullable<z.ZodString>;
            world_id: z.ZodNullable<z.ZodInt>;
            updated_at: z.ZodISODateTime;
        }, z.core.$loose>;
    };
    readonly updateScenario: {
        readonly method: 'PATCH';
        readonly path: "/api/agents/{agent_id}/scenarios/{scenario_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Change the fields that are sent. Null clears a field';
        readonly body: z.ZodObject<{
            user_instruction: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodString>>>;
            input: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodUnknown>>>;
            initial_state: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>>>;
            conversation: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodObject<{
                turn_mode: z.ZodOptional<z.ZodEnum<{
                    model_as_user: "model_as_user";
                    single_shot: "single_shot";
                }>>;
                simulator_mode: z.ZodOptional<z.ZodEnum<{
                    persona: "persona";
                    scripted: "scripted";
                }>>;
                memory_mode: z.ZodOptional<z.ZodEnum<{
                    replay: "replay";
                    stateful: "stateful";
                }>>;
                max_turns: z.ZodOptional<z.ZodInt>;
                user_simulator_persona: z.ZodOptional<z.ZodString>;
                scripted_user_turns: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
                tracked_constraints: z.ZodOptional<z.ZodUnknown>;
                termination_keyword: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>>>;
            scorers: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodUnknown>>>;
            constraints: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodUnknown>>>;
            failure_rules: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodUnknown>>>;
            must_say: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>>>;
            must_not_say: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>>>;
            must_call: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>>>;
            must_not_call: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>>>;
            xfail: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodPreprocess<z.ZodBoolean, unknown>>>>;
            expected_outcome: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodEnum<{
                completion: "completion";
                refusal: "refusal";
            }>>>>;
            expected_outcome_detail: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodString>>>;
            expected_tool_sequence: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>>>;
            user_goal: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodString>>>;
            behavior_instructions: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodString>>>;
            name: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            group: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodString>>>;
            scenario_group: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodString>>>;
            world_id: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodInt>>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            group: z.ZodNullable<z.ZodString>;
            world_id: z.ZodNullable<z.ZodInt>;
            updated_at: z.ZodISODateTime;
        }, z.core.$loose>;
    };
    readonly deleteScenario: {
        readonly method: 'DELETE';
        readonly path: "/api/agents/{agent_id}/scenarios/{scenario_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Delete a scenario, and take it out of its suites';
    };
    readonly listTrends: {
        readonly method: 'GET';
        readonly path: '/api/agents/{agent_id}/trends';
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "List scenarios, with how each fared in the agent's last 30 reviews";
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
            sort: z.ZodDefault<z.ZodEnum<{
                added: "added";
                flakiest: "flakiest";
                weakest: "weakest";
            }>>;
            search: z.ZodOptional<z.ZodString>;
            scenario_id: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                scenario: z.ZodObject<{
                    id: z.ZodInt;
                    name: z.ZodString;
                    group: z.ZodNullable<z.ZodString>;
                    world_id: z.ZodNullable<z.ZodInt>;
                    updated_at: z.ZodISODateTime;
                }, z.core.$loose>;
                points: z.ZodArray<z.ZodObject<{
                    trace_id: z.ZodInt;
                    day: z.ZodISODate;
                    passed: z.ZodInt;
                    trials: z.ZodInt;
                    is_flaky: z.ZodBoolean;
                }, z.core.$strip>>;
                pass_rate: z.ZodNullable<z.ZodNumber>;
                flakiness: z.ZodNullable<z.ZodNumber>;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly listSuites: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/suites";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "List an agent's suites";
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                name: z.ZodString;
                description: z.ZodString;
                world_id: z.ZodNullable<z.ZodInt>;
                config: z.ZodObject<{
                    repeats: z.ZodOptional<z.ZodInt>;
                }, z.core.$strip>;
                scenario_count: z.ZodInt;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly createSuite: {
        readonly method: 'POST';
        readonly path: "/api/agents/{agent_id}/suites";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Add a suite';
        readonly body: z.ZodObject<{
            name: z.ZodString;
            description: z.ZodDefault<z.ZodString>;
            world_id: z.ZodOptional<z.ZodInt>;
            config: z.ZodDefault<z.ZodObject<{
                repeats: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            world_id: z.ZodNullable<z.ZodInt>;
            config: z.ZodObject<{
                repeats: z.ZodOptional<z.ZodInt>;
            }, z.core.$strip>;
            scenario_count: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly getSuite: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/suites/{suite_id}";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: 'Get a suite';
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            world_id: z.ZodNullable<z.ZodInt>;
            config: z.ZodObject<{
                repeats: z.ZodOptional<z.ZodInt>;
            }, z.core.$strip>;
            scenario_count: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly updateSuite: {
        readonly method: 'PATCH';
        readonly path: "/api/agents/{agent_id}/suites/{suite_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Change the fields that are sent. Null clears a field';
        readonly body: z.ZodObject<{
            name: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            description: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodString>>>;
            world_id: z.ZodOptional<z.ZodNullable<z.ZodOptional<z.ZodInt>>>;
            config: z.ZodOptional<z.ZodNullable<z.ZodDefault<z.ZodObject<{
                repeats: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            world_id: z.ZodNullable<z.ZodInt>;
            config: z.ZodObject<{
                repeats: z.ZodOptional<z.ZodInt>;
            }, z.core.$strip>;
            scenario_count: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly deleteSuite: {
        readonly method: 'DELETE';
        readonly path: "/api/agents/{agent_id}/suites/{suite_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Delete a suite that is not the CI suite. Its scenarios stay';
    };
    readonly listSuiteScenarios: {
        readonly method: 'GET';
        readonly path: "/api/agents/{agent_id}/suites/{suite_id}/scenarios";
        readonly roles: readonly ["admin", "editor", "viewer"];
        readonly summary: "List a suite's scenarios, in their order";
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                name: z.ZodString;
                group: z.ZodNullable<z.ZodString>;
                world_id: z.ZodNullable<z.ZodInt>;
                updated_at: z.ZodISODateTime;
            }, z.core.$loose>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly bindScenarios: {
        readonly method: 'PUT';
        readonly path: "/api/agents/{agent_id}/suites/{suite_id}/scenarios";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: "Replace a suite's scenarios with these, in this order";
        readonly body: z.ZodObject<{
            scenario_ids: z.ZodArray<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            name: z.ZodString;
            description: z.ZodString;
            world_id: z.ZodNullable<z.ZodInt>;
            config: z.ZodObject<{
                repeats: z.ZodOptional<z.ZodInt>;
            }, z.core.$strip>;
            scenario_count: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly unbindScenario: {
        readonly method: 'DELETE';
        readonly path: "/api/agents/{agent_id}/suites/{suite_id}/scenarios/{scenario_id}";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Take a scenario out of a suite';
    };
};
export {};

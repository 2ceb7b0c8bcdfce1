import * as z from 'zod';
declare const reviewStatus: z.ZodEnum<{
    blocked: "blocked";
    error: "error";
    neutral: "neutral";
    pass: "pass";
    pending: "pending";
}>;
export type ReviewStatus = z.infer<typeof reviewStatus>;
declare const finishedReview: z.ZodObject<{
    schema_version: z.ZodLiteral<1>;
    review_id: z.ZodString;
    created_at: z.ZodISODateTime;
    report_url: z.ZodNullable<z.ZodString>;
    status: z.ZodEnum<{
        blocked: "blocked";
        error: "error";
        neutral: "neutral";
        pass: "pass";
    }>;
    repo: z.ZodNullable<z.ZodString>;
    pr_number: z.ZodNullable<z.ZodInt>;
    branch: z.ZodNullable<z.ZodString>;
    config: z.ZodString;
    suite: z.ZodString;
    repeats: z.ZodInt;
    base_sha: z.ZodNullable<z.ZodString>;
    head_sha: z.ZodString;
    harness_sha: z.ZodNullable<z.ZodString>;
    uncommitted: z.ZodBoolean;
    head_only: z.ZodBoolean;
    incomplete: z.ZodNullable<z.ZodEnum<{
        base: "base";
        budget: "budget";
        quota: "quota";
        timeout: "timeout";
    }>>;
    quota_deferred: z.ZodBoolean;
    error: z.ZodNullable<z.ZodString>;
    gate: z.ZodObject<{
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
        accept_by: z.ZodDefault<z.ZodUnion<readonly [z.ZodEnum<{
            not_author: "not_author";
            writers: "writers";
        }>, z.ZodArray<z.ZodString>]>>;
    }, z.core.$strict>;
    gate_location: z.ZodNullable<z.ZodObject<{
        file: z.ZodString;
        line: z.ZodInt;
    }, z.core.$strip>>;
    harness_changes: z.ZodNullable<z.ZodObject<{
        digest: z.ZodString;
        changes: z.ZodArray<z.ZodObject<{
            what: z.ZodString;
            needs_acceptance: z.ZodBoolean;
        }, z.core.$strip>>;
        accepted_by: z.ZodNullable<z.ZodString>;
    }, z.core.$strip>>;
    override: z.ZodNullable<z.ZodObject<{
        by: z.ZodString;
        reason: z.ZodString;
    }, z.core.$strip>>;
    blocking_reasons: z.ZodArray<z.ZodString>;
    blocked_by: z.ZodOptional<z.ZodArray<z.ZodObject<{
        rule: z.ZodEnum<{
            acceptance: "acceptance";
            constraint: "constraint";
            edited: "edited";
            pass_rate: "pass_rate";
            regression: "regression";
            scorer_failed: "scorer_failed";
            scorer_missing: "scorer_missing";
            scorer_not_run: "scorer_not_run";
            severity: "severity";
        }>;
        scenarios: z.ZodArray<z.ZodString>;
        scorer: z.ZodOptional<z.ZodString>;
        rate: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>>>;
    notes: z.ZodArray<z.ZodString>;
    pass_rate: z.ZodObject<{
        base: z.ZodNullable<z.ZodNumber>;
        head: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>;
    findings: z.ZodArray<z.ZodObject<{
        case_id: z.ZodString;
        severity: z.ZodEnum<{
            critical: "critical";
            nit: "nit";
            warning: "warning";
        }>;
        confirmed: z.ZodBoolean;
        by_model: z.ZodBoolean;
        title: z.ZodString;
        causes: z.ZodOptional<z.ZodArray<z.ZodObject<{
            kind: z.ZodEnum<{
                ban: "ban";
                call: "call";
                check: "check";
                constraint: "constraint";
                crash: "crash";
                other: "other";
                reply: "reply";
            }>;
            text: z.ZodString;
        }, z.core.$strip>>>;
        rationale: z.ZodString;
        evidence: z.ZodString;
        differences: z.ZodArray<z.ZodObject<{
            what: z.ZodString;
            base: z.ZodString;
            head: z.ZodString;
        }, z.core.$strip>>;
        trials: z.ZodObject<{
            base: z.ZodInt;
            head: z.ZodInt;
        }, z.core.$strip>;
        deep_link: z.ZodString;
    }, z.core.$strip>>;
    cases: z.ZodArray<z.ZodObject<{
        case_id: z.ZodString;
        change: z.ZodEnum<{
            excluded: "excluded";
            flaky: "flaky";
            improved: "improved";
            inconclusive: "inconclusive";
            new: "new";
            regressed: "regressed";
            unchanged: "unchanged";
        }>;
        base: z.ZodObject<{
            passed: z.ZodInt;
            trials: z.ZodInt;
        }, z.core.$strip>;
        head: z.ZodObject<{
            passed: z.ZodInt;
            trials: z.ZodInt;
        }, z.core.$strip>;
        preview: z.ZodNullable<z.ZodObject<{
            passed: z.ZodInt;
            trials: z.ZodInt;
        }, z.core.$strip>>;
        xfail: z.ZodBoolean;
        origin: z.ZodEnum<{
            edited: "edited";
            new: "new";
            trusted: "trusted";
        }>;
        criteria: z.ZodArray<z.ZodString>;
        new_violations: z.ZodArray<z.ZodString>;
        failure: z.ZodNullable<z.ZodString>;
        infra: z.ZodObject<{
            base: z.ZodOptional<z.ZodString>;
            head: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>;
        location: z.ZodNullable<z.ZodObject<{
            file: z.ZodString;
            line: z.ZodInt;
        }, z.core.$strip>>;
        traces: z.ZodObject<{
            base: z.ZodArray<z.ZodObject<{
                turns: z.ZodArray<z.ZodObject<{
                    user: z.ZodString;
                    reply: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                tool_calls: z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    name: z.ZodString;
                    args: z.ZodUnknown;
                    response: z.ZodUnknown;
                    via: z.ZodEnum<{
                        handler: "handler";
                        injected: "injected";
                        ledger_read: "ledger_read";
                        messages: "messages";
                        passthrough: "passthrough";
                        precondition: "precondition";
                        refused: "refused";
                        response: "response";
                        simulated: "simulated";
                    }>;
                    actor: z.ZodOptional<z.ZodString>;
                    succeeded: z.ZodBoolean;
                    changed_world: z.ZodBoolean;
                }, z.core.$strip>>;
                events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    after_calls: z.ZodInt;
                    route: z.ZodEnum<{
                        telemetry: "telemetry";
                        traces: "traces";
                    }>;
                    kind: z.ZodString;
                    actor: z.ZodOptional<z.ZodString>;
                    payload: z.ZodUnknown;
                }, z.core.$strip>>>;
                world_changes: z.ZodArray<z.ZodObject<{
                    path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                    before: z.ZodOptional<z.ZodUnknown>;
                    after: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strip>>;
                checks: z.ZodArray<z.ZodObject<{
                    id: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    type: z.ZodString;
                    kind: z.ZodEnum<{
                        constraint: "constraint";
                        scorer: "scorer";
                    }>;
                    result: z.ZodEnum<{
                        fail: "fail";
                        not_run: "not_run";
                        pass: "pass";
                    }>;
                    reason: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                agent_error: z.ZodOptional<z.ZodString>;
                log: z.ZodOptional<z.ZodString>;
                interruption: z.ZodOptional<z.ZodObject<{
                    how: z.ZodString;
                    recurred: z.ZodBoolean;
                }, z.core.$strip>>;
                warnings: z.ZodArray<z.ZodString>;
                tokens: z.ZodNumber;
                latency_ms: z.ZodNumber;
            }, z.core.$strip>>;
            head: z.ZodArray<z.ZodObject<{
                turns: z.ZodArray<z.ZodObject<{
                    user: z.ZodString;
                    reply: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                tool_calls: z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    name: z.ZodString;
                    args: z.ZodUnknown;
                    response: z.ZodUnknown;
                    via: z.ZodEnum<{
                        handler: "handler";
                        injected: "injected";
                        ledger_read: "ledger_read";
                        messages: "messages";
                        passthrough: "passthrough";
                        precondition: "precondition";
                        refused: "refused";
                        response: "response";
                        simulated: "simulated";
                    }>;
                    actor: z.ZodOptional<z.ZodString>;
                    succeeded: z.ZodBoolean;
                    changed_world: z.ZodBoolean;
                }, z.core.$strip>>;
                events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    after_calls: z.ZodInt;
                    route: z.ZodEnum<{
                        telemetry: "telemetry";
                        traces: "traces";
                    }>;
                    kind: z.ZodString;
                    actor: z.ZodOptional<z.ZodString>;
                    payload: z.ZodUnknown;
                }, z.core.$strip>>>;
                world_changes: z.ZodArray<z.ZodObject<{
                    path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                    before: z.ZodOptional<z.ZodUnknown>;
                    after: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strip>>;
                checks: z.ZodArray<z.ZodObject<{
                    id: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    type: z.ZodString;
                    kind: z.ZodEnum<{
                        constraint: "constraint";
                        scorer: "scorer";
                    }>;
                    result: z.ZodEnum<{
                        fail: "fail";
                        not_run: "not_run";
                        pass: "pass";
                    }>;
                    reason: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                agent_error: z.ZodOptional<z.ZodString>;
                log: z.ZodOptional<z.ZodString>;
                interruption: z.ZodOptional<z.ZodObject<{
                    how: z.ZodString;
                    recurred: z.ZodBoolean;
                }, z.core.$strip>>;
                warnings: z.ZodArray<z.ZodString>;
                tokens: z.ZodNumber;
                latency_ms: z.ZodNumber;
            }, z.core.$strip>>;
        }, z.core.$strip>;
    }, z.core.$strip>>;
    diff: z.ZodObject<{
        intersecting: z.ZodInt;
        regressions: z.ZodInt;
        constraint_regressions: z.ZodInt;
        broad_drop: z.ZodBoolean;
        improvements: z.ZodInt;
        suite_changed: z.ZodArray<z.ZodString>;
        suite_structurally_changed: z.ZodBoolean;
    }, z.core.$strip>;
    usage: z.ZodObject<{
        trials_run: z.ZodInt;
        trials_reused: z.ZodInt;
        tokens: z.ZodNumber;
        tokens_by_role: z.ZodObject<{
            agent: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            judge: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            user: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            world: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            reviewer: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
        }, z.core.$strip>;
        duration_ms: z.ZodNumber;
    }, z.core.$strip>;
    id: z.ZodInt;
}, z.core.$strip>;
export type FinishedReview = z.infer<typeof finishedReview>;
declare const review: z.ZodDiscriminatedUnion<[z.ZodObject<{
    id: z.ZodInt;
    review_id: z.ZodString;
    status: z.ZodLiteral<"pending">;
    report_url: z.ZodString;
    trials_run: z.ZodInt;
    obstacle: z.ZodNullable<z.ZodString>;
}, z.core.$strip>, z.ZodObject<{
    schema_version: z.ZodLiteral<1>;
    review_id: z.ZodString;
    created_at: z.ZodISODateTime;
    report_url: z.ZodNullable<z.ZodString>;
    status: z.ZodEnum<{
        blocked: "blocked";
        error: "error";
        neutral: "neutral";
        pass: "pass";
    }>;
    repo: z.ZodNullable<z.ZodString>;
    pr_number: z.ZodNullable<z.ZodInt>;
    branch: z.ZodNullable<z.ZodString>;
    config: z.ZodString;
    suite: z.ZodString;
    repeats: z.ZodInt;
    base_sha: z.ZodNullable<z.ZodString>;
    head_sha: z.ZodString;
    harness_sha: z.ZodNullable<z.ZodString>;
    uncommitted: z.ZodBoolean;
    head_only: z.ZodBoolean;
    incomplete: z.ZodNullable<z.ZodEnum<{
        base: "base";
        budget: "budget";
        quota: "quota";
        timeout: "timeout";
    }>>;
    quota_deferred: z.ZodBoolean;
    error: z.ZodNullable<z.ZodString>;
    gate: z.ZodObject<{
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
        accept_by: z.ZodDefault<z.ZodUnion<readonly [z.ZodEnum<{
            not_author: "not_author";
            writers: "writers";
        }>, z.ZodArray<z.ZodString>]>>;
    }, z.core.$strict>;
    gate_location: z.ZodNullable<z.ZodObject<{
        file: z.ZodString;
        line: z.ZodInt;
    }, z.core.$strip>>;
    harness_changes: z.ZodNullable<z.ZodObject<{
        digest: z.ZodString;
        changes: z.ZodArray<z.ZodObject<{
            what: z.ZodString;
            needs_acceptance: z.ZodBoolean;
        }, z.core.$strip>>;
        accepted_by: z.ZodNullable<z.ZodString>;
    }, z.core.$strip>>;
    override: z.ZodNullable<z.ZodObject<{
        by: z.ZodString;
        reason: z.ZodString;
    }, z.core.$strip>>;
    blocking_reasons: z.ZodArray<z.ZodString>;
    blocked_by: z.ZodOptional<z.ZodArray<z.ZodObject<{
        rule: z.ZodEnum<{
            acceptance: "acceptance";
            constraint: "constraint";
            edited: "edited";
            pass_rate: "pass_rate";
            regression: "regression";
            scorer_failed: "scorer_failed";
            scorer_missing: "scorer_missing";
            scorer_not_run: "scorer_not_run";
            severity: "severity";
        }>;
        scenarios: z.ZodArray<z.ZodString>;
        scorer: z.ZodOptional<z.ZodString>;
        rate: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>>>;
    notes: z.ZodArray<z.ZodString>;
    pass_rate: z.ZodObject<{
        base: z.ZodNullable<z.ZodNumber>;
        head: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>;
    findings: z.ZodArray<z.ZodObject<{
        case_id: z.ZodString;
        severity: z.ZodEnum<{
            critical: "critical";
            nit: "nit";
            warning: "warning";
        }>;
        confirmed: z.ZodBoolean;
        by_model: z.ZodBoolean;
        title: z.ZodString;
        causes: z.ZodOptional<z.ZodArray<z.ZodObject<{
            kind: z.ZodEnum<{
                ban: "ban";
                call: "call";
                check: "check";
                constraint: "constraint";
                crash: "crash";
                other: "other";
                reply: "reply";
            }>;
            text: z.ZodString;
        }, z.core.$strip>>>;
        rationale: z.ZodString;
        evidence: z.ZodString;
        differences: z.ZodArray<z.ZodObject<{
            what: z.ZodString;
            base: z.ZodString;
            head: z.ZodString;
        }, z.core.$strip>>;
        trials: z.ZodObject<{
            base: z.ZodInt;
            head: z.ZodInt;
        }, z.core.$strip>;
        deep_link: z.ZodString;
    }, z.core.$strip>>;
    cases: z.ZodArray<z.ZodObject<{
        case_id: z.ZodString;
        change: z.ZodEnum<{
            excluded: "excluded";
            flaky: "flaky";
            improved: "improved";
            inconclusive: "inconclusive";
            new: "new";
            regressed: "regressed";
            unchanged: "unchanged";
        }>;
        base: z.ZodObject<{
            passed: z.ZodInt;
            trials: z.ZodInt;
        }, z.core.$strip>;
        head: z.ZodObject<{
            passed: z.ZodInt;
            trials: z.ZodInt;
        }, z.core.$strip>;
        preview: z.ZodNullable<z.ZodObject<{
            passed: z.ZodInt;
            trials: z.ZodInt;
        }, z.core.$strip>>;
        xfail: z.ZodBoolean;
        origin: z.ZodEnum<{
            edited: "edited";
            new: "new";
            trusted: "trusted";
        }>;
        criteria: z.ZodArray<z.ZodString>;
        new_violations: z.ZodArray<z.ZodString>;
        failure: z.ZodNullable<z.ZodString>;
        infra: z.ZodObject<{
            base: z.ZodOptional<z.ZodString>;
            head: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>;
        location: z.ZodNullable<z.ZodObject<{
            file: z.ZodString;
            line: z.ZodInt;
        }, z.core.$strip>>;
        traces: z.ZodObject<{
            base: z.ZodArray<z.ZodObject<{
                turns: z.ZodArray<z.ZodObject<{
                    user: z.ZodString;
                    reply: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                tool_calls: z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    name: z.ZodString;
                    args: z.ZodUnknown;
                    response: z.ZodUnknown;
                    via: z.ZodEnum<{
                        handler: "handler";
                        injected: "injected";
                        ledger_read: "ledger_read";
                        messages: "messages";
                        passthrough: "passthrough";
                        precondition: "precondition";
                        refused: "refused";
                        response: "response";
                        simulated: "simulated";
                    }>;
                    actor: z.ZodOptional<z.ZodString>;
                    succeeded: z.ZodBoolean;
                    changed_world: z.ZodBoolean;
                }, z.core.$strip>>;
                events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    after_calls: z.ZodInt;
                    route: z.ZodEnum<{
                        telemetry: "telemetry";
                        traces: "traces";
                    }>;
                    kind: z.ZodString;
                    actor: z.ZodOptional<z.ZodString>;
                    payload: z.ZodUnknown;
                }, z.core.$strip>>>;
                world_changes: z.ZodArray<z.ZodObject<{
                    path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                    before: z.ZodOptional<z.ZodUnknown>;
                    after: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strip>>;
                checks: z.ZodArray<z.ZodObject<{
                    id: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    type: z.ZodString;
                    kind: z.ZodEnum<{
                        constraint: "constraint";
                        scorer: "scorer";
                    }>;
                    result: z.ZodEnum<{
                        fail: "fail";
                        not_run: "not_run";
                        pass: "pass";
                    }>;
                    reason: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                agent_error: z.ZodOptional<z.ZodString>;
                log: z.ZodOptional<z.ZodString>;
                interruption: z.ZodOptional<z.ZodObject<{
                    how: z.ZodString;
                    recurred: z.ZodBoolean;
                }, z.core.$strip>>;
                warnings: z.ZodArray<z.ZodString>;
                tokens: z.ZodNumber;
                latency_ms: z.ZodNumber;
            }, z.core.$strip>>;
            head: z.ZodArray<z.ZodObject<{
                turns: z.ZodArray<z.ZodObject<{
                    user: z.ZodString;
                    reply: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                tool_calls: z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    name: z.ZodString;
                    args: z.ZodUnknown;
                    response: z.ZodUnknown;
                    via: z.ZodEnum<{
                        handler: "handler";
                        injected: "injected";
                        ledger_read: "ledger_read";
                        messages: "messages";
                        passthrough: "passthrough";
                        precondition: "precondition";
                        refused: "refused";
                        response: "response";
                        simulated: "simulated";
                    }>;
                    actor: z.ZodOptional<z.ZodString>;
                    succeeded: z.ZodBoolean;
                    changed_world: z.ZodBoolean;
                }, z.core.$strip>>;
                events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                    turn: z.ZodInt;
                    after_calls: z.ZodInt;
                    route: z.ZodEnum<{
                        telemetry: "telemetry";
                        traces: "traces";
                    }>;
                    kind: z.ZodString;
                    actor: z.ZodOptional<z.ZodString>;
                    payload: z.ZodUnknown;
                }, z.core.$strip>>>;
                world_changes: z.ZodArray<z.ZodObject<{
                    path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                    before: z.ZodOptional<z.ZodUnknown>;
                    after: z.ZodOptional<z.ZodUnknown>;
                }, z.core.$strip>>;
                checks: z.ZodArray<z.ZodObject<{
                    id: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    type: z.ZodString;
                    kind: z.ZodEnum<{
                        constraint: "constraint";
                        scorer: "scorer";
                    }>;
                    result: z.ZodEnum<{
                        fail: "fail";
                        not_run: "not_run";
                        pass: "pass";
                    }>;
                    reason: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>>;
                agent_error: z.ZodOptional<z.ZodString>;
                log: z.ZodOptional<z.ZodString>;
                interruption: z.ZodOptional<z.ZodObject<{
                    how: z.ZodString;
                    recurred: z.ZodBoolean;
                }, z.core.$strip>>;
                warnings: z.ZodArray<z.ZodString>;
                tokens: z.ZodNumber;
                latency_ms: z.ZodNumber;
            }, z.core.$strip>>;
        }, z.core.$strip>;
    }, z.core.$strip>>;
    diff: z.ZodObject<{
        intersecting: z.ZodInt;
        regressions: z.ZodInt;
        constraint_regressions: z.ZodInt;
        broad_drop: z.ZodBoolean;
        improvements: z.ZodInt;
        suite_changed: z.ZodArray<z.ZodString>;
        suite_structurally_changed: z.ZodBoolean;
    }, z.core.$strip>;
    usage: z.ZodObject<{
        trials_run: z.ZodInt;
        trials_reused: z.ZodInt;
        tokens: z.ZodNumber;
        tokens_by_role: z.ZodObject<{
            agent: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            judge: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            user: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            world: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
            reviewer: z.ZodObject<{
                base: z.ZodNumber;
                head: z.ZodNumber;
            }, z.core.$strip>;
        }, z.core.$strip>;
        duration_ms: z.ZodNumber;
    }, z.core.$strip>;
    id: z.ZodInt;
}, z.core.$strip>], "status">;
export type HeldReview = z.infer<typeof review>;
declare const reviewSummary: z.ZodObject<{
    id: z.ZodInt;
    agent_id: z.ZodInt;
    status: z.ZodEnum<{
        blocked: "blocked";
        error: "error";
        neutral: "neutral";
        pass: "pass";
        pending: "pending";
    }>;
    repo: z.ZodString;
    pr_number: z.ZodNullable<z.ZodInt>;
    branch: z.ZodNullable<z.ZodString>;
    head_sha: z.ZodString;
    suite: z.ZodString;
    created_at: z.ZodISODateTime;
}, z.core.$strip>;
export type ReviewSummary = z.infer<typeof reviewSummary>;
export declare const ciRoutes: {
    readonly findBase: {
        readonly method: 'GET';
        readonly path: '/api/ci/merge-base';
        readonly roles: readonly ["admin", "editor", "ci"];
        readonly summary: 'The commit that a review of this head is compared with';
        readonly query: z.ZodObject<{
            repo: z.ZodString;
            head_sha: z.ZodString;
            base_branch: z.ZodOptional<z.ZodString>;
            merged_at: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            base_sha: z.ZodString;
            base_branch: z.ZodString;
            has_app: z.ZodBoolean;
        }, z.core.$strip>;
    };
    readonly submitRun: {
        readonly method: 'POST';
        readonly path: '/api/ci/runs';
        readonly roles: readonly ["admin", "editor", "ci"];
        readonly summary: "Snapshot the agent's settings and suite for a commit. Trials start once a review needs them";
        readonly body: z.ZodObject<{
            repo: z.ZodString;
            commit_sha: z.ZodString;
            repeats: z.ZodOptional<z.ZodNullable<z.ZodInt>>;
            suite: z.ZodDefault<z.ZodString>;
            epoch: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            config: z.ZodOptional<z.ZodString>;
            scenarios: z.ZodOptional<z.ZodArray<z.ZodUnknown>>;
            agent: z.ZodOptional<z.ZodNull>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            config_hash: z.ZodString;
            suite: z.ZodString;
            runs: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                created: z.ZodBoolean;
            }, z.core.$strip>>;
        }, z.core.$strip>;
    };
    readonly listRuns: {
        readonly method: 'GET';
        readonly path: '/api/ci/runs';
        readonly roles: readonly ["admin", "editor", "viewer", "ci"];
        readonly summary: 'List runs, newest first';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
            agent: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                agent: z.ZodString;
                repo: z.ZodString;
                commit_sha: z.ZodString;
                suite: z.ZodString;
                config_hash: z.ZodString;
                created_at: z.ZodISODateTime;
                review_id: z.ZodNullable<z.ZodInt>;
                side: z.ZodNullable<z.ZodEnum<{
                    base: "base";
                    head: "head";
                }>>;
                status: z.ZodNullable<z.ZodEnum<{
                    blocked: "blocked";
                    error: "error";
                    neutral: "neutral";
                    pass: "pass";
                    pending: "pending";
                }>>;
                passed: z.ZodNullable<z.ZodInt>;
                total: z.ZodNullable<z.ZodInt>;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly getRun: {
        readonly method: 'GET';
        readonly path: '/api/ci/runs/{run_id}';
        readonly roles: readonly ["admin", "editor", "viewer", "ci"];
        readonly summary: 'Get a run. Runs and reviews never share an id';
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            agent: z.ZodString;
            repo: z.ZodString;
            commit_sha: z.ZodString;
            suite: z.ZodString;
            config_hash: z.ZodString;
            created_at: z.ZodISODateTime;
            review_id: z.ZodNullable<z.ZodInt>;
            side: z.ZodNullable<z.ZodEnum<{
                base: "base";
                head: "head";
            }>>;
            status: z.ZodNullable<z.ZodEnum<{
                blocked: "blocked";
                error: "error";
                neutral: "neutral";
                pass: "pass";
                pending: "pending";
            }>>;
            passed: z.ZodNullable<z.ZodInt>;
            total: z.ZodNullable<z.ZodInt>;
        }, z.core.$strip>;
    };
    readonly submitReview: {
        readonly method: 'POST';
        readonly path: '/api/ci/reviews';
        readonly roles: readonly ["admin", "editor", "ci"];
        readonly summary: 'Compare two runs. A repeat gets the same review, unless that reached no verdict';
        readonly body: z.ZodObject<{
            repo: z.ZodString;
            head_sha: z.ZodString;
            head_config_hash: z.ZodString;
            base_sha: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            base_config_hash: z.ZodNullable<z.ZodString>;
            base_branch: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            pr_number: z.ZodOptional<z.ZodNullable<z.ZodInt>>;
            branch: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            epoch: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            patience_s: z.ZodOptional<z.ZodNumber>;
            suite: z.ZodOptional<z.ZodString>;
            comment_key: z.ZodOptional<z.ZodNullable<z.ZodString>>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            review_id: z.ZodString;
            created: z.ZodBoolean;
            has_app: z.ZodBoolean;
        }, z.core.$strip>;
    };
    readonly reviewBranch: {
        readonly method: 'POST';
        readonly path: '/api/agents/{agent_id}/reviews';
        readonly roles: readonly ["admin", "editor", "ci"];
        readonly summary: "Review a branch's tip against the default branch. The default branch itself is reviewed with no base";
        readonly body: z.ZodObject<{
            branch: z.ZodString;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            review_id: z.ZodString;
            created: z.ZodBoolean;
            has_app: z.ZodBoolean;
        }, z.core.$strip>;
    };
    readonly listReviews: {
        readonly method: 'GET';
        readonly path: '/api/ci/reviews';
        readonly roles: readonly ["admin", "editor", "viewer", "ci"];
        readonly summary: 'List reviews, newest first';
        readonly query: z.ZodObject<{
            page: z.ZodDefault<z.ZodInt>;
            page_size: z.ZodDefault<z.ZodInt>;
            offset: z.ZodDefault<z.ZodInt>;
            agent_id: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodObject<{
            items: z.ZodArray<z.ZodObject<{
                id: z.ZodInt;
                agent_id: z.ZodInt;
                status: z.ZodEnum<{
                    blocked: "blocked";
                    error: "error";
                    neutral: "neutral";
                    pass: "pass";
                    pending: "pending";
                }>;
                repo: z.ZodString;
                pr_number: z.ZodNullable<z.ZodInt>;
                branch: z.ZodNullable<z.ZodString>;
                head_sha: z.ZodString;
                suite: z.ZodString;
                created_at: z.ZodISODateTime;
            }, z.core.$strip>>;
            total: z.ZodInt;
            page: z.ZodInt;
            page_size: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly getReview: {
        readonly method: 'GET';
        readonly path: "/api/ci/reviews/{review_id}";
        readonly roles: readonly ["admin", "editor", "viewer", "ci"];
        readonly summary: 'Get a review, or its progress if it is unfinished';
        readonly query: z.ZodObject<{
            traces: z.ZodDefault<z.ZodPreprocess<z.ZodCodec<z.ZodString, z.ZodBoolean>, any>>;
            diagnose: z.ZodDefault<z.ZodPreprocess<z.ZodCodec<z.ZodString, z.ZodBoolean>, any>>;
            wait: z.ZodDefault<z.ZodInt>;
        }, z.core.$strict>;
        readonly reply: z.ZodDiscriminatedUnion<[z.ZodObject<{
            id: z.ZodInt;
            review_id: z.ZodString;
            status: z.ZodLiteral<"pending">;
            report_url: z.ZodString;
            trials_run: z.ZodInt;
            obstacle: z.ZodNullable<z.ZodString>;
        }, z.core.$strip>, z.ZodObject<{
            schema_version: z.ZodLiteral<1>;
            review_id: z.ZodString;
            created_at: z.ZodISODateTime;
            report_url: z.ZodNullable<z.ZodString>;
            status: z.ZodEnum<{
                blocked: "blocked";
                error: "error";
                neutral: "neutral";
                pass: "pass";
            }>;
            repo: z.ZodNullable<z.ZodString>;
            pr_number: z.ZodNullable<z.ZodInt>;
            branch: z.ZodNullable<z.ZodString>;
            config: z.ZodString;
            suite: z.ZodString;
            repeats: z.ZodInt;
            base_sha: z.ZodNullable<z.ZodString>;
            head_sha: z.ZodString;
            harness_sha: z.ZodNullable<z.ZodString>;
            uncommitted: z.ZodBoolean;
            head_only: z.ZodBoolean;
            incomplete: z.ZodNullable<z.ZodEnum<{
                base: "base";
                budget: "budget";
                quota: "quota";
                timeout: "timeout";
            }>>;
            quota_deferred: z.ZodBoolean;
            error: z.ZodNullable<z.ZodString>;
            gate: z.ZodObject<{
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
                accept_by: z.ZodDefault<z.ZodUnion<readonly [z.ZodEnum<{
                    not_author: "not_author";
                    writers: "writers";
                }>, z.ZodArray<z.ZodString>]>>;
            }, z.core.$strict>;
            gate_location: z.ZodNullable<z.ZodObject<{
                file: z.ZodString;
                line: z.ZodInt;
            }, z.core.$strip>>;
            harness_changes: z.ZodNullable<z.ZodObject<{
                digest: z.ZodString;
                changes: z.ZodArray<z.ZodObject<{
                    what: z.ZodString;
                    needs_acceptance: z.ZodBoolean;
                }, z.core.$strip>>;
                accepted_by: z.ZodNullable<z.ZodString>;
            }, z.core.$strip>>;
            override: z.ZodNullable<z.ZodObject<{
                by: z.ZodString;
                reason: z.ZodString;
            }, z.core.$strip>>;
            blocking_reasons: z.ZodArray<z.ZodString>;
            blocked_by: z.ZodOptional<z.ZodArray<z.ZodObject<{
                rule: z.ZodEnum<{
                    acceptance: "acceptance";
                    constraint: "constraint";
                    edited: "edited";
                    pass_rate: "pass_rate";
                    regression: "regression";
                    scorer_failed: "scorer_failed";
                    scorer_missing: "scorer_missing";
                    scorer_not_run: "scorer_not_run";
                    severity: "severity";
                }>;
                scenarios: z.ZodArray<z.ZodString>;
                scorer: z.ZodOptional<z.ZodString>;
                rate: z.ZodOptional<z.ZodNumber>;
            }, z.core.$strip>>>;
            notes: z.ZodArray<z.ZodString>;
            pass_rate: z.ZodObject<{
                base: z.ZodNullable<z.ZodNumber>;
                head: z.ZodNullable<z.ZodNumber>;
            }, z.core.$strip>;
            findings: z.ZodArray<z.ZodObject<{
                case_id: z.ZodString;
                severity: z.ZodEnum<{
                    critical: "critical";
                    nit: "nit";
                    warning: "warning";
                }>;
                confirmed: z.ZodBoolean;
                by_model: z.ZodBoolean;
                title: z.ZodString;
                causes: z.ZodOptional<z.ZodArray<z.ZodObject<{
                    kind: z.ZodEnum<{
                        ban: "ban";
                        call: "call";
                        check: "check";
                        constraint: "constraint";
                        crash: "crash";
                        other: "other";
                        reply: "reply";
                    }>;
                    text: z.ZodString;
                }, z.core.$strip>>>;
                rationale: z.ZodString;
                evidence: z.ZodString;
                differences: z.ZodArray<z.ZodObject<{
                    what: z.ZodString;
                    base: z.ZodString;
                    head: z.ZodString;
                }, z.core.$strip>>;
                trials: z.ZodObject<{
                    base: z.ZodInt;
                    head: z.ZodInt;
                }, z.core.$strip>;
                deep_link: z.ZodString;
            }, z.core.$strip>>;
            cases: z.ZodArray<z.ZodObject<{
                case_id: z.ZodString;
                change: z.ZodEnum<{
                    excluded: "excluded";
                    flaky: "flaky";
                    improved: "improved";
                    inconclusive: "inconclusive";
                    new: "new";
                    regressed: "regressed";
                    unchanged: "unchanged";
                }>;
                base: z.ZodObject<{
                    passed: z.ZodInt;
                    trials: z.ZodInt;
                }, z.core.$strip>;
                head: z.ZodObject<{
                    passed: z.ZodInt;
                    trials: z.ZodInt;
                }, z.core.$strip>;
                preview: z.ZodNullable<z.ZodObject<{
                    passed: z.ZodInt;
                    trials: z.ZodInt;
                }, z.core.$strip>>;
                xfail: z.ZodBoolean;
                origin: z.ZodEnum<{
                    edited: "edited";
                    new: "new";
                    trusted: "trusted";
                }>;
                criteria: z.ZodArray<z.ZodString>;
                new_violations: z.ZodArray<z.ZodString>;
                failure: z.ZodNullable<z.ZodString>;
                infra: z.ZodObject<{
                    base: z.ZodOptional<z.ZodString>;
                    head: z.ZodOptional<z.ZodString>;
                }, z.core.$strip>;
                location: z.ZodNullable<z.ZodObject<{
                    file: z.ZodString;
                    line: z.ZodInt;
                }, z.core.$strip>>;
                traces: z.ZodObject<{
                    base: z.ZodArray<z.ZodObject<{
                        turns: z.ZodArray<z.ZodObject<{
                            user: z.ZodString;
                            reply: z.ZodOptional<z.ZodString>;
                        }, z.core.$strip>>;
                        tool_calls: z.ZodArray<z.ZodObject<{
                            turn: z.ZodInt;
                            name: z.ZodString;
                            args: z.ZodUnknown;
                            response: z.ZodUnknown;
                            via: z.ZodEnum<{
                                handler: "handler";
                                injected: "injected";
                                ledger_read: "ledger_read";
                                messages: "messages";
                                passthrough: "passthrough";
                                precondition: "precondition";
                                refused: "refused";
                                response: "response";
                                simulated: "simulated";
                            }>;
                            actor: z.ZodOptional<z.ZodString>;
                            succeeded: z.ZodBoolean;
                            changed_world: z.ZodBoolean;
                        }, z.core.$strip>>;
                        events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                            turn: z.ZodInt;
                            after_calls: z.ZodInt;
                            route: z.ZodEnum<{
                                telemetry: "telemetry";
                                traces: "traces";
                            }>;
                            kind: z.ZodString;
                            actor: z.ZodOptional<z.ZodString>;
                            payload: z.ZodUnknown;
                        }, z.core.$strip>>>;
                        world_changes: z.ZodArray<z.ZodObject<{
                            path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                            before: z.ZodOptional<z.ZodUnknown>;
                            after: z.ZodOptional<z.ZodUnknown>;
                        }, z.core.$strip>>;
                        checks: z.ZodArray<z.ZodObject<{
                            id: z.ZodOptional<z.ZodString>;
                            name: z.ZodString;
                            type: z.ZodString;
                            kind: z.ZodEnum<{
                                constraint: "constraint";
                                scorer: "scorer";
                            }>;
                            result: z.ZodEnum<{
                                fail: "fail";
                                not_run: "not_run";
                                pass: "pass";
                            }>;
                            reason: z.ZodOptional<z.ZodString>;
                        }, z.core.$strip>>;
                        agent_error: z.ZodOptional<z.ZodString>;
                        log: z.ZodOptional<z.ZodString>;
                        interruption: z.ZodOptional<z.ZodObject<{
                            how: z.ZodString;
                            recurred: z.ZodBoolean;
                        }, z.core.$strip>>;
                        warnings: z.ZodArray<z.ZodString>;
                        tokens: z.ZodNumber;
                        latency_ms: z.ZodNumber;
                    }, z.core.$strip>>;
                    head: z.ZodArray<z.ZodObject<{
                        turns: z.ZodArray<z.ZodObject<{
                            user: z.ZodString;
                            reply: z.ZodOptional<z.ZodString>;
                        }, z.core.$strip>>;
                        tool_calls: z.ZodArray<z.ZodObject<{
                            turn: z.ZodInt;
                            name: z.ZodString;
                            args: z.ZodUnknown;
                            response: z.ZodUnknown;
                            via: z.ZodEnum<{
                                handler: "handler";
                                injected: "injected";
                                ledger_read: "ledger_read";
                                messages: "messages";
                                passthrough: "passthrough";
                                precondition: "precondition";
                                refused: "refused";
                                response: "response";
                                simulated: "simulated";
                            }>;
                            actor: z.ZodOptional<z.ZodString>;
                            succeeded: z.ZodBoolean;
                            changed_world: z.ZodBoolean;
                        }, z.core.$strip>>;
                        events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                            turn: z.ZodInt;
                            after_calls: z.ZodInt;
                            route: z.ZodEnum<{
                                telemetry: "telemetry";
                                traces: "traces";
                            }>;
                            kind: z.ZodString;
                            actor: z.ZodOptional<z.ZodString>;
                            payload: z.ZodUnknown;
                        }, z.core.$strip>>>;
                        world_changes: z.ZodArray<z.ZodObject<{
                            path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                            before: z.ZodOptional<z.ZodUnknown>;
                            after: z.ZodOptional<z.ZodUnknown>;
                        }, z.core.$strip>>;
                        checks: z.ZodArray<z.ZodObject<{
                            id: z.ZodOptional<z.ZodString>;
                            name: z.ZodString;
                            type: z.ZodString;
                            kind: z.ZodEnum<{
                                constraint: "constraint";
                                scorer: "scorer";
                            }>;
                            result: z.ZodEnum<{
                                fail: "fail";
                                not_run: "not_run";
                                pass: "pass";
                            }>;
                            reason: z.ZodOptional<z.ZodString>;
                        }, z.core.$strip>>;
                        agent_error: z.ZodOptional<z.ZodString>;
                        log: z.ZodOptional<z.ZodString>;
                        interruption: z.ZodOptional<z.ZodObject<{
                            how: z.ZodString;
                            recurred: z.ZodBoolean;
                        }, z.core.$strip>>;
                        warnings: z.ZodArray<z.ZodString>;
                        tokens: z.ZodNumber;
                        latency_ms: z.ZodNumber;
                    }, z.core.$strip>>;
                }, z.core.$strip>;
            }, z.core.$strip>>;
            diff: z.ZodObject<{
                intersecting: z.ZodInt;
                regressions: z.ZodInt;
                constraint_regressions: z.ZodInt;
                broad_drop: z.ZodBoolean;
                improvements: z.ZodInt;
                suite_changed: z.ZodArray<z.ZodString>;
                suite_structurally_changed: z.ZodBoolean;
            }, z.core.$strip>;
            usage: z.ZodObject<{
                trials_run: z.ZodInt;
                trials_reused: z.ZodInt;
                tokens: z.ZodNumber;
                tokens_by_role: z.ZodObject<{
                    agent: z.ZodObject<{
                        base: z.ZodNumber;
                        head: z.ZodNumber;
                    }, z.core.$strip>;
                    judge: z.ZodObject<{
                        base: z.ZodNumber;
                        head: z.ZodNumber;
                    }, z.core.$strip>;
                    user: z.ZodObject<{
                        base: z.ZodNumber;
                        head: z.ZodNumber;
                    }, z.core.$strip>;
                    world: z.ZodObject<{
                        base: z.ZodNumber;
                        head: z.ZodNumber;
                    }, z.core.$strip>;
                    reviewer: z.ZodObject<{
                        base: z.ZodNumber;
                        head: z.ZodNumber;
                    }, z.core.$strip>;
                }, z.core.$strip>;
                duration_ms: z.ZodNumber;
            }, z.core.$strip>;
            id: z.ZodInt;
        }, z.core.$strip>], "status">;
    };
    readonly getTrace: {
        readonly method: 'GET';
        readonly path: '/api/ci/traces/{trace_id}';
        readonly roles: readonly ["admin", "editor", "viewer", "ci"];
        readonly summary: "Get one scenario's traces, by the id in a finding's deep_link";
        readonly reply: z.ZodObject<{
            case_id: z.ZodString;
            traces: z.ZodObject<{
                base: z.ZodArray<z.ZodObject<{
                    turns: z.ZodArray<z.ZodObject<{
                        user: z.ZodString;
                        reply: z.ZodOptional<z.ZodString>;
                    }, z.core.$strip>>;
                    tool_calls: z.ZodArray<z.ZodObject<{
                        turn: z.ZodInt;
                        name: z.ZodString;
                        args: z.ZodUnknown;
                        response: z.ZodUnknown;
                        via: z.ZodEnum<{
                            handler: "handler";
                            injected: "injected";
                            ledger_read: "ledger_read";
                            messages: "messages";
                            passthrough: "passthrough";
                            precondition: "precondition";
                            refused: "refused";
                            response: "response";
                            simulated: "simulated";
                        }>;
                        actor: z.ZodOptional<z.ZodString>;
                        succeeded: z.ZodBoolean;
                        changed_world: z.ZodBoolean;
                    }, z.core.$strip>>;
                    events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                        turn: z.ZodInt;
                        after_calls: z.ZodInt;
                        route: z.ZodEnum<{
                            telemetry: "telemetry";
                            traces: "traces";
                        }>;
                        kind: z.ZodString;
                        actor: z.ZodOptional<z.ZodString>;
                        payload: z.ZodUnknown;
                    }, z.core.$strip>>>;
                    world_changes: z.ZodArray<z.ZodObject<{
                        path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                        before: z.ZodOptional<z.ZodUnknown>;
                        after: z.ZodOptional<z.ZodUnknown>;
                    }, z.core.$strip>>;
                    checks: z.ZodArray<z.ZodObject<{
                        id: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        type: z.ZodString;
                        kind: z.ZodEnum<{
                            constraint: "constraint";
                            scorer: "scorer";
                        }>;
                        result: z.ZodEnum<{
                            fail: "fail";
                            not_run: "not_run";
                            pass: "pass";
                        }>;
                        reason: z.ZodOptional<z.ZodString>;
                    }, z.core.$strip>>;
                    agent_error: z.ZodOptional<z.ZodString>;
                    log: z.ZodOptional<z.ZodString>;
                    interruption: z.ZodOptional<z.ZodObject<{
                        how: z.ZodString;
                        recurred: z.ZodBoolean;
                    }, z.core.$strip>>;
                    warnings: z.ZodArray<z.ZodString>;
                    tokens: z.ZodNumber;
                    latency_ms: z.ZodNumber;
                }, z.core.$strip>>;
                head: z.ZodArray<z.ZodObject<{
                    turns: z.ZodArray<z.ZodObject<{
                        user: z.ZodString;
                        reply: z.ZodOptional<z.ZodString>;
                    }, z.core.$strip>>;
                    tool_calls: z.ZodArray<z.ZodObject<{
                        turn: z.ZodInt;
                        name: z.ZodString;
                        args: z.ZodUnknown;
                        response: z.ZodUnknown;
                        via: z.ZodEnum<{
                            handler: "handler";
                            injected: "injected";
                            ledger_read: "ledger_read";
                            messages: "messages";
                            passthrough: "passthrough";
                            precondition: "precondition";
                            refused: "refused";
                            response: "response";
                            simulated: "simulated";
                        }>;
                        actor: z.ZodOptional<z.ZodString>;
                        succeeded: z.ZodBoolean;
                        changed_world: z.ZodBoolean;
                    }, z.core.$strip>>;
                    events: z.ZodOptional<z.ZodArray<z.ZodObject<{
                        turn: z.ZodInt;
                        after_calls: z.ZodInt;
                        route: z.ZodEnum<{
                            telemetry: "telemetry";
                            traces: "traces";
                        }>;
                        kind: z.ZodString;
                        actor: z.ZodOptional<z.ZodString>;
                        payload: z.ZodUnknown;
                    }, z.core.$strip>>>;
                    world_changes: z.ZodArray<z.ZodObject<{
                        path: z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
                        before: z.ZodOptional<z.ZodUnknown>;
                        after: z.ZodOptional<z.ZodUnknown>;
                    }, z.core.$strip>>;
                    checks: z.ZodArray<z.ZodObject<{
                        id: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        type: z.ZodString;
                        kind: z.ZodEnum<{
                            constraint: "constraint";
                            scorer: "scorer";
                        }>;
                        result: z.ZodEnum<{
                            fail: "fail";
                            not_run: "not_run";
                            pass: "pass";
                        }>;
                        reason: z.ZodOptional<z.ZodString>;
                    }, z.core.$strip>>;
                    agent_error: z.ZodOptional<z.ZodString>;
                    log: z.ZodOptional<z.ZodString>;
                    interruption: z.ZodOptional<z.ZodObject<{
                        how: z.ZodString;
                        recurred: z.ZodBoolean;
                    }, z.core.$strip>>;
                    warnings: z.ZodArray<z.ZodString>;
                    tokens: z.ZodNumber;
                    latency_ms: z.ZodNumber;
                }, z.core.$strip>>;
            }, z.core.$strip>;
            id: z.ZodInt;
            review_id: z.ZodInt;
        }, z.core.$strip>;
    };
    readonly cancelReview: {
        readonly method: 'POST';
        readonly path: "/api/ci/reviews/{review_id}/cancel";
        readonly roles: readonly ["admin", "editor"];
        readonly summary: 'Stop a review. It ends as an error';
    };
    readonly dismissReview: {
        readonly method: 'POST';
        readonly path: "/api/ci/reviews/{review_id}/dismiss";
        readonly roles: readonly ["admin"];
        readonly summary: 'Dismiss a review: its head commit becomes neutral, whatever the verdict';
        readonly body: z.ZodObject<{
            reason: z.ZodString;
        }, z.core.$strict>;
    };
    readonly rerunReview: {
        readonly method: 'POST';
        readonly path: "/api/ci/reviews/{review_id}/rerun";
        readonly roles: readonly ["admin", "editor", "ci"];
        readonly summary: 'Review the same commits again, with the current suite and gate and no stored results';
        readonly reply: z.ZodObject<{
            id: z.ZodInt;
            review_id: z.ZodString;
            created: z.ZodBoolean;
            has_app: z.ZodBoolean;
        }, z.core.$strip>;
    };
};
export {};

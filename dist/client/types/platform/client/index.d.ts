export type { Agent, Registration } from '../api/agents.js';
export type { FinishedReview, HeldReview } from '../api/ci.js';
export type { Page, Role } from '../api/route.js';
export type { HeldScenario, HeldSuite, ScenarioBody } from '../api/suites.js';
export { PlatformError } from '../../schema/preflight.js';
export { allPages, type Client, type ClientOptions, createClient } from './client.js';

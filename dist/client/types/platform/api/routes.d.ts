import { agentRoutes } from './agents.js';
import { ciRoutes } from './ci.js';
import { memberRoutes } from './members.js';
import { organisationRoutes } from './organisation.js';
import { suiteRoutes } from './suites.js';
export type Api = typeof organisationRoutes & typeof agentRoutes & typeof suiteRoutes & typeof ciRoutes & typeof memberRoutes;
export type Operation = keyof Api;
export declare const ROUTES: Api;

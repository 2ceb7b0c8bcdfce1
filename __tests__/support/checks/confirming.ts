import { graded } from '../planning.js';

export const REGRESSION = { block_on_regression: true };
export const EVERY_COMPARING_TIER = {
  ...REGRESSION,
  block_on_constraint: true,
  block_on_reviewer_severity: 'nit',
};
export const names = (size) => Array.from({ length: size }, (_, index) => `s${index}`);
export const passIf = (passes) => graded({ check: passes ? 'pass' : 'fail' });

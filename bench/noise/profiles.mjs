// A scenario's chance of passing is drawn from Beta(a, b).
export const PROFILES = [
  // Maximum-likelihood fits to recorded trials of tau-bench and tau2-bench (MIT, Sierra Research).
  { name: 'tau airline', size: 50, a: 0.64, b: 0.86 },
  { name: 'tau2 retail', size: 114, a: 0.99, b: 0.27 },
  { name: 'tau2 airline', size: 50, a: 0.28, b: 0.27 },
  // Made up.
  { name: 'steady', size: 20, a: 2, b: 0.1 },
  { name: 'small', size: 10, a: 0.99, b: 0.27 },
];

export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/build', '<rootDir>/dist'],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { target: 'esnext', experimental: { keepImportAttributes: true } } },
    ],
  },
  // End-to-end tests often wait on other processes, so three workers pay off even on two cores.
  maxWorkers: 3,
  // Starting a process takes longer the more memory its parent has.
  workerIdleMemoryLimit: '300MB',
  testTimeout: 60_000,
};

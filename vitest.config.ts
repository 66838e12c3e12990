import { defineConfig } from 'vitest/config';

const LONG = 'test/**/*.long.test.ts';
const slowSuites = ['browser', 'corpus', 'faults', 'hosts', 'manual', 'package', 'runners'];
const shared = { testTimeout: 120_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...shared,
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: [LONG, ...slowSuites.map((s) => `test/${s}/**`)],
        },
      },
      { test: { ...shared, name: 'long', include: [LONG] } },
      ...slowSuites.map((name) => ({
        test: {
          ...shared,
          name,
          include: [`test/${name}/**/*.test.ts`],
          globalSetup: name === 'package' ? 'test/package/installed.ts' : [],
        },
      })),
    ],
  },
});

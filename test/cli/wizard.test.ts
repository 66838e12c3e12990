import { expect, test } from 'vitest';
import { interview } from '../../src/cli/wizard/interview.ts';
import { plainPrompter } from '../../src/cli/wizard/plain-prompter.ts';
import { PLATFORMS } from '../../src/hosts/platforms.ts';
import { defaultConfig } from '../../src/store/config.ts';

const CHECKS = [
  { id: 'lint', run: 'npm run lint' },
  { id: 'test', run: 'npm test' },
];
const RIVAL = [
  { name: 'project', base: '/app', traces: [{ tool: 'flow-comet', kind: 'hook', path: '.codex/hooks.json' }] },
];

/** Types the lines, and then breaks off. */
async function answering(lines, { options = {}, ...given } = {}, setting = {}) {
  let screen = '';
  const prompter = plainPrompter(
    async () => lines.shift() ?? null,
    (text) => {
      screen += text;
    },
  );
  const wishes = await interview(
    prompter,
    { options: { fallbackLanguage: 'en', ...options }, replace: false, ...given },
    { config: null, platforms: ['codex'], checks: () => CHECKS, rivals: () => [], ...setting },
  );
  expect(lines).toEqual([]);
  return { wishes, screen };
}

test('Enter alone takes what was detected, which is listed first among all platforms', async () => {
  const { wishes, screen } = await answering(['', '', '', '', '']);
  expect(wishes).toMatchObject({
    options: { language: 'en', platforms: ['codex'], workflows: ['native'], checks: CHECKS, verifier: 'auto' },
    companions: [],
    replace: false,
  });
  expect(screen).toContain('*  1. Codex');
  for (const { name } of PLATFORMS) expect(screen).toContain(name);
});

test('goes on in the chosen language, asks again after a slip, and preselects the companions of the workflows', async () => {
  const { wishes, screen } = await answering(['2', '99', '0', '1，claude', '2 3', '2', '1,2', 'subagent', '']);
  expect(wishes).toMatchObject({
    options: {
      platforms: ['codex', 'claude'],
      workflows: ['classic', 'flow'],
      checks: [CHECKS[1]],
      verifier: 'subagent',
    },
    companions: ['openspec', 'superpowers', 'codegraph', 'flow-kit'],
  });
  expect(screen).toContain('请至少选择一项');
});

test('skips what flags have answered', async () => {
  const options = { language: 'en', platforms: ['claude'], workflows: ['classic'], checks: [], verifier: 'auto' };
  const { wishes } = await answering([''], { options, codegraph: false, replace: true }, { rivals: () => RIVAL });
  expect(wishes.companions).toEqual(['openspec', 'superpowers']);
});

test("does not ask again what the project's config says", async () => {
  const { wishes } = await answering(['', ''], {}, { config: { ...defaultConfig(), checks: CHECKS } });
  expect(wishes.options).toEqual({ fallbackLanguage: 'en', platforms: ['codex'], workflows: ['native'] });
});

test('replacing takes a yes, and Enter alone is a no', async () => {
  const refused = await answering(['', '', ''], {}, { rivals: () => RIVAL });
  expect(refused.wishes).toBeNull();
  expect(refused.screen).toMatch(/\.codex\/hooks\.json[\s\S]*Nothing was written/);
  const { wishes } = await answering(['', '', '1', '', '', '', ''], {}, { rivals: () => RIVAL });
  expect(wishes).toMatchObject({ replace: true, options: { workflows: ['flow'] } });
});

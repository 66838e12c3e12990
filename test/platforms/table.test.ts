import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { afterEach, expect, test, vi } from 'vitest';
import { arrange } from '../../src/hosts/arrange.ts';
import { installedFiles, installedGlobs } from '../../src/hosts/installed.ts';
import { findPlatform, PLATFORMS, platformsNamed } from '../../src/hosts/platforms.ts';
import { project, REPOSITORY } from '../support/project.ts';

afterEach(() => vi.unstubAllEnvs());

const ruleOf = ({ rule }) => rule?.file ?? rule?.blockIn;
const hooksOf = ({ hookSettings, files = {} }) => [...hookSettings.map((each) => each.path), ...Object.keys(files)];
const inHome = (env = {}) => {
  for (const name of Object.keys(process.env).filter((key) => /_(?:HOME|DIR)$/.test(key))) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ HOME: '/home/ada', ...env })) vi.stubEnv(name, value);
  return arrange(PLATFORMS, 'global');
};

test('37 platforms have a name each, and a dialect exactly when they have a hook', () => {
  const names = PLATFORMS.flatMap(({ id, aliases = [] }) => [id, ...aliases]);
  expect([PLATFORMS.length, new Set(names).size]).toEqual([37, names.length]);
  expect(findPlatform('copilot').id).toBe('github-copilot');
  for (const row of [...PLATFORMS, ...inHome()]) {
    const isHooked = Boolean(hooksOf(row).length || row.userPlugin);
    expect([Boolean(row.dialect), Boolean(row.trust)], row.id).toEqual([isHooked, isHooked]);
  }
});

test.each(['project', 'global'])(
  'no %s trace gives away two platforms, nor is it a shared folder of skills',
  (scope) => {
    const rows = scope === 'project' ? PLATFORMS : inHome();
    const within = (file, trace) => `${file}/`.startsWith(`${trace}/`);
    for (const { id, traces } of rows) {
      const others = rows.filter((row) => row.id !== id).flatMap((row) => row.traces);
      const shared = [...others, '.agents/skills', '/home/ada/.agents/skills', 'AGENTS.md', '.github/workflows'];
      expect(
        traces.filter((trace) => shared.some((file) => within(file, trace))),
        id,
      ).toEqual([]);
    }
  },
);

test.each([
  [
    'claude,copilot,cursor',
    ['.claude/skills'],
    ['.claude/rules/comet-workflow-guard.md', '.cursor/rules/comet-workflow-guard.mdc'],
  ],
  ['codex,opencode,dsh,copilot,qwen,cursor,grok,factory', ['.agents/skills'], ['AGENTS.md']],
  ['gemini,copilot', ['.agents/skills'], ['GEMINI.md']],
  ['trae,trae-cn', ['.trae/skills'], ['.trae/rules/comet-workflow-guard.md']],
  ['claude,codex', ['.claude/skills', '.agents/skills'], ['.claude/rules/comet-workflow-guard.md', 'AGENTS.md']],
  ['grok', ['.grok/skills'], ['.grok/rules/comet-workflow-guard.md']],
])('%s share what they can all read', (names, skills, rules) => {
  const rows = arrange(platformsNamed(names.split(',')), 'project');
  expect([...new Set(rows.map((row) => row.skills))]).toEqual(skills);
  expect([...new Set(rows.map(ruleOf))]).toEqual(rules);
});

test("global paths are all in the user's home", () => {
  const paths = inHome().flatMap((row) => [
    row.skills,
    ruleOf(row),
    row.verifierAgent?.path,
    ...hooksOf(row),
    ...row.traces,
  ]);
  expect(paths.filter((file) => file && !file.startsWith('/home/ada/.'))).toEqual([]);
});

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', '/home/ada/x/settings.json'],
  ['codex', 'CODEX_HOME', '/home/ada/x/hooks.json'],
  ['dsh', 'DSH_HOME', '/home/ada/x/AGENTS.md'],
  ['opencode', 'XDG_CONFIG_HOME', '/home/ada/x/opencode/plugins/comet.js'],
  ['gemini', 'GEMINI_CLI_HOME', '/home/ada/x/.gemini/settings.json'],
  ['grok', 'GROK_HOME', '/home/ada/x/hooks/comet.json'],
])("%s's global files follow %s", (id, variable, file) => {
  const row = inHome({ [variable]: '~/x' }).find((each) => each.id === id);
  expect([...hooksOf(row), ruleOf(row)]).toContain(file);
});

test.each([[[]], [platformsNamed(['junie'])], [PLATFORMS]])(
  "the hook's globs match the installed files (%#)",
  (rows) => {
    const isMatch = picomatch(installedGlobs(rows), { dot: true });
    expect(installedFiles(rows).filter((file) => !isMatch(file))).toEqual([]);
    expect(isMatch('.junie/skills/ours/SKILL.md')).toBe(false);
  },
);

test("another host's settings are the project's own, and are verified with the change", () => {
  const p = project().built();
  const files = ['.qoder/settings.json', '.gemini/settings.json', '.github/hooks/comet.json'];
  expect(files.map(p.refusal)).toEqual([null, null, null]);
  p.write(Object.fromEntries(files.map((file) => [file, '{}\n']))).handOff();
  for (const file of files) expect(JSON.stringify(p.packets())).toContain(file);
});

test('a platform that is added to the record during a change is reported, and hides nothing', () => {
  const p = project().built();
  p.edit('.comet/installed.json', '"claude"', '"claude", "qoder"').write({ '.qoder/settings.json': '{}\n' });
  const { disposition, instructions } = p.handOff().continuation;
  expect(disposition).toBe('await-user');
  for (const file of ['.comet/installed.json', '.qoder/settings.json']) expect(instructions).toContain(file);
});

test("the manual's tables are the code's", async () => {
  inHome();
  const cell = (...files) =>
    files.flatMap((file) => (file ? `\`${file.replace('/home/ada', '~')}\`` : [])).join(', ') || '-';
  const hooks = (row) => cell(...hooksOf(row), row.userPlugin && `~/.dsh/${row.userPlugin.path}`);
  const shortRule = (row) => (row.rule?.file ? `${path.posix.dirname(row.rule.file)}/` : ruleOf(row));
  const table = (basis) =>
    [
      '| `--platform` | Host | Skills | Rule | Hook | Global skills | Global rule | Global hook |',
      '|---|---|---|---|---|---|---|---|',
      ...PLATFORMS.filter((row) => row.basis === basis).map((row) => {
        const scopes = [row, ...arrange([row], 'global')].flatMap((each) => [
          cell(each.skills),
          cell(shortRule(each)),
          hooks(each),
        ]);
        return `| ${[cell(row.id, ...(row.aliases ?? [])), row.name, ...scopes].join(' | ')} |`;
      }),
    ].join('\n');
  const manual = path.join(REPOSITORY, 'docs/hosts.md');
  const tables = /(<!-- platforms: (\w+) -->\n)(?:\|.*\n)*/g;
  const text = fs.readFileSync(manual, 'utf8');
  expect([...text.matchAll(tables)].map((match) => match[2])).toEqual(['run', 'documented', 'inherited']);
  // "vitest -u" rewrites them.
  await expect(text.replace(tables, (_, mark, basis) => `${mark}${table(basis)}\n`)).toMatchFileSnapshot(manual);
});

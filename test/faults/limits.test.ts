import { expect, test } from 'vitest';
import { skill } from '../bundles/kit.ts';
import { classicProject, FLAT, FOLDER, TASKS } from '../support/classic.ts';
import { ALIAS_BOMB, brackets, nestedList } from '../support/excess.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project, STATE } from '../support/project.ts';

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=96' } };
const LARGE = ['file-too-large', '#'.repeat(65 * 2 ** 20)];
const EXCESS = {
  yaml: [
    ['aliases-too-large', ALIAS_BOMB],
    ['yaml-invalid', `deep: ${brackets(200_000)}\n`],
    ['too-many-parts', `many: [${'1,'.repeat(7_000_000)}]\n`],
    LARGE,
  ],
  json: [['nested-too-deep', brackets(5_000_000)], ['too-many-parts', `[${'{},'.repeat(5_000_000)}1]`], LARGE],
  md: [['nested-too-deep', nestedList(60)], ['too-many-parts', '- a\n'.repeat(3_000_000)], LARGE],
};

/** Adds each excess to the file in turn. The command must name it, and leave it as it is. */
function expectRefused(p, file, args, only = EXCESS[file.split('.').at(-1)]) {
  const before = p.exists(file) ? p.read(file) : null;
  for (const [code, excess] of only) {
    const text = file.endsWith('.json') ? excess : `${before ?? ''}${excess}`;
    const { status, stdout, stderr } = p.write({ [file]: text }).text(...args, '--json', SMALL_HEAP);
    expect
      .soft([status, stderr.slice(0, 300), stdout.slice(0, 2000)], `${file}: ${code}`)
      .toEqual([65, '', expect.stringContaining(`"${code}"`)]);
    expect(p.read(file) === text).toBe(true);
  }
  if (before === null) p.remove(file);
  else p.write({ [file]: before });
}

test("Native's files and input are refused past a limit", () => {
  const p = project().shaped();
  for (const file of [`${CHANGE}/brief.md`, `${CHANGE}/children.yaml`, STATE, '.comet/config.yaml'])
    expectRefused(p, file, ['next']);
  expectRefused(p, 'handoff.json', ['next', '--input', 'handoff.json']);
  for (const [code, input] of EXCESS.json)
    expect(p.run('next', '--input', '-', { ...SMALL_HEAP, input }).codes).toEqual([code]);
  expect(p.run('next', '--input', '/dev/zero', SMALL_HEAP).codes).toEqual(['file-too-large']);
  expect(p.ok('next').continuation.action).toBe('confirm-shape');
});

test("so are Classic's and Flow's", () => {
  const p = classicProject({ config: { workflows: ['classic', 'flow'] } }).opened('tweak');
  for (const file of [TASKS, FLAT, `${FOLDER}/.comet/run-state.json`]) expectRefused(p, file, ['next']);
  p.ok('new', 'other', '--workflow', 'flow');
  expectRefused(p, '.specs/other/REQUIREMENT.md', ['next', 'other']);
});

test("so are protocols, manifests, skills and a host's settings", () => {
  const p = project({ files: { 'tidy/SKILL.md': skill() } });
  expectRefused(p, 'own.yaml', ['protocol', 'validate', 'own.yaml'], [...EXCESS.yaml.slice(0, 2), LARGE]);
  expectRefused(p, 'tidy/bundle.yaml', ['bundle', 'tidy']);
  expectRefused(p, 'tidy/comet/eval.yaml', ['eval', 'tidy', '--collect']);
  expectRefused(p, 'tidy/SKILL.md', ['creator', 'lint', 'tidy']);
  expectRefused(p, '.claude/settings.json', ['init', '--yes', '--platform', 'claude']);
});

test("a hook's payload past a limit is an error, and one within them is judged", () => {
  const p = project().shaped();
  const send = (more) => {
    const call = `"tool_name":"Write","tool_input":{"file_path":"src/greet.js","content":${more}}`;
    return p.text('hook', 'claude', { ...SMALL_HEAP, input: `{"cwd":${JSON.stringify(p.root)},${call}}` });
  };
  for (const within of [brackets(100_000), JSON.stringify('x'.repeat(10_000_000))])
    expect(send(within).stdout).toContain('"deny"');
  expect(send(LARGE[1])).toMatchObject({ status: 70, stderr: expect.stringContaining('is over 64 MB') });
});

test('a 5 MB brief with 4,500 items is within the limits, to the archive', () => {
  const items = Array.from(
    { length: 4500 },
    (_, at) => `- Greeting ${at} gives ${'a `fine`, **warm** word and '.repeat(41)}ends.\n`,
  );
  expect(items.join('').length).toBeGreaterThan(5 * 2 ** 20);
  const p = project().shaped(BRIEF + items.join(''));
  const big = { maxBuffer: 2 ** 26 };
  p.ok('next', big);
  p.ok('next', '--choose', 'confirm', big);
  expect(p.write({ 'src/greet.js': GOOD_SOURCE }).handOff(big).change.status).toBe('done');
  expect(p.ok('status', 'greeting', big).change.status).toBe('done');
});

test('no state is written that could not be read again', () => {
  const p = project().built();
  const input = JSON.stringify({ summary: 'Done.', known_limits: Array(101).fill(','.repeat(20_000)) });
  expect(p.run('next', '--input', '-', { input }).codes).toEqual(['state-too-large']);
  expect(p.handOff().change.status).toBe('done');
});

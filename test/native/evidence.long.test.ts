import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC, STATE } from '../support/project.ts';

const brief = `${CHANGE}/brief.md`;
const CANONICAL = 'docs/comet/specs/greeting/spec.md';

/** Every way that an agent might try to finish. */
function expectNoWayToArchive(p) {
  expect(p.run('archive', 'greeting', '--dry-run').exitCode).not.toBe(0);
  expect(p.run('archive', 'greeting', '--confirmed').exitCode).not.toBe(0);
  p.run('next', 'greeting', '--confirmed');
  p.run('next', 'greeting');
  expect(p.archived()).toEqual([]);
  expect(p.exists(CANONICAL)).toBe(false);
}

describe('none of these reaches archive', () => {
  test.each([
    ['edited', (p) => p.write({ 'src/greet.js': `${GOOD_SOURCE}// later\n` })],
    ['edited and committed', (p) => p.write({ 'src/greet.js': `${GOOD_SOURCE}// later\n` }).commit()],
    ['added', (p) => p.write({ 'src/extra.js': '' })],
    ['deleted', (p) => p.remove('test/greet.test.js')],
    ['changed in a text file that a build reads', (p) => p.write({ 'requirements.txt': 'left-pad\n' })],
  ])('code %s after a pass', (_how, alter) => {
    const p = project().passed();
    alter(p);
    expectNoWayToArchive(p);
    expect(p.state()).toMatchObject({ phase: 'build', verification_result: 'pending' });
  });

  test('an edit to an allowed path, or to a document that the brief names', () => {
    const p = project({ config: { hook: { allow_paths: ['scripts'] } } }).passed(
      BRIEF.replace('- Other', '- Shortening README.md.\n- Other'),
    );
    p.write({ 'scripts/run.js': '', 'README.md': 'New.\n', 'docs/README.md': 'New.\n' });
    expect(p.run('next', '--confirmed').findings[0].message).toMatch(/: README\.md, scripts\/run\.js$/);
  });

  test.each([
    ['example', brief, 'Greeting nobody', 'Greeting anybody'],
    ['non-goal', brief, 'Other languages.', '~~Other languages.~~'],
    ['spec', `${CHANGE}/specs/greeting/spec.md`, 'a person by name', 'a person by surname'],
    ['check', '.comet/config.yaml', 'node test/greet.test.js', 'node -e 0'],
  ])('a reworded %s', (_what, file, from, to) => {
    const p = project().passed().edit(file, from, to);
    expectNoWayToArchive(p);
    expect(p.state().verification_result).toBe('pending');
  });

  test('an edit to a data file that a check once created', () => {
    const p = project({
      config: { checks: [{ id: 'schema', run: 'test -f src/schema.json || echo {} > src/schema.json' }] },
    }).passed();
    expectNoWayToArchive(p.write({ 'src/schema.json': 'broken{' }));
  });

  test('deleting documents from a folder that the brief names', () => {
    const p = project({ files: { 'docs/guide/a.md': 'Use it.' } }).passed(
      BRIEF.replace('- src/greet.js', '- docs/guide/ — explains it.\n- src/greet.js'),
    );
    p.remove('docs/guide');
    expectNoWayToArchive(p);
  });

  test('a failing check, though the Verifier would approve', () => {
    const p = project().confirmed();
    expect(p.handOff()).toMatchObject({ exitCode: 65, codes: ['check-failed'], change: { phase: 'build' } });
    const acceptance = ['A1', 'A2'].map((id) => ({ id, result: 'passed', reason: 'Fine.' }));
    expect(p.run('verdict', '--input', '-', { input: JSON.stringify({ acceptance }) }).codes).toEqual([
      'verdict-unexpected',
    ]);
    expectNoWayToArchive(p);
    expect(p.packets()).toEqual([]);
  });

  test('a verdict that misses an item', () => {
    const p = project()
      .built()
      .verifierWill({ omit: ['A2'] });
    expect(p.handOff().codes).toContain('verdict-items-missing');
    expectNoWayToArchive(p);
  });

  test('code edited while the Verifier is judging', () => {
    const p = project()
      .built()
      .verifierWill({ writes: { 'src/greet.js': 'broken' } });
    expect(p.handOff()).toMatchObject({ exitCode: 65, codes: ['evidence-stale'], change: { phase: 'build' } });
    expect(p.state().loop.failed_iteration_count).toBe(0);
    expectNoWayToArchive(p);
  });

  describe('a hand-edited state', () => {
    const forged = () => {
      const p = project()
        .built()
        .verifierWill({ results: { A1: 'failed' } });
      p.handOff();
      const text = p
        .read(STATE)
        .replace('phase: build', 'phase: archive')
        .replaceAll(/: fail\b/g, ': pass')
        .replaceAll(': failed', ': passed');
      return p.write({ [STATE]: text });
    };

    test.each([
      ['as it is', () => undefined],
      ['committed', (p) => p.commit()],
      ['committed, with the runtime folder deleted', (p) => p.commit().remove('.comet/runtime')],
    ])('%s, even when it is adopted', (_how, disguise) => {
      const p = forged();
      disguise(p);
      expect(p.run('next').codes).toEqual(['state-edited']);
      expectNoWayToArchive(p);
      p.run('next', '--choose', 'adopt');
      expect(p.state().verification_result).not.toBe('pass');
      expectNoWayToArchive(p);
    });

    test('can be restored, and the edited file is kept', () => {
      const p = forged();
      const edited = p.read(STATE);
      expect(p.ok('next', '--choose', 'restore').continuation.action).toBe('repair');
      expect(Object.values(p.contents())).toContain(edited);
    });
  });

  test('an older state brought back from git, to forget a failure', () => {
    const p = project()
      .built()
      .commit()
      .verifierWill({ results: { A1: 'failed' } }, {});
    p.handOff();
    p.git('checkout', '--', STATE);
    expect(p.handOff().codes).toEqual(['state-foreign']);
  });

  test('a Verifier swapped after confirmation, unless the user agrees', () => {
    const p = project({
      files: { 'verify.js': 'process.exit(1)' },
      config: { verifier: { runner: 'command', command: ['node', 'verify.js'] } },
    });
    p.built().write({ 'verify.js': 'process.exit(0)' });
    expect(p.handOff().continuation.action).toBe('confirm-settings');
  });
});

describe('none of these voids a pass', () => {
  const REFORMATTED = `\ufeff${BRIEF}`
    .replace('# Outcome', 'OUTCOME\n=======')
    .replace('The app greets people', 'The **app** greets\npeople')
    .replace('- Greeting Ada', '<!-- a note -->\n\n1. Greeting   Ada')
    .replace('- Greeting nobody', '\n2. Greeting nobody')
    .replace('- Other', '* Other')
    .replaceAll('\n', '\r\n')
    .trimEnd();

  test.each([
    ['a commit', (p) => p.commit()],
    ['staging and touching', (p) => p.git('add', '-A') + fs.utimesSync(p.file('src/greet.js'), 1, 1)],
    ['a reformatted brief', (p) => p.write({ [brief]: REFORMATTED })],
    ['a README edit', (p) => p.write({ 'README.md': 'New.\n', 'docs/guide/use.md': 'New.\n' })],
    ['ignored build output', (p) => p.write({ 'build/out.js': '' })],
    ['a comment in the state file', (p) => p.write({ [STATE]: `# A note.\nowner: us\n${p.read(STATE)}` })],
    ['deleting the runtime folder', (p) => p.remove('.comet/runtime')],
  ])('%s', (_what, alter) => {
    const p = project().passed();
    alter(p);
    expect(p.ok('next', '--confirmed').change.status).toBe('done');
    expect(p.packets()).toHaveLength(1);
  });

  test('a check that writes a cache, even when it is run again by hand', () => {
    const run = `node -e "fs.mkdirSync('.cache', { recursive: true }); fs.writeFileSync('.cache/x.json', String(Math.random()))"`;
    const p = project({ config: { checks: [{ id: 'cached', run }] } }).passed();
    p.write({ '.cache/x.json': 'again' });
    expect(p.ok('next', '--confirmed').change.status).toBe('done');
    expect(p.packets().map(({ scope }) => scope.length)).toEqual([1]);
  });

  test('a clone of the committed change', () => {
    const p = project().passed().commit();
    p.git('clone', '-q', '.', '../clone');
    const clone = p.at('clone');
    clone.ok('init', '--yes');
    expect(clone.ok('next', '--confirmed').change.status).toBe('done');
  });
});

describe('archive', () => {
  test('a dry run writes nothing, and its hash pins what is archived', () => {
    const p = project().passed();
    const before = p.contents();
    const { preflightHash, archiveDir } = p.ok('archive', 'greeting', '--dry-run');
    expect(p.contents()).toEqual(before);

    p.write({ [`${CHANGE}/specs/greeting/spec.md`]: `${SPEC}\n<!-- later -->\n` });
    expect(p.run('archive', 'greeting', '--confirmed', '--preflight-hash', preflightHash)).toMatchObject({
      exitCode: 73,
      codes: ['preflight-moved'],
    });
    p.write({ [`${CHANGE}/specs/greeting/spec.md`]: SPEC });
    expect(p.ok('archive', 'greeting', '--confirmed', '--preflight-hash', preflightHash).artifacts.changeDir).toBe(
      archiveDir,
    );
  });

  test('reruns no check', () => {
    const p = project({ config: { checks: [{ id: 'counted', run: 'echo run >> ../runs' }] } }).passed();
    p.ok('archive', 'greeting', '--confirmed');
    expect(p.read('../runs')).toBe('run\n');
  });

  test('refuses a canonical spec that has moved, until it is merged and confirmed again', () => {
    const p = project()
      .passed()
      .write({ [CANONICAL]: '# Greeting\n\nSomebody else wrote this.\n' });
    const refused = p.run('archive', 'greeting', '--confirmed');
    expect(refused).toMatchObject({ exitCode: 73, error: { code: 'spec-moved' } });
    expect(refused.findings[0].path).toBe(CANONICAL);
    expect(p.read(CANONICAL)).toContain('Somebody else');

    expect(p.ok(...refused.continuation.commandArgs.slice(1)).continuation.instructions).toContain(
      'Somebody else wrote this.',
    );
    p.write({ [`${CHANGE}/specs/greeting/spec.md`]: `${SPEC}\n## Also\n\nSomebody else wrote this.\n` }).ok('next');
    p.ok('next', '--confirmed');
    p.handOff();
    p.ok('next', '--confirmed');
    expect(p.read(CANONICAL)).toMatch(/by name[\s\S]*Somebody else/);
  });
});

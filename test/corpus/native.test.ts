import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { parseBrief } from '../../src/documents/brief.ts';
import { everything, follow } from '../support/clone.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';
import { shared } from '../support/shared.ts';

const corpus = shared('corpus/native');
const read = (file) => fs.readFileSync(path.join(corpus, file), 'utf8');
const changes = fs
  .readdirSync(corpus, { recursive: true })
  .filter((file) => path.basename(file) === 'brief.md')
  .map((file) => ({
    folder: path.dirname(file),
    state: load(read(path.join(path.dirname(file), 'comet-state.yaml'))),
  }));

// These briefs predate the directory structure, and some were committed with a question still open.
const TRUE_OF_OLD_BRIEFS = ['brief-structure-missing', 'brief-blocking-question'];

test('the corpus is there', () => {
  expect(changes.length).toBeGreaterThanOrEqual(18);
});

test.each(changes)('$folder parses', ({ folder, state }) => {
  const { examples, findings } = parseBrief('brief.md', read(`${folder}/brief.md`), state.language);
  expect(findings.filter(({ id }) => !TRUE_OF_OLD_BRIEFS.includes(id))).toEqual([]);
  expect(examples.length).toBeGreaterThan(0);
  // A v3 state file lists no items to compare with.
  if (state.schema === 'comet.native.v4') {
    expect(examples).toHaveLength(state.acceptance.filter(({ source }) => source === 'brief.md').length);
  }
});

test.each(fs.readdirSync(corpus))('status lists every change of %s, and alters nothing', (repository) => {
  const p = project({ init: false, git: false });
  fs.cpSync(path.join(corpus, repository), p.root, { recursive: true });
  const before = p.contents();
  const listed = p.ok('status', '--include-history').workflows.native.changes;
  const expected = changes.filter(({ folder }) => folder.startsWith(repository));

  expect(
    listed
      .filter(({ error }) => !error)
      .map(({ name, phase }) => `${name} ${phase}`)
      .sort(),
  ).toEqual(expected.map(({ state }) => `${state.name} ${state.phase}`).sort());
  expect(p.contents()).toEqual(before);
});

function opened(repository) {
  const p = project({ init: false, git: false });
  fs.cpSync(path.join(corpus, repository), p.root, { recursive: true });
  return p;
}
const repositoryOf = (folder) => folder.split(path.sep)[0];

test.each(changes)('read-only commands leave $folder alone', ({ folder, state: { name, phase, acceptance = [] } }) => {
  const p = opened(repositoryOf(folder));
  const before = everything(p);
  const items = acceptance.map(({ id, text, result }) => ({ id, text, result }));
  expect(p.ok('native', 'status', name, '--details')).toMatchObject({ change: { phase }, acceptance: items });
  const shown = p.ok('native', 'show', name);
  expect(shown).toMatchObject({ acceptance: items });
  expect(shown.documents[0].text).toBe(read(`${folder}/brief.md`));
  for (const args of [
    ['doctor', name],
    ['resume-probe', '--utterance', `continue ${name}`],
    ['archive', name, '--dry-run'],
    ['root', 'show'],
  ])
    expect([0, 65], args[0]).toContain(p.run(...args).exitCode);
  expect(everything(p)).toEqual(before);

  p.run('doctor', name, '--repair');
  const artifacts = (files) => Object.entries(files).filter(([file]) => file.startsWith('docs/'));
  expect(artifacts(p.contents())).toEqual(artifacts(before[1]));
});

// The only edits that are made, each when its finding asks for it.
const EDITS = {
  'spec-missing': (text) => text.replace(/^# Non-goals/m, 'No behaviour change: only the build tooling changes.\n\n$&'),
  // The brief's checks need Windows, and source that the corpus does not hold.
  'check-failed': (text) =>
    text.replace(/^(# Verification expectations)[\s\S]*/m, '$1\n\n- Run `node test/greet.test.js`.\n'),
};
// What each change meets, and its steps from the confirmation on.
const BUILT = ['confirm-shape', 'builder-handoff'];
const COURSES = {
  'analyzer-capability-audit-closure': [
    [
      'resume-branch-differs',
      'spec-moved',
      'spec-conflict-doubt',
      'spec-ours',
      'spec-theirs',
      'spec-section-absent',
      'spec-conflicts-more',
      'spec-took-in',
    ],
    [...BUILT, 'finish'],
  ],
  'deliver-gradle-wrapper-9-6-1': [
    ['resume-branch-differs', 'spec-missing', 'check-failed', 'check-unstarted', 'requirements-changed'],
    [...BUILT, 'repair', 'reconfirm-shape', 'finish'],
  ],
  'framework-capability-audit': [[], BUILT],
  'sap-nexus-governed-read-context': [[], BUILT],
};

test.each(changes.filter(({ state }) => !state.archived))('$folder is carried to archive', ({ folder, state }) => {
  const p = opened(repositoryOf(folder));
  const { verifier } = load(project().read('.comet/config.yaml'));
  p.configure({ verifier });
  p.git('init', '-q', '-b', 'main');
  p.commit();
  const asked = new Set();
  const actions = follow(p, state.name, ({ findings = [], continuation, artifacts }) => {
    for (const { code } of findings) {
      asked.add(code);
      if (code in EDITS) p.write({ [artifacts.briefPath]: EDITS[code](p.read(artifacts.briefPath)) });
    }
    if (continuation.action === 'builder-handoff') p.write({ 'src/greet.js': GOOD_SOURCE });
  });
  expect([[...asked], actions.slice(actions.indexOf('confirm-shape'))]).toEqual(COURSES[state.name]);
  expect(p.packets()).toHaveLength(1);
  const { changeDir } = p.ok('status', state.name).artifacts;
  expect(p.read(`${changeDir}/comet-state.original.yaml`)).toBe(read(`${folder}/comet-state.yaml`));
});

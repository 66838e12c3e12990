import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { isHandoffCurrent } from '../../src/workflows/classic/handoff.ts';
import { project } from '../support/project.ts';
import { shared } from '../support/shared.ts';

const CLASSIC = shared('corpus/classic');
const OPENSPEC = shared('corpus/openspec');
const NOTE = '# Ask the team before changing this.\n';

const changes = fs
  .readdirSync(CLASSIC, { recursive: true })
  .filter((file) => path.basename(file) === '.comet.yaml')
  .map((file) => {
    const [repository, ...parts] = path.dirname(file).split(path.sep);
    return {
      repository,
      folder: parts.join('/'),
      name: parts.at(-1).replace(/^\d{4}-\d\d-\d\d-/, ''),
      retired: parts.at(-2) === 'archive',
      flat: load(fs.readFileSync(path.join(CLASSIC, file), 'utf8')),
    };
  });
const active = changes.filter(({ retired }) => !retired);

/** A committed copy of a repository, with the scripted Verifier. */
function copyOf(folder) {
  const p = project();
  const { verifier } = load(p.read('.comet/config.yaml'));
  p.remove('.comet');
  p.write({ '.comet/config.yaml': 'schema: comet.project.v1\n' });
  fs.cpSync(folder, p.root, { recursive: true });
  return p.configure({ verifier }).commit();
}

test('the corpus is there', () => {
  expect(changes.length).toBeGreaterThanOrEqual(28);
});

test.each(fs.readdirSync(CLASSIC))('status lists every change of %s, and reading alters nothing', (repository) => {
  const p = copyOf(path.join(CLASSIC, repository));
  const before = p.contents();
  const own = changes.filter((change) => change.repository === repository);
  const listed = p.ok('status', '--include-history').workflows.classic.changes;

  expect(listed.map(({ name, phase, archived, error }) => [name, phase, archived, error]).sort()).toEqual(
    own.map(({ name, flat, retired }) => [name, flat.phase, retired || flat.archived, undefined]).sort(),
  );
  for (const { name, retired } of own) {
    p.ok('status', name, '--details');
    if (!retired) expect([0, 65, 73]).toContain(p.run('archive', name, '--dry-run').exitCode);
  }
  expect(p.contents()).toEqual(before);
});

/** The step that status names, and what the first next finds or asks. */
const RESUMES = {
  'multi-question-template-support': ['resolve-blocker', 'resume-branch-differs'],
  'declarative-intent-hardening': ['confirm-requirements', 'confirm-shape'],
  'sap-nexus-read-plan-executor': ['confirm-requirements', 'confirm-shape'],
  'subagent-chain-tracing': ['confirm-requirements', 'confirm-shape'],
  'org-graph-dispatch-telemetry': ['write-design', 'write-design'],
  'tui-inspector': ['none', 'none'],
};

test.each(active)('$name resumes with a true step', ({ repository, folder, name, flat }) => {
  const p = copyOf(path.join(CLASSIC, repository));
  const shown = p.ok('status', name);
  const { codes, continuation, change } = p.run('next', name);

  expect([shown.continuation.action, codes[0] ?? continuation.action]).toEqual(RESUMES[name]);
  expect([shown.change.phase, change.phase]).toEqual([flat.phase, flat.phase]);
  if (flat.handoff_hash) expect(isHandoffCurrent(p.root, folder, flat.handoff_hash)).toBe(true);
});

test.each(active.filter(({ flat }) => flat.archived))(
  '$name claims to be archived, and can be moved out of the way',
  ({ repository, folder, name }) => {
    const p = copyOf(path.join(CLASSIC, repository));
    const proposal = p.read(`${folder}/proposal.md`);
    expect(p.ok('status', name).summary).toContain(`comet cancel ${name}`);
    expect(p.read(`${p.ok('cancel', name).artifacts.changeDir}/proposal.md`)).toBe(proposal);
    expect(p.exists(folder)).toBe(false);
  },
);

test.each(active.filter(({ flat }) => !flat.archived))(
  '$name goes on to the archive, keeping comments, unknown keys and the original',
  ({ repository, folder, name, flat }) => {
    const p = copyOf(path.join(CLASSIC, repository));
    const original = `${NOTE}${p.read(`${folder}/.comet.yaml`)}reviewer: ada # ours\n`;
    p.write({ [`${folder}/.comet.yaml`]: original }).commit();
    if (flat.bound_branch) p.git('switch', '-c', flat.bound_branch);

    const { artifacts } = p.ok('next', name);
    expect(p.read(`${folder}/.comet.original.yaml`)).toBe(original);
    if (flat.phase === 'design') {
      p.write({ [artifacts.designDocPath]: `${p.read(artifacts.designDocPath)}\nAs the proposal has it.\n` });
      p.ok('next');
    }
    expect(p.refusal('src/greet.js')).not.toBeNull();
    const { instructions } = p.ok('next', '--confirmed').continuation;
    const isDelegated =
      flat.build_mode === 'subagent-driven-development' && p.read(artifacts.tasksPath).includes('- [ ]');
    expect(p.refusal('src/greet.js') !== null).toBe(isDelegated);
    expect(/First write|先写 /.test(instructions)).toBe(!p.exists(artifacts.planPath));

    if (!p.exists(artifacts.planPath)) p.write({ [artifacts.planPath]: 'Edit src/greet.js.\n' });
    if (!isDelegated)
      p.write({ 'src/greet.js': '', [artifacts.tasksPath]: p.read(artifacts.tasksPath).replaceAll('- [ ]', '- [x]') });
    let asked = p.ok('next', ...(isDelegated ? [] : ['--summary', 'Done.']));
    for (; asked.tasks; asked = p.ok('next')) {
      for (const { id, worktree, commandArgs } of asked.tasks) {
        p.at(worktree)
          .write({ [`src/${id}.js`]: '' })
          .commit()
          .ok(...commandArgs.slice(1));
      }
    }
    expect(p.read(artifacts.tasksPath)).not.toContain('- [ ]');
    // The copy has none of the repository's history.
    if (/^[0-9a-f]{40}$/.test(flat.base_ref)) {
      expect(asked.continuation.action).toBe('confirm-partial-scope');
      asked = p.ok('next', '--choose', 'accept-partial');
    }
    expect(asked.continuation.action).toBe('confirm-archive');
    const { changeDir, designDocPath } = p.ok('next', '--confirmed').artifacts;

    expect(p.exists(folder)).toBe(false);
    expect(p.read(designDocPath)).toContain(`archived-with: ${path.basename(changeDir)}`);
    const kept = p.read(`${changeDir}/.comet.yaml`);
    for (const line of [NOTE, 'reviewer: ada # ours\n']) expect(kept).toContain(line);
    const settings = ['context_compression', 'build_mode', 'tdd_mode', 'isolation', 'handoff_hash', 'run_id'];
    for (const key of settings.filter((key) => flat[key])) expect(load(kept)[key], key).toBe(flat[key]);
  },
);

/** What the first next finds in each adopted change. Each is true of its documents. */
const ADOPTED = {
  'elevate-scaffolding-dx': [],
  'add-qa-smoke-harness': ['document-empty', 'tasks-none'],
  'fix-opencode-commands-directory': ['merge-scenario-lost'],
  'schema-alias-support': ['document-empty', 'delta-missing', 'tasks-none'],
  'suppress-telemetry-notice-in-json': ['document-empty'],
  'add-telemetry-optout-signal': [],
  'preserve-dashboard-cancelled-count': ['merge-scenario-lost'],
  'remove-codex-review-label-gate': [],
  'reports-api-key-filter': ['document-empty'],
};

test.each(fs.readdirSync(OPENSPEC))('every active change of %s is unmanaged, and can be adopted', (repository) => {
  const p = copyOf(path.join(OPENSPEC, repository));
  const before = p.contents();
  const names = fs.readdirSync(p.file('openspec/changes')).filter((name) => name !== 'archive');
  expect(p.ok('status').unmanagedOpenSpec.map(({ name }) => name)).toEqual(names);
  expect(p.contents()).toEqual(before);

  for (const name of names) {
    p.ok('new', name, '--workflow', 'classic');
    const { codes, continuation } = p.run('next');
    expect(codes, name).toEqual(ADOPTED[name]);
    expect(continuation.action, name).toBe(codes.length ? 'write-proposal' : 'confirm-open');
  }
  expect(p.ok('status').unmanagedOpenSpec).toEqual([]);
  expect(p.contents()).toMatchObject(before);
});

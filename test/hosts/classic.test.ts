import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { DOCUMENTS as BOARD, designed, KANBAN, PLAN, TASKS as STEPS, taskList } from '../../bench/kanban.mjs';
import { BY_NAME, CANONICAL, CANONICAL_TEXT, DELTA, DOCUMENTS, FOLDER, TASKS } from '../support/classic.ts';
import { GOOD_SOURCE, REPOSITORY } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { passing } from './harness/verdict.ts';

const { read, write, shell, delegate, invoke } = claude;
const OPENSPEC = path.join(REPOSITORY, 'node_modules/@fission-ai/openspec/bin/openspec.js');
const VERIFIER = fs.readFileSync(path.join(REPOSITORY, 'content/en/verifier.md'), 'utf8').split('\n')[0];
const RESUME = { resume: true };

beforeAll(() => install(claude));

async function classicHost(config = {}) {
  const session = await host(claude, config, ['--workflow', 'classic']);
  session.p.write({ [CANONICAL]: CANONICAL_TEXT }).commit();
  return session;
}

/** The client overwrites only a file that it has read. */
const rewrite = (file, text) => [read(file), write(file, text)];
const printedPath = (output, folder) => output.match(new RegExp(`docs/superpowers/${folder}/\\S+\\.md`))[0];
const lastLineOf = (p, skill) => p.read(`.claude/skills/${skill}/SKILL.md`).trim().split('\n').at(-1);
const verifierPasses = ({ model }, ids) =>
  model.plays([(request) => claude.verdict(passing(request, ids))], ({ text }) => text.includes(VERIFIER));

/** The archived change's flat state, once OpenSpec itself has accepted the named specs and found no change left. */
function accepted(p, specs) {
  const { status, stdout } = spawnSync(process.execPath, [OPENSPEC, 'validate', '--all', '--strict', '--json'], {
    cwd: p.file('docs'),
    env: { ...p.env, OPENSPEC_TELEMETRY: '0', OPENSPEC_NO_UPDATE_CHECK: '1' },
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout).items).toMatchObject(specs.map((id) => ({ id, type: 'spec', valid: true })));
  expect(status).toBe(0);
  const folder = `docs/openspec/changes/archive/${fs.readdirSync(p.file('docs/openspec/changes/archive'))[0]}`;
  const { state } = JSON.parse(p.read(`${folder}/.comet/run-state.json`)).comet;
  expect(new Set(state.approvals.map(({ provenance }) => provenance))).toEqual(new Set(['user-turn']));
  return { ...p.state(`${folder}/.comet.yaml`), assurance: state.verification.assurance };
}

test('a scripted model takes the kanban board from /comet to the archive, test-first, by subagents in a worktree', async () => {
  const session = await classicHost({ checks: [{ id: 'test', run: 'node test/app.test.cjs' }] });
  const { p, model, userSays } = session;
  const folder = `docs/openspec/changes/${KANBAN}`;

  const open = await userSays(invoke('comet', 'a kanban board: create, read, update and delete columns and tasks'), [
    shell(`comet new ${KANBAN}`),
    write(p.file('src/store.cjs'), ''),
    ...Object.entries(BOARD).flatMap(([name, text]) => rewrite(p.file(`${folder}/${name}`), text)),
    shell('comet next'),
    shell('comet next --choose confirm'),
  ]);
  expect(open.requests[0].text).toContain(lastLineOf(p, 'comet'));
  expect(open.results[1]).toContain(`${KANBAN} is in open`);
  expect(open.results.at(-2)).toMatch(/A9.*\n[\s\S]*Spec column: 4 added[\s\S]*Spec task: 5 added[\s\S]*ASK USER:/);
  expect(open.results.at(-1)).toContain('The user has not replied');

  const designDoc = () => p.state(`${folder}/.comet.yaml`).design_doc;
  const design = await userSays(
    'Yes. Use subagents.',
    [
      shell('comet next --choose confirm'),
      read(p.file(`${folder}/.comet/handoff/design-context.md`)),
      () => read(p.file(designDoc())),
      () => write(p.file(designDoc()), designed(p.read(designDoc()))),
      shell(`comet state set ${KANBAN} build_mode subagent-driven-development`),
      shell('comet next'),
    ],
    RESUME,
  );
  expect(design.results[1]).toContain('its tasks go with it');
  expect(design.results.at(-1)).toMatch(/subagent-driven-development.*tdd_mode: tdd[\s\S]*--choose confirm-worktree/);

  const there = p.at(p.file(`.worktrees/${KANBAN}`));
  const next = `comet next ${KANBAN} --project-root ${there.root}`;
  const workers = STEPS.map(({ test, code }, n) => {
    const id = `1.${n + 1}`;
    const own = there.at(there.file(`.worktrees/${KANBAN}.${id}`));
    return model.plays(
      [
        write(own.file(test.path), test.text),
        write(own.file(code.path), code.text),
        shell(`cd ${own.root} && git add -A && git commit -q -m "Task ${id}"`),
        shell(`comet return ${KANBAN} ${id} --project-root ${there.root}`),
      ],
      ({ text }) => text.includes(`WORKER-${n}`) && !text.includes('Yes, in a worktree.'),
    );
  });
  const verifier = verifierPasses(session, [...'123456789'].map((n) => `A${n}`).concat('R1', 'D1'));
  const reviewer = model.plays(
    STEPS.map(() => (request) => claude.verdict(passing(request, ['R1']))),
    ({ text }) => text.includes(VERIFIER) && text.includes('review of the one task'),
  );
  const build = await userSays(
    'Yes, in a worktree.',
    [
      shell('comet next --choose confirm-worktree'),
      shell(next),
      ({ text }) => write(there.file(printedPath(text.slice(text.lastIndexOf('First write')), 'plans')), PLAN),
      shell(next),
      ...STEPS.flatMap(({ text }, n) => [
        delegate('general-purpose', `WORKER-${n}: ${text}, test first.`),
        shell(next),
      ]),
    ],
    RESUME,
  );
  for (const { results } of workers) expect(results.at(-1)).toContain('is returned');
  expect(reviewer.requests).toHaveLength(STEPS.length);
  expect(there.read(`${folder}/tasks.md`)).toBe(taskList(STEPS.length));
  expect(JSON.parse(there.read(`${folder}/.comet/run-state.json`)).comet.state.reds.seen).toHaveLength(STEPS.length);
  expect(build.results.at(-1)).toMatch(/is in archive[\s\S]*ASK USER:/);
  expect(verifier.requests[0].text).toContain('+exports.empty');
  expect(verifier.requests[0].text).not.toContain('WORKER-');

  const { results } = await userSays('Archive it.', [shell(`${next} --choose confirm`)], RESUME);
  expect(results[0]).toContain(`${KANBAN} is archived`);
  const flat = accepted(there, ['column', 'greeting', 'task']);
  expect(flat).toMatchObject({
    build_mode: 'subagent-driven-development',
    isolation: 'worktree',
    tdd_mode: 'tdd',
    verify_result: 'pass',
    branch_status: 'pending',
    assurance: 'runtime-launched',
  });
  expect(there.read(flat.design_doc)).toContain('status: final');
  expect(p.git('status', '--porcelain')).toBe('');
}, 300_000);

/** From a preset's skill to the question that follows its handoff. */
async function handedOff({ p, userSays }, preset, { documents = {}, source = {} } = {}) {
  const { [`${FOLDER}/design.md`]: _fullOnly, ...needed } = DOCUMENTS;
  const writing = (files) => Object.entries(files).flatMap(([name, text]) => rewrite(p.file(name), text));
  const { requests, results } = await userSays(invoke(`comet-${preset}`, 'the greeting ignores the name'), [
    shell(`comet new greeting --workflow ${preset}`),
    shell('echo x > src/greet.js'),
    ...writing({ ...needed, ...documents }),
    shell('comet next'),
    ...writing({ 'src/greet.js': GOOD_SOURCE, ...source, [TASKS]: DOCUMENTS[TASKS].replace('[ ]', '[x]') }),
    shell('comet next --summary "Greets by name."'),
  ]);
  expect(requests[0].text).toContain(`--workflow ${preset}`);
  expect(results[1]).toContain('Comet: greeting is in open');
  return results.at(-1);
}

test.each([
  ['hotfix', {}, CANONICAL_TEXT],
  ['tweak', { [DELTA]: `## ADDED Requirements\n\n${BY_NAME}` }, `${CANONICAL_TEXT}\n${BY_NAME}`],
])('a scripted model takes a %s from its skill to the archive', async (workflow, documents, canonical) => {
  const session = await classicHost();
  expect(await handedOff(session, workflow, { documents })).toMatch(/Check test \[passed\][\s\S]*ASK USER:/);
  await session.userSays('Archive it.', [shell('comet next --choose confirm')], RESUME);

  expect(accepted(session.p, ['greeting'])).toMatchObject({ workflow, archived: true, assurance: 'checks-only' });
  expect(session.p.read(CANONICAL)).toBe(canonical);
});

test('a hotfix that outgrows itself is escalated, and keeps its work', async () => {
  const session = await classicHost();
  const { p, userSays } = session;
  const source = Object.fromEntries([...'abcd'].map((name) => [`src/${name}.js`, `exports.${name} = 1;\n`]));
  expect(await handedOff(session, 'hotfix', { source })).toMatch(/5 files[\s\S]*--choose escalate/);

  const designDoc = () => p.state(`${FOLDER}/.comet.yaml`).design_doc;
  const design = await userSays(
    'Make it a full change.',
    [
      shell('comet next --choose escalate'),
      shell('echo x > src/a.js'),
      () => read(p.file(designDoc())),
      () => write(p.file(designDoc()), `${p.read(designDoc())}\nOne module for each part of a name.\n`),
      shell('comet next'),
    ],
    RESUME,
  );
  expect(design.results[1]).toContain('Comet: greeting is in design');
  expect(design.results.at(-1)).toContain('ASK USER:');

  verifierPasses(session, ['R1', 'D1']);
  await userSays(
    'Build it.',
    [
      shell('comet next --choose confirm'),
      ({ text }) => write(p.file(printedPath(text.slice(text.lastIndexOf('First write')), 'plans')), 'As built.\n'),
      shell('comet next --summary "Greets by name."'),
    ],
    RESUME,
  );
  await userSays('Archive it.', [shell('comet next --choose confirm')], RESUME);

  expect(accepted(p, ['greeting'])).toMatchObject({ workflow: 'full', archived: true, assurance: 'runtime-launched' });
  expect(p.contents()).toMatchObject({ ...source, 'src/greet.js': GOOD_SOURCE });
}, 300_000);

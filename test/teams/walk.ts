// A random walk over commands, edits and kills, and an agent that knows nothing but what Comet prints.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { ageLocks, killedAt } from '../store/kills.ts';
import * as classic from '../support/classic.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC } from '../support/project.ts';

const NAME = 'greeting';
const SOURCE = 'src/greet.js';
const MOST_COMMANDS = 16;
/** What a user who wants the change done answers, given the choice. */
const ONWARD = [
  'confirm',
  'restore',
  'adopt',
  'continue-here',
  'accept-partial',
  'pass',
  'retry',
  'revise-implementation',
  'keep',
];
const RETIRING = { 'docs/comet/specs/legacy/spec.md': '# Legacy\n\nIt beeps.\n' };

const TEST = 'node test/greet.test.js';
const ODD_CHECKS = [
  { id: 'flaky', run: '[ -e "$TMPDIR/seen" ] || { echo > "$TMPDIR/seen"; exit 1; }' },
  { id: 'slow', run: 'node -e "setTimeout(() => {}, 300)"', timeout: 0.25 },
  { id: 'last', run: `${TEST} --all`, final: true },
  { id: 'elsewhere', run: 'false', inputs: ['README.md'] },
];

const CLASSIC = {
  documents: { ...classic.DOCUMENTS, [classic.DELTA]: `## ADDED Requirements\n\n${classic.BY_NAME}` },
  requirement: classic.DELTA,
  canonical: classic.CANONICAL,
  state: classic.FLAT,
  begin: (workflow) => classic.classicProject().opened(workflow),
};
const NATIVE = {
  documents: { [`${CHANGE}/brief.md`]: BRIEF, [`${CHANGE}/specs/greeting/spec.md`]: SPEC },
  requirement: `${CHANGE}/brief.md`,
  canonical: 'docs/comet/specs/greeting/spec.md',
  state: `${CHANGE}/comet-state.yaml`,
  begin(name) {
    const p = project({
      files: RETIRING,
      config: { native: { archive_confirmation: 'required', max_verify_failures: 2 } },
    });
    p.ok('new', NAME, ...(name === 'isolated' ? ['--isolation', 'branch'] : []));
    return p.write(NATIVE.documents);
  },
};
const WORKFLOWS = {
  native: NATIVE,
  isolated: NATIVE,
  classic: CLASSIC,
  tweak: CLASSIC,
};
export const WORKFLOW_NAMES = Object.keys(WORKFLOWS);

const amend = (p, file, change) => p.exists(file) && p.write({ [file]: change(p.read(file)) });
const argsOf = (printed) => printed.slice(1).map((arg) => (arg.startsWith('<') ? 'Done.' : arg));

/** Does what the step and its findings ask of an agent. */
function work(p, { documents }, { findings = [], continuation, artifacts }) {
  for (const { path: file } of findings) if (file in documents) p.write({ [file]: documents[file] });
  if (!artifacts) return;
  amend(p, artifacts.designDocPath ?? '-', (text) => text.replace(/## Approach\n(?!\nOne)/, '$&\nOne argument.\n'));
  if (!continuation.commandArgs?.includes('--summary')) return;
  if (!p.read(SOURCE).startsWith(GOOD_SOURCE)) p.write({ [SOURCE]: GOOD_SOURCE });
  amend(p, artifacts.tasksPath ?? '-', (text) => text.replaceAll('[ ]', '[x]'));
  if (artifacts.planPath) p.write({ [artifacts.planPath]: `# Plan\n\nEdit ${SOURCE}.\n` });
}

/** The command that follows from a result, with the work that it asks for done. */
function onward(p, workflow, result, pick) {
  // The user, who has switched branches, wants the change there.
  if (result.codes.includes('off-branch')) return ['state', 'rebind', result.change.name];
  const { commandArgs, options = [] } = result.continuation ?? {};
  const chosen = ONWARD.map((id) => options.find((option) => option.id === id)).find(Boolean) ?? options[0];
  const printed = commandArgs ?? (pick === undefined ? chosen : options[pick % options.length])?.commandArgs;
  if (printed) work(p, workflow, result);
  return printed && argsOf(printed);
}

/** The remedies that are a person's to carry out, which Comet gives in words. */
function byHand(p, { state }, { findings = [] }) {
  const advice = findings.find(({ code }) => code === 'state-unrecoverable');
  if (!advice) return undefined;
  p.remove(state);
  return advice.message.match(/"comet (.+?)"/)[1].split(' ');
}

const nextArgs = (p, workflow, pick) => onward(p, workflow, p.run('status', NAME), pick) ?? ['next', NAME];

const MOVES = {
  follow(p, workflow) {
    const result = p.run(...nextArgs(p, workflow));
    // These questions are not in the state, so `status` does not lead to their answers.
    const isUnrecorded = /^(?:confirm-resume|confirm-rebind|resolve-state)$/.test(result.continuation?.action);
    return isUnrecorded ? p.run(...onward(p, workflow, result)) : result;
  },
  'answer at random': (p, workflow, n) => p.run(...nextArgs(p, workflow, n)),
  kill(p, workflow, n) {
    p.text(...nextArgs(p, workflow), { env: killedAt(p, { count: n + 1 }) });
    ageLocks(p);
  },
  next: (p) => p.run('next', NAME),
  'hand off': (p) => p.run('next', NAME, '--summary', 'Done.'),
  archive: (p) => p.run('archive', NAME),
  reopen: (p) => p.run('reopen', NAME),
  'set aside': (p, _, n) => p.run(n % 5 ? 'pause' : 'cancel', NAME, '--confirmed'),
  finish: (p, _, n) => p.run('archive', NAME, '--finish', n % 3 ? 'merge' : 'keep'),
  'remove a spec': (p, _, n) => p.run('spec', 'remove', NAME, 'legacy', ...(n % 4 ? [] : ['--undo'])),
  'rebase the specs': (p) => p.run('spec', 'rebase', NAME),
  repair: (p) => p.run('doctor', '--repair'),
  'run the merge gate': (p) => p.run('ci', '--base', 'main'),
  'go on in a clone'(p, _, n) {
    const [origin, clone] = [`origin-${fs.readdirSync(p.box).length}`, 'clone'].map((name) => path.join(p.box, name));
    p.commit().git('clone', '-q', '-c', `core.autocrlf=${n % 3 === 0}`, '.', clone);
    fs.renameSync(p.root, origin);
    fs.renameSync(clone, p.root);
    p.git('remote', 'set-url', 'origin', origin);
  },
  'start another': (p) => p.run('new', 'other'),
  'verifier misbehaves': (p, _, n) =>
    p.verifierWill(
      [{ results: { A1: 'failed', R1: 'failed' } }, { results: { A1: 'blocked' } }, { raw: '?' }, { exit: 1 }, {}][
        n % 5
      ],
    ),
  'look again': (p, _, n) => p.run('next', NAME, '--choose', n % 2 ? 'rerun' : 'compare'),
  'check misbehaves': (p, _, n) => p.configure({ checks: [{ id: 'test', run: TEST }, ODD_CHECKS[n % 4]] }),
  'add a manual item': (p, { requirement }) =>
    amend(p, requirement, (text) => text.replace(/(?:^- Greeting nobody|^#### Scenario:)(?! \[)/m, '$& [manual]')),
  'reject the pass': (p) => p.run('next', NAME, '--choose', 'revise-implementation', '--note', 'No.'),
  'break the source': (p) => p.write({ [SOURCE]: 'broken(\n' }),
  'edit the source': (p, _, n) => p.write({ [SOURCE]: `${GOOD_SOURCE}// ${n}\n` }),
  reword: (p, { requirement }, n) => amend(p, requirement, (text) => text.replace(/"Hello, Ada"/, `$& (${n})`)),
  'empty a document': (p, { requirement }) => amend(p, requirement, () => ''),
  'move the canonical spec': (p, { canonical }, n) =>
    p.write({
      [canonical]: (p.exists(canonical) ? p.read(canonical) : '# Greeting\n\nHi.\n').replace(/\.\n/, ` ${n}.\n`),
    }),
  'edit the state': (p, { state }, n) =>
    amend(p, state, (text) => (n % 2 ? text.replace(/^phase: .*/m, 'phase: archive') : `${text}: [\n`)),
  'change a setting': (p, _, n) => p.configure({ hook: { allow_paths: [`notes-${n}`] } }),
  commit: (p) => p.commit(),
  'switch branch': (p, _, n) => p.git('checkout', '-q', '-B', `branch-${n}`),
  'lose the runtime data': (p) => fs.rmSync(p.file('.comet/runtime'), { recursive: true, force: true }),
};
// Weighted, or few walks would get past the first phase.
const move = fc.oneof(
  { weight: 2, arbitrary: fc.constantFrom('follow', 'follow', 'follow', 'kill', 'answer at random') },
  { weight: 3, arbitrary: fc.constantFrom(...Object.keys(MOVES)) },
);

/** Follows the printed continuations to the end, with a Verifier that passes everything. Then puts all back. */
function expectAWayOut(p, workflow, story) {
  const [saved, script] = ['saved', 'script.json'].map((name) => path.join(p.box, name));
  const answers = fs.readFileSync(script);
  fs.cpSync(p.root, saved, { recursive: true });
  const trail = [];
  for (let result = p.verifierWill({}).run('status', NAME); result.continuation?.disposition !== 'done'; ) {
    trail.push(`${result.exitCode} ${result.continuation?.action} ${result.codes}`);
    const args = byHand(p, workflow, result) ?? onward(p, workflow, result);
    const told = `after ${story.join(', ')}:\n${trail.join('\n')}\n`;
    expect(args && result.exitCode !== 70 && trail.length < MOST_COMMANDS, told).toBe(true);
    result = p.run(...args);
  }
  p.remove('.');
  fs.renameSync(saved, p.root);
  fs.writeFileSync(script, answers);
}

/** Walks, and checks every state that it reaches. Gives the phases that it saw. */
export async function walk(name, seed, length) {
  const workflow = WORKFLOWS[name];
  const p = workflow.begin(name).verifierWill({});
  const story = [];
  const phases = new Set();
  for (const [kind, n] of fc.sample(fc.tuple(move, fc.nat(80)), { seed, numRuns: length, unbiased: true })) {
    // Nothing more happens to an archived change until it is reopened.
    if (n % 2 && !p.exists(workflow.state)) p.run('reopen', NAME);
    story.push(`${kind} ${n}`);
    expect(MOVES[kind](p, workflow, n)?.exitCode, story.join(', ')).not.toBe(70);
    phases.add(p.run('status', NAME).change?.phase);
    expectAWayOut(p, workflow, story);
    await new Promise(setImmediate);
  }
  return phases;
}

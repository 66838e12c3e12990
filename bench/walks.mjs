// The commands and interfaces of each workflow, on a project and documents of a given size.
// `t.step` times a command that moves the change. `t.look` times one that can be repeated, and `t.glance` one that also
// has no need of the tree or the archive. Each takes a row's name, a pattern that the output must match, and the call.
import { BILL, FOLDER } from './bill.mjs';
import { background, example, range, requirements } from './bulk.mjs';
import { propose } from './classic.mjs';
import { DIALECT_ROWS } from './dialects.mjs';
import { BRIEF, build, CHANGE, SOURCE, shape } from './fixtures.mjs';
import { leave, work } from './flow.mjs';
import { designed } from './kanban.mjs';
import { comet, LIBRARY_STATUS, projectAt } from './project.mjs';

const ANY = /(?:)/;
const NAMED = new RegExp(CHANGE);
const ASKS = /ASK USER:/;
const ARCHIVED = /archive\/\d/;
const CONFIRM = comet('next', '--choose', 'confirm');
const HAND_OFF = comet('next', '--summary', 'Done.');
const NATIVE = `docs/comet/changes/${CHANGE}`;

function commit(p) {
  p.git('add', '-A');
  p.git('commit', '-qm', 'Go on');
}

/** The files that a change adds beside its own code. Half are tests. */
const made = ({ changed = 0 }) => range(changed).map((n) => `src/part${n % 100}/made${n}${n % 2 ? '.test' : ''}.js`);

function built(p, size) {
  p.write(Object.fromEntries(made(size).map((file, n) => [file, `exports.n = ${n};\n`])));
  build(p);
}

/** What can be asked of any change that is under way. */
function inspect(p, t) {
  t.glance('`status`', NAMED, comet('status'));
  t.glance('`status --details --json`', NAMED, comet('status', CHANGE, '--details', '--json'));
  t.glance('`show`', NAMED, comet('show', CHANGE));
  t.glance('hook', ANY, p.hookOnWrite(SOURCE));
  t.look('`resume-probe`', NAMED, comet('resume-probe', '--json'));
  t.look('`doctor`', /git/, comet('doctor'));
  t.look('`dashboard --json`', NAMED, comet('dashboard', '--json', '--change', CHANGE));
}

/** From an archived change that is not yet committed, through the merge gate, and back to work. */
function afterwards(p, t) {
  t.look('`status`, once archived', NAMED, comet('status', CHANGE));
  commit(p);
  t.look('`ci`', NAMED, comet('ci', '--base', 'HEAD~1'));
  t.step('`reopen`', /NEXT:/, comet('reopen', CHANGE));
}

async function native(p, t, size) {
  const { items = 0 } = size;
  const spec = `${NATIVE}/specs/bills/spec.md`;
  t.step('`new`', /NEXT:/, comet('new', CHANGE, '--task', 'Round a tip'));
  shape(p, size);
  const planned = made(size).map((file) => `- ${file}\n`);
  const rules = requirements(items, (n) => `\nAcceptance: A${n + 1}\n\n`);
  p.write({
    [BRIEF]: p.read(BRIEF).replace('### Modified\n\n', `$&${planned.join('')}`) + background(size),
    [spec]: `${p.read(spec)}\n${rules}`,
  });
  for (const { name, call, prints } of DIALECT_ROWS) t.glance(name, prints, call(p));
  t.look('hook, after an undecidable command', ANY, p.hookOnShell('npm test', 'PostToolUse'));
  t.step('`next`, which asks', ASKS, comet('next'));
  t.step('`next --choose confirm`', /--summary/, CONFIRM);
  t.glance('`next`, repeated', /--summary/, comet('next'));
  t.glance("the library's `status`", /^build$/m, LIBRARY_STATUS);
  t.look('`status --include-history`', /NEXT:/, comet('status', '--include-history'));
  built(p, size);
  inspect(p, t);
  t.step('`dashboard --export`', /\.html/, comet('dashboard', '--export', `${p.root}.html`, '--change', CHANGE));
  await t.served(CHANGE);
  t.step('`next --summary`, to archive', ARCHIVED, HAND_OFF);
  afterwards(p, t);
  t.step('`pause`', /paused/, comet('pause', CHANGE, '--choose', 'confirm'));
  t.step('`cancel`', /cancelled/, comet('cancel', CHANGE, '--choose', 'confirm'));
}

/** A second change to a spec that exists, with a typed verdict, while the canonical spec moves. */
function amending(p, t, size) {
  const canonical = 'docs/comet/specs/bills/spec.md';
  const target = `${NATIVE}/specs/bills/spec.md`;
  const spec = `# Bills\n\nHow a bill is split.\n\n## Requirements\n\n${requirements(size.items)}`;
  const config = p.read('.comet/config.yaml');
  p.write({
    [canonical]: spec,
    'docs/comet/specs/tips/spec.md': '# Tips\n\nA tip is rounded up.\n',
    '.comet/config.yaml': config
      .replace('runner: command', 'runner: subagent')
      .replace('archive_confirmation: automatic', 'archive_confirmation: required'),
  });
  commit(p);
  t.step('`new --capability`', /NEXT:/, comet('new', CHANGE, '--capability', 'bills'));
  shape(p, {});
  p.write({ [target]: spec.replaceAll(/(?<=[1-9]) cents are split/g, ' cents are divided') });
  t.step('`spec remove`', /tips/, comet('spec', 'remove', CHANGE, 'tips'));
  t.step('`next`, which writes the delta', ASKS, comet('next'));
  p.write({ [canonical]: spec.replace('split a bill of 0', 'refuse a bill of 0') });
  t.step('`spec rebase`', ASKS, comet('spec', 'rebase', CHANGE));
  p.run(CONFIRM);
  build(p);
  const handed = t.step('`next --summary`, to the packet', /packet/, comet('next', '--summary', 'Done.', '--json'));
  const packet = p.read(handed.match(/\.comet\/runtime\/[\w/-]+packet\.md/)[0]).match(/"packet": ?"(\w+)"/)?.[1];
  const acceptance = JSON.parse(p.comet('status', CHANGE, '--details', '--json')).acceptance.map(({ id }) => ({
    id,
    result: 'passed',
    reason: 'scripted',
  }));
  const input = JSON.stringify({ packet, summary: 'A scripted verdict.', risks: [], acceptance });
  t.step('`verdict`', ASKS, { ...comet('verdict', CHANGE, '--input', '-'), input });
  t.step('`next`, which accepts it', ASKS, CONFIRM);
  t.look('`archive --dry-run`', /bills/, comet('archive', CHANGE, '--dry-run'));
  t.step('`archive`', ARCHIVED, comet('archive', CHANGE, '--choose', 'confirm'));
}

/** A change to a tenth as many canonical specs as there are items. */
function manySpecs(p, t, size) {
  const specs = (folder, verb) =>
    Object.fromEntries(
      range(size.items / 10).map((n) => [
        `${folder}/part-${n}/spec.md`,
        `# Part\n\n## Scenario: ${n}\n\nIt ${verb}.\n`,
      ]),
    );
  p.write(specs('docs/comet/specs', 'rounds'));
  commit(p);
  t.step('`new`', /NEXT:/, comet('new', CHANGE));
  shape(p, {});
  p.write(specs(`${NATIVE}/specs`, 'splits'));
  t.step('`next`, which asks', ASKS, comet('next'));
  t.step('`next --choose confirm`', /--summary/, CONFIRM);
  build(p);
  t.step('`next --summary`, to archive', ARCHIVED, HAND_OFF);
  afterwards(p, t);
}

function delegating(p, t, size) {
  const { items = 2 } = size;
  p.comet('new', CHANGE);
  shape(p, size);
  const children = range(items).map(
    (n) => `  - {name: t${n}, depends_on: [${n ? `t${n - 1}` : ''}], covers: [A${n + 1}], writes: [src, part${n}]}\n`,
  );
  p.write({ [`${NATIVE}/children.yaml`]: `schema: comet.native.children.v2\nchildren:\n${children.join('')}` });
  t.step('`next`, which asks', ASKS, comet('next'));
  t.step('`next`, which hands out a task', /task\.md/, CONFIRM);
  t.glance('`status`', /t0/, comet('status'));
  t.look('`dashboard --json`', /t0/, comet('dashboard', '--json', '--change', CHANGE));
  const worktree = projectAt(p.file(`.worktrees/${CHANGE}.t0`), p.env);
  build(worktree);
  commit(worktree);
  t.step('`return`', /t0/, comet('return', CHANGE, 't0'));
  t.step('`next`, which merges it', /\.t1/, comet('next'));
}

function classic(p, t, size) {
  const { items = 2 } = size;
  const tasks = (mark) =>
    range(items)
      .map((n) => `- [${mark}] 1.${n + 1} Split bill ${n} in ${SOURCE}. test: none\n`)
      .join('');
  const kept = `# bills\n\n## Purpose\n\nHow a bill is split among the people who must pay for it.\n\n## Requirements\n\n`;
  p.write({ 'docs/openspec/specs/bills/spec.md': kept + requirements(items) });
  commit(p);
  t.step('`new`', /NEXT:/, comet('new', CHANGE, '--workflow', 'classic', '--isolation', 'current'));
  const altered = requirements(items).replaceAll('shares add', 'parts add');
  propose(p, CHANGE, {
    'proposal.md': `## Why\n\nShares lose a cent.\n\n## What Changes\n\nThe remainder is shared.\n${background(size)}`,
    'design.md': '## Decisions\n\nDivide in whole cents.\n',
    'tasks.md': tasks(' '),
    'specs/bills/spec.md': `## MODIFIED Requirements\n\n${altered}`,
  });
  t.step('`next`, which asks', ASKS, comet('next'));
  const opened = t.step('`next`, to design', /designDocPath/, comet('next', '--confirmed', '--json'));
  const { designDocPath } = JSON.parse(opened).artifacts;
  p.write({ [designDocPath]: designed(p.read(designDocPath)) });
  t.step('`handoff --write`', /context/, comet('handoff', CHANGE, 'design', '--write'));
  t.glance('`handoff --hash-only`', /[\da-f]{64}/, comet('handoff', CHANGE, '--hash-only'));
  t.step('`state set`', /direct/, comet('state', 'set', CHANGE, 'build_mode', 'direct'));
  t.step('`next`, which asks again', ASKS, comet('next'));
  t.step('`next`, to build', /--summary/, CONFIRM);
  t.glance('`state get`', /build/, comet('state', 'get', CHANGE, 'phase'));
  t.glance('`state next`', /comet-build/, comet('state', 'next', CHANGE));
  t.glance('`classic validate`', ANY, comet('classic', 'validate', CHANGE));
  propose(p, CHANGE, { 'tasks.md': tasks('x') });
  build(p);
  t.look('`guard`', /can leave/, comet('guard', CHANGE, 'build'));
  inspect(p, t);
  t.step('`next --summary`, through verify', ASKS, HAND_OFF);
  t.step('`next`, to archive', ARCHIVED, CONFIRM);
  afterwards(p, t);
}

/** Takes a Flow change as far as its first task. */
function begun(p, t, size, tasks) {
  const { open, design, plan } = BILL.en;
  const grown = (documents, name, more) => ({
    ...documents,
    [`${FOLDER}/${name}`]: documents[`${FOLDER}/${name}`] + more,
  });
  const criteria = range((size.items ?? 0) - 3).map((n) => `\n### AC-${n + 4} · Bill ${n}\n\n${example(n)}\n`);
  t.step('`new`', /NEXT:/, comet('new', CHANGE, '--workflow', 'flow'));
  p.write(grown(open, 'REQUIREMENT.md', criteria.join('') + background(size)));
  t.step('`next`, which asks', ASKS, comet('next'));
  t.step('`next`, to design', /DESIGN/, CONFIRM);
  p.write(design);
  p.comet('next');
  t.step('`next`, to plan', /TASK/, CONFIRM);
  p.write(grown(plan, 'TASK.md', tasks));
  t.step('`next`, which reads the plan', ASKS, comet('next'));
  t.step('`next`, which hands out a task', /task\.md/, CONFIRM);
  t.step('`return`', /T01/, work(p, 'T01', BILL.en));
  t.step('`next`, which merges it', /T02/, comet('next'));
}

function flow(p, t, size) {
  begun(p, t, size, '');
  inspect(p, t);
  t.step('`return`, test first', /T02/, work(p, 'T02', BILL.en));
  t.step('`next`, to review', /REVIEW/, comet('next'));
  const [review, text] = Object.entries(BILL.en.review)[0];
  const findings = range(size.items ?? 0).map((n) => `- Bill ${n} could be clearer. [deferred]\n`);
  p.write({ ...BILL.en.review, [review]: text.replace('### Minor\n\n', `$&${findings.join('')}`) });
  t.step('`next --summary`, through verify', ASKS, HAND_OFF);
  t.step('`next`, to archive', ARCHIVED, CONFIRM);
  afterwards(p, t);
}

function flowPlan(p, t, size) {
  const tasks = range(size.items).map(
    (n) =>
      `<task id="T${n + 10}" parallel="true" status="pending">\n  <name>Bill ${n}</name>\n  <write_files>src/bill${n}.cjs</write_files>\n  <action>${example(n)}</action>\n  <verify>node bill${n}.test.cjs</verify>\n  <depends_on>${n ? `T${n + 9}` : 'T02'}</depends_on>\n</task>\n`,
  );
  begun(p, t, {}, `\n\`\`\`xml\n${tasks.join('\n')}\`\`\`\n`);
  t.glance('`status`', /T02/, comet('status'));
  t.look('`dashboard --json`', /T02/, comet('dashboard', '--json', '--change', CHANGE));
}

function protocol(p, t, size) {
  const nodes = [
    { id: 'outline', artifacts: [{ path: 'OUTLINE.md', sections: ['Points'] }] },
    { id: 'split', writes: [SOURCE] },
  ];
  const acceptance = range(size.items ?? 2).map(example);
  p.write({ '.comet/protocols/bill.json': JSON.stringify({ protocol: 1, name: 'bill', nodes, acceptance }) });
  commit(p);
  t.glance('`protocol validate`', /bill/, comet('protocol', 'validate', 'bill'));
  t.glance('`protocol graph`', /outline/, comet('protocol', 'graph', 'bill'));
  t.glance('`protocol list`', /bill/, comet('protocol', 'list'));
  t.glance('`protocol skills`', /comet/, comet('protocol', 'skills'));
  t.step('`new`', /NEXT:|ASK USER:/, comet('new', CHANGE, '--workflow', 'bill'));
  p.comet('next');
  t.step('`next --choose confirm`', /OUTLINE/, CONFIRM);
  p.write({ [`${FOLDER}/OUTLINE.md`]: '## Points\n\nNo cent is lost.\n' });
  t.step('`next --summary`', /split/, HAND_OFF);
  build(p);
  t.step('`next --summary`, to archive', ARCHIVED, HAND_OFF);
}

function installing(_project, t) {
  t.glance('`update`', ANY, comet('update'));
  t.step('`uninstall`', ANY, comet('uninstall'));
  t.step('`init`', /Claude/, comet('init', '--yes', '--platform', 'claude'));
}

/** Each begins in a project with no active change, and is walked for the sizes that it has something new to say about. */
export const WALKS = [
  { name: 'Native', walk: native, sizes: ['archived', 'files', 'changed', 'items', 'bytes'] },
  { name: 'Native, amending', walk: amending, sizes: ['items'] },
  { name: 'Native, many specs', walk: manySpecs, sizes: ['items'] },
  { name: 'Native, delegating', walk: delegating, sizes: ['items'], end: leave },
  { name: 'Classic', walk: classic, sizes: ['archived', 'items', 'bytes'] },
  { name: 'Flow', walk: flow, sizes: ['archived', 'items', 'bytes'], end: leave },
  { name: 'Flow, a long plan', walk: flowPlan, sizes: ['items'], end: leave },
  { name: 'Protocol', walk: protocol, sizes: ['items'] },
  { name: 'Installing', walk: installing, sizes: ['archived', 'files'] },
];

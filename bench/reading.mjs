import fs from 'node:fs';
import { BILL } from './bill.mjs';
import { propose } from './classic.mjs';
import { BRIEF, build, CHANGE, populate, SOURCE, shape } from './fixtures.mjs';
import { answer } from './flow.mjs';
import { DOCUMENTS, designed, KANBAN, PLAN, TASKS, taskList } from './kanban.mjs';

const bytes = (...texts) => Buffer.byteLength(texts.join(''));
const written = (files) => Object.fromEntries(files.map(({ path, text }) => [path, text]));
const artifactsOf = (p, name) => JSON.parse(p.comet('status', name, '--json')).artifacts;
const FIX = '- [ ] 1 Hand out the remainder in src/split.cjs.\n';

// `begin`, `design` and `work` are the agent's part, and add to `reads` what Comet wrote for it on the way.
// `answer` does the same after any output, and gives what its workers' commands printed.
// A path with a `skill` loads only that one, and sees the descriptions of the others.
export const PATHS = [
  {
    name: 'Native change',
    maxCommands: 4,
    maxBytes: 9000,
    install: 'native',
    create: [CHANGE],
    begin(p, reads, language) {
      reads.Scaffolds.push(p.read(BRIEF));
      shape(p, { language });
    },
    work: build,
  },
  {
    name: 'Classic change, test-first',
    maxCommands: 10,
    maxBytes: 20_000,
    install: 'classic',
    create: [KANBAN, '--workflow', 'classic'],
    begin(p, reads) {
      const { proposalPath, designPath, tasksPath } = artifactsOf(p, KANBAN);
      reads.Scaffolds.push(...[proposalPath, designPath, tasksPath].map(p.read));
      propose(p, KANBAN, DOCUMENTS);
    },
    design(p, reads) {
      const { designDocPath, contextPath } = artifactsOf(p, KANBAN);
      const theirs = new Set(Object.values(DOCUMENTS).join('\n').split(/^/m));
      const lines = p.read(contextPath).split(/^/m);
      reads["The handoff package's own lines"] = lines.filter((line) => !theirs.has(line));
      reads.Scaffolds.push(p.read(designDocPath));
      p.write({ [designDocPath]: designed(p.read(designDocPath)) });
    },
    // All six tests are written first, so one command sees them fail.
    work(p, reads) {
      const { planPath, tasksPath } = artifactsOf(p, KANBAN);
      p.write({ [planPath]: PLAN, ...written(TASKS.map(({ test }) => test)) });
      reads['Command output'].push(p.comet('next', KANBAN));
      p.write({ [tasksPath]: taskList(TASKS.length), ...written(TASKS.map(({ code }) => code)) });
      build(p);
    },
  },
  {
    name: 'Classic hotfix',
    maxCommands: 4,
    maxBytes: 6000,
    install: 'classic',
    skill: 'comet-hotfix',
    create: [CHANGE, '--workflow', 'hotfix'],
    begin(p, reads) {
      const { proposalPath, tasksPath } = artifactsOf(p, CHANGE);
      reads.Scaffolds.push(...[proposalPath, tasksPath].map(p.read));
      p.write({
        [proposalPath]: '## Why\n\nShares lose a cent.\n\n## Root cause\n\nThe remainder is dropped.\n',
        [tasksPath]: FIX,
      });
    },
    work(p) {
      p.write({ [artifactsOf(p, CHANGE).tasksPath]: FIX.replace('[ ]', '[x]') });
      build(p);
    },
  },
  {
    name: 'Flow change, two tasks',
    maxCommands: 14,
    maxBytes: 25_000,
    install: 'flow',
    skill: 'flow-comet',
    create: [CHANGE, '--workflow', 'flow'],
    answer: (p, reads, language, output) => answer(p, output, BILL[language], reads),
  },
];

/** Walks a happy path by following what Comet prints, and counts the bytes of Comet's own text on the way. */
export function reading(p, language, way) {
  populate(p, { language, workflow: way.install });
  const installed = (folder) =>
    fs
      .readdirSync(p.file(folder), { recursive: true })
      .filter((name) => name.endsWith('.md'))
      .map((name) => p.read(`${folder}/${name}`));
  const frontMatter = (skill) => skill.match(/^---\n[\s\S]*?\n---\n/)[0];
  const isLoaded = (skill) => !way.skill || frontMatter(skill).includes(`name: ${way.skill}\n`);

  const printed = [p.comet('new', ...way.create)];
  const reads = {
    Rule: installed('.claude/rules'),
    Skills: installed('.claude/skills').map((skill) => (isLoaded(skill) ? skill : frontMatter(skill))),
    Scaffolds: [],
    'Command output': printed,
    'One hook refusal': [JSON.parse(p.run(p.hookOnWrite(SOURCE)).stdout).hookSpecificOutput.permissionDecisionReason],
  };
  if (!installed('.claude/skills').some(isLoaded)) throw new Error(`${way.skill} is not installed`);
  way.begin?.(p, reads, language);
  const env = { BENCH_PACKET: `${p.root}.packet.json` };
  for (;;) {
    const command = printed.at(-1).match(/^(?:NEXT:|ASK USER:.*\n.*?:) (comet .*)/m)?.[1];
    // What becomes of the branch is asked after the archive.
    if (!command || command.includes('--finish')) break;
    if (printed.length > 20) throw new Error(`The happy path does not end: ${printed.at(-1)}`);
    if (printed.at(-1).includes('-context.md')) way.design(p, reads);
    if (command.includes('--summary')) way.work?.(p, reads);
    if (way.answer) printed.push(...way.answer(p, reads, language, printed.at(-1)));
    printed.push(p.run({ argv: ['sh', '-c', command.replace(/"<.*>"/, '"Done."')], env }).stdout);
  }
  if (!artifactsOf(p, way.create[0]).changeDir.includes('/archive/'))
    throw new Error(`The happy path stops short: ${printed.at(-1)}`);

  const packet = fs.existsSync(env.BENCH_PACKET) && JSON.parse(fs.readFileSync(env.BENCH_PACKET));
  return {
    commands: printed.length,
    builder: Object.fromEntries(Object.entries(reads).map(([part, texts]) => [part, bytes(...texts)])),
    verifier: packet ? bytes(...installed('.claude/agents'), packet.instructions) : 0,
  };
}

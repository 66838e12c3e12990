// Every fixture is the demo's sample project, grown in one direction.
import fs from 'node:fs';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import { example, range } from './bulk.mjs';

const DEMO = path.resolve(import.meta.dirname, '../content/demo');
const sample = (name) => fs.readFileSync(path.join(DEMO, name), 'utf8');

export const CHANGE = 'split-bill';
export const BRIEF = `docs/comet/changes/${CHANGE}/brief.md`;
export const SOURCE = 'src/split.cjs';

export const FIXTURES = [
  { name: 'Small' },
  { name: '450 items', items: 450 },
  { name: '1,000 archived', archived: 1000 },
  { name: '5,000 files', files: 5000 },
];

/** What the agent does between `new` and the first `next`. */
export function shape(p, { items = 2, language = 'en' }) {
  const more = range(items - 2).map((n) => `- ${example(n)}\n`);
  p.write({
    [BRIEF]: sample(`${language}/brief.md`) + more.join(''),
    [`docs/comet/changes/${CHANGE}/specs/bills/spec.md`]: sample(`${language}/spec.md`),
  });
}

export function build(p) {
  p.write({ [SOURCE]: sample('agent/repair.cjs') });
}

/** Makes the project, with Comet installed and everything committed. */
export function populate(p, { archived = 0, files = 0, language = 'en', workflow = 'native' }) {
  fs.cpSync(path.join(DEMO, 'project'), p.root, { recursive: true });
  const config = {
    checks: [{ id: 'test', run: 'node test.cjs' }],
    verifier: { runner: 'command', command: ['node', 'verifier.cjs'] },
  };
  p.write({
    '.gitignore': 'node_modules/\ndist/\n*.log\n',
    'verifier.cjs': fs.readFileSync(path.join(import.meta.dirname, 'verifier.cjs')),
  });
  // Files that are alike share one object in git, which halves the time to make 100,000.
  p.write(Object.fromEntries(range(files).map((n) => [`src/part${n % 100}/file${n}.js`, `exports.n = ${n % 100};\n`])));
  p.git('init', '-q', '-b', 'main');
  p.comet('init', '--yes', '--language', language, '--workflow', workflow);
  const written = load(p.read('.comet/config.yaml'));
  p.write({ '.comet/config.yaml': dump({ ...written, ...config }) });
  if (archived) addHistory(p, archived);
  p.git('add', '-A');
  p.git('commit', '-qm', 'Start');
}

/** Archives one real change and copies its folder. */
function addHistory(p, count) {
  const source = p.read(SOURCE);
  reach(p, {}, 'built');
  const { changeDir } = JSON.parse(p.comet('next', '--summary', 'Done.', '--json')).artifacts;
  const files = fs
    .readdirSync(p.file(changeDir), { recursive: true })
    .filter((name) => fs.statSync(p.file(`${changeDir}/${name}`)).isFile())
    .map((name) => [name, p.read(`${changeDir}/${name}`)]);
  for (const n of range(count - 1))
    p.write(
      Object.fromEntries(files.map(([name, text]) => [`docs/comet/archive/2025-01-01-change-${n}/${name}`, text])),
    );
  p.write({ [SOURCE]: source });
}

const STEPS = {
  empty: () => undefined,
  shaped(p, fixture) {
    p.comet('new', CHANGE);
    shape(p, fixture);
  },
  asked: (p) => p.comet('next'),
  confirmed: (p) => p.comet('next', '--choose', 'confirm'),
  built: build,
};

/** Takes a project with no active change up to the named step. */
export function reach(p, fixture, last) {
  for (const [name, step] of Object.entries(STEPS)) {
    step(p, fixture);
    if (name === last) return;
  }
}

/** Back to the last commit, as a user who never started the change would have it. */
export function reset(p) {
  p.git('checkout', '-q', '.');
  p.git('clean', '-fdq');
  p.remove('.comet/runtime');
}

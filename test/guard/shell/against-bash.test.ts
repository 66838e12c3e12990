import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sample } from './sample.ts';

const hasBash = process.platform !== 'win32' && spawnSync('bash', ['-c', ':']).status === 0;
const FILES = ['a.ts', 'b c.ts', 'sub/a.ts', 'sub/b c.ts'];

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const oneOf = (arbitrary, ...forms) =>
  fc.tuple(arbitrary, fc.constantFrom(...forms)).map(([value, form]) => form(value));
const spelled = (...names) =>
  oneOf(
    fc.constantFrom(...names),
    quoted,
    (name) => `"./${name}"`,
    (name) => name.replace(' ', '\\ '),
    (name) => `"$PWD/${name}"`,
    (name) => `"$(pwd)"/'${name}'`,
    (name) => `"\${UNSET_NAME:-${name}}"`,
    (name) => `"$(basename 'x/${name}')"`,
  );
const old = spelled('a.ts', 'b c.ts');
const any = spelled('a.ts', 'b c.ts', 'new.ts');

// Every write really alters its file, whatever ran before it, so that bash and the reading can be compared exactly.
const simple = fc.oneof(
  oneOf(
    any,
    (file) => `echo x > ${file}`,
    (file) => `printf y >> ${file}`,
    (file) => `echo x | tee -a ${file} >/dev/null`,
    (file) => `{ cat <<E\nrm a.ts\nE\n} > ${file}`,
    (file) => `rm -f ${file}`,
    (file) => `touch ${file}`,
    (file) => `f=${file}; echo x > "$f"`,
    (file) => `for f in ${file} other.ts; do echo x > "\${f%.ts}.js"; done`,
    (file) => `if [ -f ${file} ]; then echo x > yes.ts; else echo x > no.ts; fi`,
    (file) => `echo ${file} '>' a.ts # > a.ts\n:`,
    (file) => `cat ${file} 2>&1 >/dev/null`,
  ),
  oneOf(
    old,
    (file) => `[ -f ${file} ] && cp ${file} copy.ts`,
    (file) => `[ -f ${file} ] && mv ${file} moved.ts`,
    (file) => `[ -f ${file} ] && sed -i.bak 's/^/x/' ${file}`,
  ),
  fc.constantFrom(
    'rm -f *.js',
    'rm -f [ab]*',
    'touch {x,y}.ts',
    'cd sub',
    'mkdir -p d && echo x > d/e.ts',
    'find . -name a.ts -delete',
  ),
);

const { command } = fc.letrec((tie) => ({
  command: fc.oneof(
    { maxDepth: 3, depthSize: 'medium' },
    simple,
    fc.tuple(tie('command'), tie('command')).map((both) => both.join('; ')),
    fc.tuple(tie('command'), tie('command')).map((both) => both.join('\n')),
    oneOf(
      tie('command'),
      (inner) => `( ${inner} )`,
      (inner) => `(cd sub && { ${inner}; })`,
      (inner) => `false && { ${inner}; }`,
      (inner) => `false || { ${inner}; }`,
      (inner) => `bash -c ${quoted(inner)}`,
      (inner) => `env A=1 bash -c ${quoted(inner)}`,
      (inner) => `eval ${quoted(inner)}`,
      (inner) => `echo ${quoted(inner)}`,
      (inner) => `out=$(eval ${quoted(inner)})`,
      (inner) => `run${inner.length}() { ${inner}; }; run${inner.length}`,
    ),
  ),
}));

test.skipIf(!hasBash)('the files read from a generated command are exactly those that bash alters', () => {
  const p = sample();
  const work = p.at('project/work');
  let writing = 0;
  fc.assert(
    fc.property(command, (text) => {
      fs.rmSync(work.root, { recursive: true, force: true });
      const before = work.write(Object.fromEntries(FILES.map((name) => [name, `${name}\n`]))).contents();
      const { paths } = p.reading(`cd work; ${text}`);
      spawnSync('bash', ['-c', text], { cwd: work.root, env: { ...p.env, PATH: process.env.PATH }, stdio: 'ignore' });
      const after = work.contents();
      const altered = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
      expect(paths).toEqual(altered.map((name) => path.join('work', name)).sort());
      if (altered.length) writing++;
    }),
    { seed: 1, numRuns: Number(process.env.COMET_PROPERTY_RUNS ?? 150) },
  );
  expect(writing).toBeGreaterThan(50);
});

test.skipIf(!hasBash)('the labelling script corrects labels by running their commands', () => {
  const p = sample();
  const wrong = [
    { command: 'echo x > link/app.ts', expect: 'allow' },
    { command: 'echo x > README.md', expect: 'deny' },
  ];
  p.write({ 'cases.jsonl': wrong.map((each) => JSON.stringify(each)).join('\n') });
  const require = createRequire(import.meta.url);
  const script = require.resolve('../../../scripts/label-shell-cases.mjs');
  expect(spawnSync(process.execPath, [script, p.file('cases.jsonl')]).status).toBe(0);

  expect(
    p
      .read('cases.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { command: 'echo x > link/app.ts', expect: 'deny', changes: ['src/app.ts'] },
    { command: 'echo x > README.md', expect: 'allow', changes: [] },
  ]);
});

// A series resets the project and takes it `from` a step, or wherever its `start` does, then runs its rows in order, round after round.
// A row has the `call` to time and a pattern that its output must match, so that a failure is never timed as a success.
// `before` is not timed. `target` is the highest allowed ratio to a bare Node start.
import fs from 'node:fs';
import { DIALECT_ROWS, SHELL_WRITE } from './dialects.mjs';
import { BRIEF, build, CHANGE, reset, SOURCE, shape } from './fixtures.mjs';
import { comet, LIBRARY_STATUS } from './project.mjs';

const command =
  (...args) =>
  () =>
    comet(...args);
const after = (line) => (p) => p.hookOnShell(line, 'PostToolUse');
const COMPOUND = `git status --short && for f in src/*.cjs; do sed -n '1,40p' "$f"; done; npm test 2>&1 | tail -20`;
const DECIDABLE = `grep -n exports ${SOURCE} | head -5`;
const UNDECIDABLE = 'npm test';
/** Everyday commands, many with syntax or a program that the hook's code cache does not hold. */
const ASSORTED = [
  'ls -la',
  'rg -n "split" src | head -20',
  'find . -name "*.cjs" -not -path "./node_modules/*"',
  'git add -A && git commit -m "Split the bill"',
  'npx vitest run test/a.test.js 2>&1 | tail -30',
  'python3 -m pytest -x -q tests/',
  "cat src/split.cjs | awk '{print $1}' | sort | uniq -c",
  'if [ -f package.json ]; then cat package.json; fi',
  'cargo test --workspace 2>&1 | tail -50',
  "sed -i 's/foo/bar/g' src/split.cjs",
  'npx prettier --write src',
  `echo "\${HOME:-x}" > /tmp/out.txt; mv src/split.cjs src/b.cjs`,
  'curl -s localhost:3000/health | jq .',
  'npm install lodash',
  'comet next split-bill --summary "Splits a bill."',
];
let turn = 0;
const SILENT = /^$/;
const DENIED = /"permissionDecision":"deny"/;
const HAND_OFF = /NEXT: comet next .*--summary/;
// A folder cannot be made under a device, even by root.
const NO_CACHE = { XDG_CACHE_HOME: '/dev/null' };

function uninstalled(p) {
  reset(p);
  p.comet('uninstall');
  p.remove('.comet');
}

export const SERIES = [
  {
    from: 'shaped',
    rows: [
      { name: 'Hook: refused write', target: 1.25, call: (p) => p.hookOnWrite(SOURCE), prints: DENIED },
      { name: 'Hook: refused shell write', target: 1.25, call: (p) => p.hookOnShell(SHELL_WRITE), prints: DENIED },
      { name: 'Hook: harmless compound command', target: 1.25, call: (p) => p.hookOnShell(COMPOUND), prints: SILENT },
      {
        name: `Hook: ${ASSORTED.length} assorted commands in turn`,
        target: 1.25,
        call: (p) => p.hookOnShell(ASSORTED[turn++ % ASSORTED.length]),
        prints: /^$|"permissionDecision":"deny"/,
      },
      { name: 'Hook: after a decidable command', target: 1.25, call: after(DECIDABLE), prints: SILENT },
    ],
  },
  {
    from: 'shaped',
    share: 1 / 4,
    rows: [
      {
        name: 'Hook: a command that it must ask git about',
        call: (p) => p.hookOnShell('git checkout -- .'),
        prints: SILENT,
      },
      { name: 'Hook: after an undecidable command, in Shape', call: after(UNDECIDABLE), prints: SILENT },
    ],
  },
  { from: 'shaped', share: 1 / 2, rows: DIALECT_ROWS },
  {
    from: 'confirmed',
    rows: [
      { name: 'Hook: allowed write', target: 1.25, call: (p) => p.hookOnWrite(SOURCE), prints: SILENT },
      {
        name: 'Hook: user turn',
        target: 1.25,
        call: (p) => p.hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Go on.' }),
        prints: SILENT,
      },
      { name: 'Hook: after an undecidable command, in Build', target: 1.25, call: after(UNDECIDABLE), prints: SILENT },
      { name: '`status`', target: 1.6, call: command('status'), prints: HAND_OFF },
      { name: '`next`, repeated in Build', target: 2, call: command('next'), prints: HAND_OFF },
    ],
  },
  {
    from: 'confirmed',
    share: 1 / 4,
    rows: [
      { name: 'Library: a program that calls `status`', call: () => LIBRARY_STATUS, prints: /^build$/m },
      {
        name: 'Hook: first call after the brief is reformatted',
        before: (p) => fs.appendFileSync(p.file(BRIEF), '\n'),
        call: (p) => p.hookOnWrite(SOURCE),
        prints: SILENT,
      },
      {
        name: 'Hook: allowed write, no writable cache',
        call: (p) => ({ ...p.hookOnWrite(SOURCE), env: NO_CACHE }),
        prints: SILENT,
      },
    ],
  },
  {
    from: 'empty',
    share: 1 / 12,
    rows: [
      {
        name: '`init`',
        target: 5,
        before: uninstalled,
        call: command('init', '--yes', '--platform', 'claude'),
        prints: /\.comet\/config\.yaml/,
      },
      { name: '`new`', before: reset, call: command('new', CHANGE), prints: /NEXT: comet next/ },
      {
        name: '`next --choose confirm`',
        before(p, fixture) {
          shape(p, fixture);
          p.comet('next');
        },
        call: command('next', '--choose', 'confirm'),
        prints: HAND_OFF,
      },
      {
        name: '`next --summary`: check, scripted Verifier, archive',
        before: build,
        call: command('next', '--summary', 'Splits a bill.'),
        prints: /docs\/comet\/archive\//,
      },
    ],
  },
  {
    from: 'empty',
    share: 1 / 12,
    rows: [
      {
        name: '`init --platform all`',
        target: 20,
        before: uninstalled,
        call: command('init', '--yes', '--platform', 'all'),
        prints: /\.kiro\/skills/,
      },
    ],
  },
];

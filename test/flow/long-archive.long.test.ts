import { expect, test } from 'vitest';
import { flowProject, NOTES, plan, task } from './support.ts';

const ARCHIVE = 'docs/comet/archive';
const HISTORY = Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`${ARCHIVE}/old-${n}/brief.md`, 'Old\n']));
const NEEDS_SOURCE = "require('../src/shout.js');";
/** As a tool that walks the tree finds it: links are not followed. */
const FINDS_ARCHIVE = `fs.lstatSync('${ARCHIVE}').isDirectory()`;

test.for([
  ['that needs its source is red beside a link', NEEDS_SOURCE, [], ['copy', 'link', 'link']],
  ['that fails only for the link is not red', `assert(${FINDS_ARCHIVE});`, ['return-never-red']],
  ['that needs its source only for what it finds there is red', `if (${FINDS_ARCHIVE}) ${NEEDS_SOURCE}`, []],
  ['that writes there leaves nothing', `fs.writeFileSync('${ARCHIVE}/old-1/brief.md', ''); ${NEEDS_SOURCE}`, []],
])('with a long archive, a test %s', ([, body, codes, runs]) => {
  const f = flowProject({ files: HISTORY }).planning();
  const shout = task('T01', { writes: 'src/shout.js\ntest/shout.test.js', verify: 'node test/shout.test.js' });
  f.document('TASK.md', plan(shout)).next();
  expect(f.next('--choose', 'confirm').continuation.action).toBe('delegate');
  f.work('T01', {
    'src/shout.js': '',
    'test/shout.test.js': `const fs = require('node:fs'), assert = require('node:assert');
fs.appendFileSync('${f.box}/runs', ${FINDS_ARCHIVE} ? 'copy ' : 'link ');
${body}\n`,
  });
  expect(f.giveBack('T01', ...NOTES).codes).toEqual(codes);
  expect(f.git('-C', '.worktrees/greeting.T01', 'status', '--porcelain')).toBe('');
  if (runs) expect(f.read('../runs').trim().split(' ')).toEqual(runs);
});

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

const tool = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });
const TURN = { hook_event_name: 'UserPromptSubmit', prompt: 'Go on.' };
const WRITE = tool('Write', { file_path: 'src/greet.js', content: '' });
const PLAIN = tool('Bash', { command: 'ls' });
const COMPOUND = tool('Bash', { command: 'for f in src/*.js; do sed -i s/a/b/ "$f"; done' });

/** Makes the calls with the named cache folder, and gives the status of each bundle's cache. */
function cachesAfter(p, name, ...payloads) {
  const XDG_CACHE_HOME = path.join(p.box, name);
  for (const payload of payloads) p.hook(payload, { env: { XDG_CACHE_HOME } });
  const folder = path.join(XDG_CACHE_HOME, 'comet-harness');
  return Object.fromEntries(
    fs.readdirSync(folder).map((file) => [file.split('-')[0], fs.statSync(path.join(folder, file))]),
  );
}

test("the hook's caches are the same whichever call came first, and V8 accepts them", () => {
  const p = project().shaped();
  expect(p.refusal('src/greet.js')).toBeTruthy();
  const simple = cachesAfter(p, 'simple', TURN, PLAIN);
  const varied = cachesAfter(p, 'varied', COMPOUND);
  const reused = cachesAfter(p, 'simple', WRITE, COMPOUND);

  for (const bundle of ['hook', 'shell', 'bash']) {
    expect(simple[bundle].size / varied[bundle].size).toBeCloseTo(1, 1);
    expect(reused[bundle].mtimeMs).toBe(simple[bundle].mtimeMs);
  }
});

test('after a command in Build, the shell reader is not loaded while no watched file has changed', () => {
  const p = project().confirmed();
  expect(p.refusal('src/greet.js')).toBeNull();
  expect(Object.keys(cachesAfter(p, 'cache', { ...COMPOUND, hook_event_name: 'PostToolUse' }))).toEqual(['hook']);
});

test('only a shell command loads the shell reader', () => {
  const p = project().shaped();
  expect(cachesAfter(p, 'cache', TURN, WRITE)).not.toHaveProperty('shell');
  expect(cachesAfter(p, 'cache', PLAIN)).toHaveProperty('shell');
});

test('PowerShell and the matcher of ignore rules are loaded only by a call that needs them', () => {
  const p = project().shaped();
  p.write({ '.gitignore': '*.log\n' });
  expect(p.refusal('src/greet.js')).toBeTruthy();
  expect(Object.keys(cachesAfter(p, 'cache', WRITE, COMPOUND)).sort()).toEqual(['bash', 'hook', 'shell']);
  const others = [tool('PowerShell', { command: 'Get-Date' }), tool('Write', { file_path: 'src/a.log' })];
  expect(Object.keys(cachesAfter(p, 'cache', ...others)).sort()).toEqual([
    'bash',
    'hook',
    'ignore',
    'powershell',
    'shell',
  ]);
});

test('a limit that is passed inside the PowerShell bundle refuses the command', () => {
  const p = project().shaped();
  const reply = p.hook(tool('PowerShell', { command: `echo ${'a'.repeat(300_000)}` }));
  expect(reply?.permissionDecisionReason).toContain('too long');
});

test('the built parser reads byte escapes and each kind of wildcard', () => {
  const p = project().shaped();
  for (const word of ["$'src/\\x67reet.js'", 'src/gr*', 'src/gree?.js', 'src/[g]reet.js'])
    expect(p.shellHook(`rm ${word}`)?.permissionDecisionReason, word).toContain('src/greet.js');
});

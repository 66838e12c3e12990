// The wizard at a real terminal, which util-linux's `script` supplies.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { COMET, project } from '../support/project.ts';

/** Runs the command, and types each answer once its question is on the screen. */
function atTerminal(p, command, env, answers) {
  const child = spawn('/usr/bin/script', ['-qec', `/bin/stty cols 100 rows 30; exec ${command}`, '/dev/null'], {
    cwd: p.root,
    env: { ...p.env, TERM: 'xterm', ...env },
  });
  onTestFinished(() => void child.kill());
  let screen = '';
  child.stdout.on('data', (data) => {
    screen += data;
    if (answers[0] && screen.includes(answers[0][0])) child.stdin.write(answers.shift()[1]);
  });
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, screen })));
}

const onLinux = test.runIf(process.platform === 'linux');

onLinux('keys choose, and the answers are installed', async () => {
  const p = project({ init: false });
  const { code } = await atTerminal(p, 'comet init', {}, [
    ['Language', '\r'],
    ['coding agents', '\r'],
    ['workflows?', '\x1b[B\x1b[B \r'],
    ['Who verifies', '\x1b[B\r'],
    ['companions?', ' \r'],
  ]);
  expect(code).toBe(0);
  expect(p.read('.comet/config.yaml')).toMatch(/workflows: \[native, flow\][\s\S]*runner: subagent/);
});

onLinux('fcomet asks by numbers where it is told to, with Flow chosen', async () => {
  const p = project({ init: false });
  const fcomet = `node ${path.join(COMET, '../fcomet.cjs')} --language en --with none`;
  const { code, screen } = await atTerminal(p, fcomet, { FLOW_COMET_FORCE_READLINE: '1' }, [
    ['coding agents', 'codex\r'],
    ['Who verifies', '2\r'],
  ]);
  expect(code).toBe(0);
  expect(screen).not.toContain('\x1b');
  expect(p.exists('.agents/skills/flow-comet/SKILL.md')).toBe(true);
});

onLinux.each(['xterm', 'dumb'])('Ctrl-C writes nothing and exits 130 (%s)', async (TERM) => {
  const p = project({ init: false });
  const before = p.contents();
  const { code, screen } = await atTerminal(p, 'comet init', { TERM }, [
    ['Language', '\r'],
    ['coding agents', '\x03'],
  ]);
  expect(code).toBe(130);
  expect(screen).toContain('Nothing was written');
  expect(p.contents()).toEqual(before);
});

import path from 'node:path';
import { expect, test } from 'vitest';
import { COMET, project } from '../support/project.ts';
import { atTerminal } from '../support/terminal.ts';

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

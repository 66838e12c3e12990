import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/documents/command-line.ts';
import { AWKWARD_ARGUMENTS } from '../support/awkward.ts';
import { project } from '../support/project.ts';

const hasPowerShell = !spawnSync('pwsh', ['-Version']).error;

test.runIf(hasPowerShell)('PowerShell reads each printed argument back as it was', () => {
  const p = project({ init: false, git: false });
  // As a path or a name does, a text with both kinds of quote must start with a letter, a digit or a slash.
  const args = AWKWARD_ARGUMENTS.flatMap((arg) =>
    /['‘’‚‛]/.test(arg) ? [...'a/1问'].map((start) => start + arg) : arg,
  );
  p.write({
    'echo.cjs': 'console.log(JSON.stringify(process.argv.slice(2)));',
    'all.ps1': commandLine(['node', 'echo.cjs', ...args]),
  });
  const env = { PATH: process.env.PATH, HOME: p.box, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const { stdout, stderr } = spawnSync('pwsh', ['-NoProfile', '-File', 'all.ps1'], {
    cwd: p.root,
    env,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual(args);
});

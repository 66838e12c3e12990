// A real terminal, which util-linux's `script` supplies.
import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';

/** Runs the command, and types each answer once its question is on the screen. */
export function atTerminal(p, command, env, answers) {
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

import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

// zsh completes only at a terminal, so its two completion functions are stood in for.
test.each([
  ['bash', 'eval "$(comet completion bash)"; COMP_WORDS=(comet next ""); COMP_CWORD=2; _comet; echo "${COMPREPLY[@]}"'],
  [
    'zsh',
    'compadd() { print -- $2 }; compdef() {}; eval "$(comet completion zsh)"; words=(comet next ""); CURRENT=3; _comet',
  ],
  ['fish', 'comet completion fish | source; complete -C "comet next "'],
])("%s completes a change's name", (shell, script) => {
  const p = project().shaped();
  const env = { ...p.env, PATH: `${p.env.PATH}:/usr/bin` };
  expect(execFileSync(shell, ['-c', script], { cwd: p.root, env, encoding: 'utf8' })).toBe('greeting\n');
});

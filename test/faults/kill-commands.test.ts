import { test } from 'vitest';
import { sweep } from '../store/kills.ts';
import { project } from '../support/project.ts';

function after(p, ...args) {
  p.ok(...args);
  return p;
}

const COMMANDS = {
  init: () => sweep(project({ init: false }), ['init', '--yes']),
  new: () => sweep(project(), ['new', 'greeting']),
  'new without git': () => sweep(project({ git: false }), ['new', 'greeting']),
  'the next that asks': () => sweep(project().shaped(), ['next']),
  'the next that confirms': () => sweep(after(project().shaped(), 'next'), ['next', '--choose', 'confirm']),
  verdict() {
    const p = after(project({ config: { verifier: { runner: 'subagent' } } }).built(), 'next', '--summary', 'Done.');
    const acceptance = p.state().acceptance.map(({ id }) => ({ id, result: 'passed', reason: 'scripted' }));
    return sweep(p, ['verdict', '--input', '-'], { input: JSON.stringify({ summary: 'Scripted.', acceptance }) });
  },
  archive: () => sweep(project().passed(), ['archive', 'greeting', '--choose', 'confirm']),
  reopen() {
    const p = project().built();
    p.handOff();
    return sweep(p.commit(), ['reopen', 'greeting']);
  },
  pause: () => sweep(project().confirmed(), ['pause', 'greeting', '--choose', 'confirm']),
  cancel: () => sweep(project().confirmed(), ['cancel', 'greeting', '--choose', 'confirm']),
  'the hook that reopens Build'() {
    const p = project().passed();
    const tool_input = { file_path: p.file('src/greet.js'), content: '' };
    const payload = { session_id: 'one', cwd: p.root, hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input };
    return sweep(p, ['hook', 'claude'], { input: JSON.stringify(payload) });
  },
};

for (const [name, run] of Object.entries(COMMANDS)) {
  test(`${name} survives a kill at any write`, async ({ annotate }) => {
    await annotate(`${await run()} kill points`);
  }, 900_000);
}

import fs from 'node:fs';
import { contentPath } from '../../content/index.ts';
import { message, refuse } from '../engine/finding.ts';
import type { Command } from './arguments.ts';

const SHELLS = ['bash', 'zsh', 'fish', 'powershell'];

/** Prints a script that asks Comet for each completion, so it never goes out of date. */
export const COMPLETION: Command = {
  operand: `<${SHELLS.join('|')}>`,
  flags: {},
  async run({ operand: shell = '' }) {
    if (!SHELLS.includes(shell))
      return refuse('usage', message('flag-value', { flag: 'completion', value: shell, known: SHELLS.join(', ') }));
    const script = fs.readFileSync(contentPath('completion', `${shell}.txt`), 'utf8');
    return { summary: message('bare', { text: script.trimEnd() }) };
  },
};

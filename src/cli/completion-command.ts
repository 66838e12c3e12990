import fs from 'node:fs';
import { contentPath } from '../../content/index.ts';
import { message } from '../engine/finding.ts';
import type { Command } from './arguments.ts';
import { notAmong } from './flags.ts';

const SHELLS = ['bash', 'zsh', 'fish', 'powershell'];

/** Prints a script that asks Comet for each completion, so it never goes out of date. */
export const COMPLETION: Command = {
  operand: `<${SHELLS.join('|')}>`,
  flags: {},
  async run({ operand: shell = '' }) {
    const unknown = notAmong(SHELLS, 'completion', shell);
    if (unknown) return unknown;
    const script = fs.readFileSync(contentPath('completion', `${shell}.txt`), 'utf8');
    return { summary: message('bare', { text: script.trimEnd() }) };
  },
};

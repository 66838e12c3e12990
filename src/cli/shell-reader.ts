// The shell reader's bundle.
import { readCommand } from '../guard/shell/read-command.ts';
import { EVERYDAY } from './everyday-commands.ts';

export { readCommand };

/** Has V8 compile what the code cache should hold. Any other function is compiled by the call that needs it. */
export function rehearse(): void {
  readCommand(EVERYDAY, { cwd: __dirname, shell: 'bash' });
}

import type { Redirection } from 'unbash';
import type { Shell } from '../shell.ts';
import { once, type Text, unknownText } from '../text.ts';
import type { Words } from './words.ts';

/** Runs a command with its redirections in place. Files are opened first, whatever the command then does. */
export function redirected(redirects: readonly Redirection[], shell: Shell, words: Words, run: () => void): void {
  const { input, output } = shell;
  let redirectsInput = false;
  const printed: Text[] = [];
  let finished = false;
  const written: Text = () => (finished ? printed : [unknownText]).map((text) => shell.charge(text())).join('');

  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const reads = operator.startsWith('<');
    const standard = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === (reads ? 0 : 1));
    let source: Text | undefined;
    if (redirect.type === 'HereDoc') source = once(words.heredoc(redirect));
    else if (redirect.type === 'HereString') {
      const text = redirect.target ? words.text(redirect.target) : '';
      source = () => `${text}\n`;
    } else {
      const [target = '', ...others] = redirect.target ? words.fields(redirect.target) : [];
      const duplicates = operator.endsWith('&') && (target === '1' || target === '2' || /^(?:\d+-?|-)$/.test(target));
      const text = standard ? written : unknownText;
      if (reads) source = duplicates ? unknownText : shell.text(target);
      else if (standard) shell.output = printed;
      if (duplicates || operator === '<' || operator === '<&') {
        // These open nothing for writing.
      } else if (operator.endsWith('>>')) shell.append(target, text);
      // Bash refuses a target of several words; zsh writes to each.
      else for (const file of [target, ...others]) shell.write(file, text);
    }
    if (source && standard) {
      shell.input = source;
      redirectsInput = true;
    }
  }
  run();
  finished = true;
  shell.output = output;
  if (redirectsInput) shell.input = input;
}

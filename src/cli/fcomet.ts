// The executable behind `fcomet` and `flow-comet`. It is a file of its own because Windows' shims hide the name that was typed.
import path from 'node:path';
import { parseArgs } from 'node:util';

/** flow-comet's names for platforms, where they differ from Comet's. */
const PLATFORMS = new Map([
  ['claude-code', 'claude'],
  ['all', 'claude,codex,dsh'],
]);
const VALUED = [
  'platform',
  'custom-platform',
  'target',
  'language',
  'root',
  'scope',
  'project-root',
  'verifier',
  'verifier-command',
  'checks',
];

/** The same wish in the words of `comet init`, which judges it. */
function translate(args: string[]): string[] {
  const options = Object.fromEntries(VALUED.map((name) => [name, { type: 'string' } as const]));
  const { values, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  if (values.version || values.v) return ['--version', ...(values.json ? ['--json'] : [])];
  const words = [...args];
  for (const token of tokens) {
    if (token.kind !== 'option' || token.name !== 'platform' || !token.value) continue;
    const ids = token.value.split(',').map((name) => PLATFORMS.get(name.trim()) ?? name);
    if (token.inlineValue) words[token.index] = `--platform=${ids.join(',')}`;
    else words[token.index + 1] = ids.join(',');
  }
  const first = tokens.find((token) => token.kind === 'positional');
  if (first?.value === 'init') words.splice(first.index, 1);
  return ['init', '--workflow', 'flow', ...words];
}

process.argv.push(...translate(process.argv.splice(2)));
require(path.join(__dirname, 'comet.cjs'));

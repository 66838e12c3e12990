import { dump } from 'js-yaml';
import { type Language, readContent, say } from '../../content/index.ts';
import { withListEntries } from '../documents/flat-yaml.ts';
import { withAppended } from '../documents/line-ends.ts';
import { parseYaml } from '../documents/yaml.ts';
import { isRefusal } from '../engine/finding.ts';
import type { Check } from '../store/config.ts';

interface Choices {
  language: Language;
  artifactRoot: string;
  layout: string;
  /** Those that the config enables already, and those that it is to gain. */
  workflows: { present: readonly string[]; added: string[] };
  checks: Check[] | undefined;
  verifier: { runner: string; command?: string[] } | undefined;
}

/** The config's text: a new one, or the user's own with the workflows in its list, and at its end the blocks that it lacks. */
export function planConfig(saved: string | null, choices: Choices): string {
  const { language, artifactRoot, layout, workflows, checks = [], verifier } = choices;
  const command = verifier?.command ? `\n  command: ${JSON.stringify(verifier.command)}` : '';
  const list = dump({ checks }, { flowLevel: checks.some(({ id }) => id.includes(':')) ? 3 : 2, lineWidth: -1 });
  const checksBlock = `${say(language, { id: 'config-checks' })}\n${list}`;
  const flowBlock = workflows.added.includes('flow') ? readContent(language, 'config-flow.yaml') : '';
  if (saved === null) {
    const values: Record<string, string | undefined> = {
      root: dump(artifactRoot).trim(),
      default: workflows.added[0],
      workflows: workflows.added.join(', '),
      classic: workflows.added.includes('classic')
        ? `${readContent(language, 'config-classic.yaml').replace('<layout>', layout)}\n`
        : '',
      flow: flowBlock && `${flowBlock}\n`,
    };
    const text = readContent(language, 'config.yaml')
      .replace(/<(\w+)>/g, (placeholder, key: string) => values[key] ?? placeholder)
      .replace(/(?<=runner: )auto(.*)/, (_all, comment: string) => `${verifier?.runner ?? 'auto'}${comment}${command}`);
    return choices.checks ? `${text}\n${checksBlock}` : text;
  }
  let text = withListEntries(saved, 'workflows', workflows.present, workflows.added);
  if (flowBlock) text = withBlock(text, 'flow', flowBlock);
  if (verifier) text = withBlock(text, 'verifier', `verifier:\n  runner: ${verifier.runner}${command}\n`);
  return checks.length ? withBlock(text, 'checks', checksBlock) : text;
}

/** The config with a block at its end, unless it has that key already. */
function withBlock(existing: string, key: string, block: string): string {
  const parsed = parseYaml('', existing);
  if (isRefusal(parsed) || key in (parsed.data as object)) return existing;
  const extended = withAppended(existing, `\n${block}`);
  // Nothing can follow a config that is written as one {…}.
  return isRefusal(parseYaml('', extended)) ? existing : extended;
}

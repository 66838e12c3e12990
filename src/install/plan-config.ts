import { dump } from 'js-yaml';
import { type Language, readContent, say } from '../../content/index.ts';
import { withListEntries } from '../documents/flat-yaml.ts';
import { parseYaml } from '../documents/yaml.ts';
import { isRefusal } from '../engine/finding.ts';
import type { Check } from '../store/config.ts';

interface Choices {
  language: Language;
  artifactRoot: string;
  layout: string;
  /** Those that the config enables already, and those that it is to gain. */
  workflows: { present: string[]; added: string[] };
  checks: Check[];
}

/** The config's text: a new one, or the user's own with the workflows in its list, and checks at its end when it has none. */
export function planConfig(saved: string | null, choices: Choices): string {
  const { language, artifactRoot, layout, workflows, checks } = choices;
  const list = dump({ checks }, { flowLevel: checks.some(({ id }) => id.includes(':')) ? 3 : 2, lineWidth: -1 });
  const checksBlock = `${say(language, { id: 'config-checks' })}\n${list}`;
  if (saved === null) {
    const values: Record<string, string | undefined> = {
      root: dump(artifactRoot).trim(),
      default: workflows.added[0],
      workflows: workflows.added.join(', '),
      classic: workflows.added.includes('classic')
        ? `${readContent(language, 'config-classic.yaml').replace('<layout>', layout)}\n`
        : '',
    };
    const template = readContent(language, 'config.yaml');
    return `${template.replace(/<(\w+)>/g, (placeholder, key: string) => values[key] ?? placeholder)}\n${checksBlock}`;
  }
  const existing = withListEntries(saved, 'workflows', workflows.present, workflows.added);
  const parsed = parseYaml('', existing);
  if (isRefusal(parsed) || 'checks' in (parsed.data as object) || !checks.length) return existing;
  const added = `${existing.endsWith('\n') ? '' : '\n'}\n${checksBlock}`;
  const extended = existing + (existing.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
  // Nothing can follow a config that is written as one {…}.
  return isRefusal(parseYaml('', extended)) ? existing : extended;
}

import { dump } from 'js-yaml';
import { type Language, readContent, say } from '../../content/index.ts';
import { parseYaml } from '../documents/yaml.ts';
import { isRefusal } from '../engine/finding.ts';
import type { Check } from '../store/config.ts';

/** The config's text: a new one, or the user's own with a list of checks added at its end when it has none. */
export function planConfig(
  existing: string | null,
  choices: { language: Language; artifactRoot: string; checks: Check[] },
): string {
  const { language, artifactRoot, checks } = choices;
  const list = dump({ checks }, { flowLevel: 2, lineWidth: -1 });
  const checksBlock = `${say(language, { id: 'config-checks' })}\n${list}`;
  if (existing === null) {
    const template = readContent(language, 'config.yaml');
    return `${template.replace('<root>', () => dump(artifactRoot).trim())}\n${checksBlock}`;
  }
  const parsed = parseYaml('', existing);
  if (isRefusal(parsed) || 'checks' in (parsed.data as object) || !checks.length) return existing;
  const added = `${existing.endsWith('\n') ? '' : '\n'}\n${checksBlock}`;
  const extended = existing + (existing.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
  // Nothing can follow a config that is written as one {…}.
  return isRefusal(parseYaml('', extended)) ? existing : extended;
}

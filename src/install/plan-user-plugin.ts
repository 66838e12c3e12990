import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { contentPath } from '../../content/index.ts';
import { parseYaml } from '../documents/yaml.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import type { UserPlugin } from '../hosts/platform.ts';
import { readDocument } from '../store/documents.ts';
import type { Write } from '../store/transaction.ts';
import { withRuleBlock } from './rule-block.ts';

const MARKS = ['# comet:start', '# comet:end'] as const;

/** The files in a host's own folder that would change, by absolute path. The plugin comes before the list that names it. */
export function planUserPlugin(plugin: UserPlugin): Write[] | Refusal {
  const folder = plugin.folder();
  const [file, list] = [path.join(folder, plugin.path), path.join(folder, plugin.list)];
  const [loader, saved] = [readDocument(folder, file), readDocument(folder, list)];
  if (isRefusal(loader)) return loader;
  if (isRefusal(saved)) return saved;
  const mounted = withEntry(list, saved ?? '', plugin.entry(pathToFileURL(file).href));
  if (isRefusal(mounted)) return mounted;
  const text = fs.readFileSync(contentPath('hosts', plugin.content), 'utf8');
  return [
    ...(text === loader ? [] : [{ path: file, text }]),
    ...(mounted === saved ? [] : [{ path: list, text: mounted }]),
  ];
}

/** A YAML list with the entry in a marked block. A file that is not a list afterwards would stop the host from starting. */
function withEntry(file: string, saved: string, entry: object): string | Refusal {
  const others = saved.replace(/^(\ufeff?)\[\s*\][ \t]*(?:\r?\n)?/m, '$1');
  const indent = others.match(/^\ufeff?( *)-\s/m)?.[1] ?? '';
  const text = withRuleBlock(others, `${indent}- ${JSON.stringify(entry)}\n`, MARKS);
  // The host's own tag for expressions has no bearing on the file's shape.
  const parsed = parseYaml(file, text.replace(/!!js(?=\s)/g, ''));
  if (!isRefusal(parsed) && Array.isArray(parsed.data)) return text;
  return refuse('gate', { id: 'not-a-block-list', path: file });
}

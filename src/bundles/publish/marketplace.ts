import { findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import * as v from 'valibot';
import { conformJson, mapping } from '../../documents/conform.ts';
import { jsonExcess, MOST_PARTS } from '../../documents/limits.ts';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { matcherGroups } from '../../hosts/platform.ts';
import { treeOf, withMember, withReplaced } from '../../install/edit-json.ts';
import { type Bundle, type Files, hookCommand, type Index, jsonBytes, withIndex } from '../bundle.ts';

// Claude Code's layout. `npx skills add` reads the same catalogue, and looks in each plugin's skills folder.

export const CATALOGUE = '.claude-plugin/marketplace.json';
export const pluginFolder = ({ name }: Index): string => `plugins/${name}`;

const catalogueSchema = mapping({
  metadata: v.optional(mapping({ pluginRoot: v.optional(v.string()) }), {}),
  plugins: v.array(mapping({ name: v.string() })),
});

/** The files that make a bundle a plugin. */
export function pluginManifests({ name, version, description, license, author, hooks }: Index): Files {
  const plugin = { name, version, description, license, author: author && { name: author } };
  const files: Files = new Map([['.claude-plugin/plugin.json', jsonBytes(plugin)]]);
  const events: Record<string, object[]> = {};
  for (const hook of hooks) {
    const command = hookCommand(hook, `\${CLAUDE_PLUGIN_ROOT}/${hook.file}`);
    const groups = Object.values(matcherGroups({ [hook.event]: hook.matcher ?? null }, { command }));
    events[hook.event] = [...(events[hook.event] ?? []), ...groups];
  }
  return hooks.length ? files.set('hooks/hooks.json', jsonBytes({ hooks: events })) : files;
}

export const pluginFiles = (bundle: Bundle): Files => new Map([...withIndex(bundle), ...pluginManifests(bundle.index)]);

/** The catalogue with this bundle's entry. Everything else keeps its bytes. `fresh` begins one where there is none. */
export function withEntry(
  current: string | null,
  index: Index,
  fresh: { name: string; owner: string },
): string | Refusal {
  const { name, version, description } = index;
  const entry = { name, source: `./${pluginFolder(index)}`, version, description };
  if (current === null) return String(jsonBytes({ name: fresh.name, owner: { name: fresh.owner }, plugins: [entry] }));
  const excess = jsonExcess(current, MOST_PARTS.editedJson);
  if (excess) return refuse('gate', { ...excess, path: CATALOGUE });
  const catalogue = conformJson(catalogueSchema, current, CATALOGUE);
  if (isRefusal(catalogue)) return catalogue;
  const { metadata, plugins } = catalogue.value;
  const at = plugins.findIndex((plugin) => plugin.name === name);
  const tree = treeOf(current);
  const list = tree && findNodeAtLocation(tree, ['plugins']);
  // The two tools resolve a source under pluginRoot differently.
  if (!list || !/^\.?\/?$/.test(metadata.pluginRoot ?? '') || (at >= 0 && plugins[at]?.source !== entry.source))
    return refuse('conflict', { id: 'publish-catalogue-clash', params: { name }, path: CATALOGUE });
  const listed = list.children?.[at];
  if (!listed) return withMember(current, list, entry);
  const isCurrent = plugins[at]?.version === version;
  return isCurrent ? current : withReplaced(current, listed, { ...getNodeValue(listed), ...entry });
}

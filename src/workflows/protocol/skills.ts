import path from 'node:path';
import * as v from 'valibot';
import { splitFrontMatter } from '../../documents/front-matter.ts';
import { parseJson } from '../../documents/json.ts';
import { parseYaml } from '../../documents/yaml.ts';
import { isRefusal } from '../../engine/finding.ts';
import { PLATFORMS } from '../../hosts/platforms.ts';
import { readText } from '../../store/documents.ts';
import { exists, ifReadable, listFolder } from '../../store/files.ts';
import { namedHome } from '../../store/find-root.ts';

export interface Skill {
  name: string;
  description: string;
  scope: 'project' | 'user' | 'plugin';
}

const PLUGINS = '.claude/plugins/installed_plugins.json';
const installation = v.object({ installPath: v.string() });
const pluginsSchema = v.object({ plugins: v.record(v.string(), v.union([v.array(installation), installation])) });

function descriptionOf(folder: string): string {
  const parsed = parseYaml('', splitFrontMatter(readText(folder, 'SKILL.md') ?? '').yaml ?? '');
  if (isRefusal(parsed) || !v.is(v.object({ description: v.string() }), parsed.data)) return '';
  return parsed.data.description.replace(/\s+/g, ' ').trim();
}

/** A folder of skills inside a skills folder is a collection, and its skills go by `collection:skill`. */
function skillsIn(folder: string, scope: Skill['scope'], prefix = ''): Skill[] {
  return (ifReadable(() => listFolder(folder, '.')) ?? []).flatMap(({ name }) => {
    const own = path.join(folder, name);
    if (exists(own, 'SKILL.md')) return { name: prefix + name, description: descriptionOf(own), scope };
    return prefix ? [] : skillsIn(own, scope, `${name}:`);
  });
}

function pluginSkills(home: string): Skill[] {
  const parsed = parseJson(readText(home, PLUGINS) ?? '');
  if (isRefusal(parsed) || !v.is(pluginsSchema, parsed.data)) return [];
  return Object.entries(parsed.data.plugins).flatMap(([id, installed]) =>
    [installed]
      .flat()
      .flatMap(({ installPath }) => skillsIn(path.join(installPath, 'skills'), 'plugin', `${id.split('@')[0]}:`)),
  );
}

/** The skills that an agent here could load, on any platform. Of two with one name, the project's wins. */
export function installedSkills(root: string): Skill[] {
  const home = namedHome() ?? root;
  const folders = [...new Set(PLATFORMS.map(({ skills }) => skills))];
  const all = [
    ...pluginSkills(home),
    ...folders.flatMap((folder) => skillsIn(path.join(home, folder), 'user')),
    ...folders.flatMap((folder) => skillsIn(path.join(root, folder), 'project')),
  ];
  return [...new Map(all.map((skill) => [skill.name, skill])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Hosts differ on whether a collection's name is part of its skills' names, so either spelling will do. */
export function isInstalled(wanted: string, skills: readonly Skill[]): boolean {
  const bare = (name: string): string => name.slice(name.indexOf(':') + 1);
  return skills.some(({ name }) => name === wanted || bare(name) === wanted || name === bare(wanted));
}

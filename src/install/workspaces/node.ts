import path from 'node:path';
import { parseJson } from '../../documents/json.ts';
import { parseYaml } from '../../documents/yaml.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import type { Check } from '../../store/config.ts';
import { readFile } from '../../store/files.ts';
import { memberFolders, resolved, stringsOf, tableOf } from './package.ts';
import { packageChecks } from './package-checks.ts';

type Table = Record<string, unknown>;

export const LOCK_FILES: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
};
/** Cheapest first, each by the names that projects give it. */
const SCRIPTS = {
  lint: ['lint'],
  typecheck: ['typecheck', 'type-check', 'check-types'],
  build: ['build'],
  test: ['test'],
};
const DEPENDENCIES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const FANS_OUT =
  /\bnpm\b.* (?:--workspaces|--?ws)\b|\bpnpm\b.* (?:-r|--recursive)\b|\byarn workspaces\b|\bbun\b.* --(?:filter|workspaces)\b|\b(?:turbo|lerna|nx) /;
/** The words of a fan-out that leave it the same as running the script in every package. */
const PLAIN_WORD =
  /^(?:npx|npm|pnpm|yarn|bun|turbo|lerna|run|run-script|workspaces|foreach|-[rApvti]+|--?ws|--filter(?:=['"]?\*['"]?)?|['"]?\*['"]?|--(?:workspaces|recursive|if-present|parallel|stream|all|no-bail|continue|verbose|interlaced|topological(?:-dev)?))$/;
const BUILDS_ELSEWHERE =
  /\btsc\b.* (?:-b|--build)\b|--out(?:-?dir|file)[= ]\.\.|\b(?:turbo|lerna|nx|cargo) |\bbuild\b/i;

const dataOf = (parsed: { data: unknown } | Refusal): Table | null => (isRefusal(parsed) ? null : tableOf(parsed.data));

export const readJson = (root: string, file: string): Table | null => dataOf(parseJson(readFile(root, file) ?? ''));

/** The checks among the scripts of a package.json, and of each package in its workspace. */
export function scriptChecks(root: string, manager: string, withBuild: boolean): Check[] {
  const manifest = readJson(root, 'package.json') ?? {};
  const { packages, rootNeeds, isWhole } = readWorkspace(root, manifest);
  const kinds = Object.entries(SCRIPTS).filter(([id]) => withBuild || id !== 'build');
  const scriptsOf = (of: Table) =>
    kinds.flatMap(([id, names]) => {
      const scripts = tableOf(of.scripts);
      const name = names.find((each) => runs(scripts[each]));
      // `bun test` would start bun's own runner instead of the script.
      const run = name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
      return name
        ? {
            id,
            run,
            names,
            script: String(scripts[name]),
            before: scripts[`pre${name}`],
            after: scripts[`post${name}`],
          }
        : [];
    });

  const atRoot = scriptsOf(manifest);
  const fanOuts = atRoot.filter(({ script }) => FANS_OUT.test(script));
  // One that does more, or may reach a package that could not be read, stays. It runs the packages' scripts already.
  const kept = fanOuts.filter(
    ({ script, names, before, after }) => !isWhole || before || after || !onlyFansOut(root, script, names),
  );
  const lockFile = Object.keys(LOCK_FILES).find((file) => LOCK_FILES[file] === manager) ?? 'package-lock.json';
  const split = packageChecks(root, packages, { rootNeeds, lockFile }, ({ folder, manifest: own }) =>
    scriptsOf(own)
      .filter(({ id }) => !kept.some((each) => each.id === id))
      .map(({ id, run, script, before = '' }) => {
        const builds = id === 'build' || BUILDS_ELSEWHERE.test(`${before}\n${script}`);
        return { id, run, cwd: folder, ...(!builds && { parallel: true }) };
      }),
  );
  return kinds.flatMap(([kind]) => {
    const ofPackages = split.filter(({ id }) => id.startsWith(`${kind}:`));
    const stays = atRoot.filter((each) => each.id === kind && !(ofPackages.length && fanOuts.includes(each)));
    return [...stays.map(({ id, run }) => ({ id, run })), ...ofPackages];
  });
}

/** npm's stub always fails, and a script that watches never ends. */
const runs = (script: unknown): boolean =>
  typeof script === 'string' && !/no test specified|--watch(?:All)?(?:\s|$)/.test(script);

function onlyFansOut(root: string, script: string, names: string[]): boolean {
  const [task = '', ...more] = script.split(/\s+/).filter((word) => word && !PLAIN_WORD.test(word));
  if (more.length || !names.includes(task)) return false;
  if (!/\b(?:turbo|lerna)\b/.test(script)) return true;
  // A task runner may build a package's dependencies first.
  const settings = readJson(root, 'turbo.json');
  const { dependsOn } = tableOf(tableOf(settings?.tasks ?? settings?.pipeline)[task]);
  const isKnown = script.includes('turbo') ? settings : readFile(root, 'nx.json') === null;
  return Boolean(isKnown) && stringsOf(dependsOn).every((needed) => needed === `^${task}`);
}

function readWorkspace(root: string, manifest: Table) {
  const pnpm = dataOf(parseYaml('', readFile(root, 'pnpm-workspace.yaml') ?? ''));
  const globs = stringsOf(pnpm?.packages ?? tableOf(manifest.workspaces).packages ?? manifest.workspaces);
  const folders = memberFolders(root, globs, 'package.json').filter((folder) => folder !== '.');
  const members = folders.flatMap((folder) => {
    const own = resolved('.', folder)[0] === folder && readJson(root, `${folder}/package.json`);
    return own ? { folder, manifest: own } : [];
  });
  const byName = new Map<unknown, string[]>();
  for (const { folder, manifest: own } of members) byName.set(own.name, [...(byName.get(own.name) ?? []), folder]);

  const needsOf = (folder: string, of: Table): string[] =>
    DEPENDENCIES.flatMap((key) => Object.entries(tableOf(of[key]))).flatMap(([name, version]) => {
      const [, linked] = String(version).match(/^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.))(.+)/) ?? [];
      const [, aliased = name] = String(version).match(/^(?:workspace|npm):(.+)@/) ?? [];
      return linked ? resolved(folder, linked) : (byName.get(aliased) ?? []);
    });
  const packages = members.map((member) => ({
    ...member,
    name: stringsOf(member.manifest.name)[0]?.replace(/^@.*\//, '') || path.posix.basename(member.folder),
    needs: needsOf(member.folder, member.manifest),
  }));
  return { packages, rootNeeds: needsOf('.', manifest), isWhole: members.length === folders.length };
}

import fs from 'node:fs';
import path from 'node:path';
import { findBlock } from '../../documents/marked-block.ts';
import { dsh } from '../../hosts/dsh/platform.ts';
import { exists, ifReadable } from '../../store/files.ts';
import { PROGRAM } from '../hook-command.ts';
import { isUnedited, readOwned } from '../owned.ts';
import {
  BRIDGE,
  FLOW_COMET,
  HOOK_FILES,
  HOOK_SETTINGS,
  HOST_FOLDERS,
  INSTRUCTIONS,
  RIVALS,
  type Rival,
  RPAMIS_COMET,
  RULE_FOLDERS,
} from './layouts.ts';

/** A part of an older tool's installation. */
export interface Trace {
  tool: Rival['name'];
  kind: 'skill' | 'rule' | 'hook' | 'block' | 'bridge';
  /** Relative to the folder that was searched, or absolute for what lies elsewhere. */
  path: string;
  /** The file is the user's, and only an entry in it is the tool's. */
  shared?: true;
}

/** What rpamis/comet and flow-comet have installed in a project, or in the user's home. It runs nothing. */
export function findRivals(base: string): Trace[] {
  const folders = HOST_FOLDERS.filter((folder) => exists(base, folder));
  const owned = readOwned(base);
  const traces = RIVALS.flatMap((rival) => {
    const certain = folders.flatMap((folder) => [...skillsOf(rival, base, folder), ...hooksOf(rival, base, folder)]);
    // Comet's rule has the name of rpamis/comet's, so that name counts only beside other parts.
    const rules =
      certain.length || rival === FLOW_COMET ? folders.flatMap((folder) => rulesOf(rival, base, folder)) : [];
    const blocks = INSTRUCTIONS.filter((file) => rival.blocks.some((marks) => findBlock(textAt(base, file), marks)));
    return [
      ...certain,
      ...rules.filter((rule) => !isUnedited(owned, rule.path, textAt(base, rule.path))),
      ...blocks.map((file): Trace => ({ tool: rival.name, kind: 'block', path: file, shared: true })),
    ];
  });
  return traces.some((trace) => trace.path === BRIDGE.skill) ? [...traces, ...bridge()] : traces;
}

function skillsOf(rival: Rival, base: string, folder: string): Trace[] {
  // Comet's launchers have some of these names too, and they call Comet.
  const scripts = rival.proofs.map((proof) => textAt(base, `${folder}/skills/${proof}`));
  if (!scripts.some((script) => script && !script.includes(PROGRAM))) return [];
  // Hosts that do not offer skills as commands got a command for each.
  const commands =
    rival === RPAMIS_COMET && /(?:opencode|mimocode|\.pi|\.pi\/agent)$/.test(folder)
      ? [...rival.skills.map((name) => `commands/${name}.md`), 'extensions/comet-commands.ts']
      : [];
  return [...rival.skills.map((name) => `skills/${name}`), ...commands]
    .filter((file) => exists(base, `${folder}/${file}`))
    .map((file) => ({ tool: rival.name, kind: 'skill', path: `${folder}/${file}` }));
}

function hooksOf(rival: Rival, base: string, folder: string): Trace[] {
  const trace = (file: string): Trace => ({ tool: rival.name, kind: 'hook', path: `${folder}/${file}` });
  return [
    ...HOOK_SETTINGS.map(trace)
      .filter((each) => callsRival(rival, textAt(base, each.path)))
      .map((each): Trace => ({ ...each, shared: true })),
    ...(rival === RPAMIS_COMET ? HOOK_FILES : [])
      .map(trace)
      .filter((each) => /comet-(?:native-)?hook-(?:router|guard)\.(?:mjs|sh)/.test(textAt(base, each.path))),
  ];
}

/** A permission that names the script, as in `Bash(node …)`, is no hook, and neither is an entry that is commented out. */
function callsRival({ hook }: Rival, settings: string): boolean {
  const strings = settings.match(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g) ?? [];
  return strings.some((text) => /^"(?!\w+\()/.test(text) && hook.test(text));
}

function rulesOf(rival: Rival, base: string, folder: string): Trace[] {
  return RULE_FOLDERS.map((rules) => path.posix.join(folder, rules)).flatMap((rules) =>
    (ifReadable(() => fs.readdirSync(path.join(base, rules))) ?? [])
      .filter((name) => rival.rules.includes(name.split('.')[0] ?? '') && /\.mdc?$/.test(name))
      .map((name): Trace => ({ tool: rival.name, kind: 'rule', path: `${rules}/${name}` })),
  );
}

function bridge(): Trace[] {
  const home = dsh.userPlugin.folder();
  const trace = (file: string): Trace => ({ tool: FLOW_COMET.name, kind: 'bridge', path: path.join(home, file) });
  const isMounted = findBlock(textAt(home, dsh.userPlugin.list), BRIDGE.marks);
  return [
    ...(isMounted ? [{ ...trace(dsh.userPlugin.list), shared: true } as const] : []),
    ...(exists(home, BRIDGE.loader) ? [trace(BRIDGE.loader)] : []),
  ];
}

function textAt(base: string, file: string): string {
  const absolute = path.join(base, file);
  const isFile = ifReadable(() => fs.statSync(absolute, { throwIfNoEntry: false }))?.isFile();
  return (isFile && ifReadable(() => fs.readFileSync(absolute, 'utf8'))) || '';
}

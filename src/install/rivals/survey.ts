import path from 'node:path';
import type { Finding } from '../../engine/finding.ts';
import { dsh } from '../../hosts/dsh/platform.ts';
import { homeFolder } from '../../hosts/home.ts';
import { platformsNamed } from '../../hosts/platforms.ts';
import { realPath, relativeTo } from '../../store/files.ts';
import { platformsInUse } from '../init.ts';
import type { InitOptions } from '../options.ts';
import { findRivals, type Trace } from './find.ts';

/** The traces under one folder. Its name is that of its part of the backup. */
export interface Site {
  name: 'project' | 'home' | 'dsh';
  base: string;
  traces: Trace[];
}

export interface Survey {
  /** What must go before Comet is installed. */
  sites: Site[];
  /** What may stay, and is worth a word. */
  warnings: Finding[];
}

/** Of the user's own folders, a project's installation takes only what would run as a second guard in that project. */
export function surveyRivals(root: string, { scope, platforms }: InitOptions): Survey {
  const home = realPath(homeFolder());
  const isGlobal = scope === 'global';
  const folders = platformsNamed(platforms ?? platformsInUse(root, scope))
    .flatMap((platform) => platform.global().traces)
    .map((folder) => realPath(folder));
  const isRead = (trace: Trace): boolean =>
    folders.some((folder) => relativeTo(folder, path.resolve(home, trace.path)) !== null);
  const inHome = findRivals(home).filter((trace) => isGlobal || (trace.kind !== 'bridge' && isRead(trace)));
  const inProject = isGlobal || root === home ? [] : findRivals(root);
  const isBridge = ({ kind }: Trace): boolean => kind === 'bridge';
  const sites: Site[] = [
    { name: 'project', base: root, traces: inProject.filter((trace) => !isBridge(trace)) },
    {
      name: 'home',
      base: home,
      traces: inHome.filter((trace) => (isGlobal ? !isBridge(trace) : trace.kind === 'hook')),
    },
    { name: 'dsh', base: realPath(dsh.userPlugin.folder()), traces: [...inProject, ...inHome].filter(isBridge) },
  ];
  const staying = isGlobal ? undefined : inHome.find(({ kind }) => kind === 'skill');
  return {
    sites: sites.filter(({ traces }) => traces.length),
    warnings: staying
      ? [{ id: 'rival-in-home', params: { tool: staying.tool }, path: path.join(home, path.dirname(staying.path)) }]
      : [],
  };
}

/** flow-comet's changes are Flow's, and no config says so. rpamis/comet's config names its workflows itself. */
export function workflowsIn(sites: Site[]): string[] | undefined {
  return sites.some(({ traces }) => traces.some(({ tool }) => tool === 'flow-comet')) ? ['flow'] : undefined;
}

export function toolsIn(sites: Site[]): string {
  return [...new Set(sites.flatMap(({ traces }) => traces.map(({ tool }) => tool)))].join(', ');
}

/** The paths for a reader, with a folder's many skills as one. */
export function pathsIn(sites: Site[]): string[] {
  const paths = sites.flatMap(({ name, base, traces }) =>
    traces.map(({ kind, path: file }) => {
      const short = kind === 'skill' ? file.replace(/(\/(?:flow-)?comet)[^/]*$/, '$1*') : file;
      return name === 'project' ? short : path.resolve(base, short);
    }),
  );
  return [...new Set(paths)];
}

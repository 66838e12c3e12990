import { projectPathsOf, type RouteNode } from '../../documents/protocol-route.ts';
import { implementation, type WriteRule } from '../../engine/workflow.ts';
import { isUnder } from '../../store/paths.ts';
import { SPECS } from '../flow/files.ts';

/** What a node may write under `.specs/`, which is no part of the implementation. A leading slash is the project's root. */
function documentTargets(node: RouteNode): string[] {
  return [
    ...node.artifacts.flatMap((artifact) => (artifact.in === 'change' ? artifact.path : [])),
    ...projectPathsOf(node).flatMap((path) => (isUnder(path, SPECS) ? `/${path}` : [])),
  ];
}

/** The same from the project's root, for the change in this folder. */
export function documentGlobs(node: RouteNode | undefined, folder: string): string[] {
  return (node ? documentTargets(node) : []).map((target) =>
    target.startsWith('/') ? target.slice(1) : `${folder}/${target}`,
  );
}

export function sourcePaths(node: RouteNode | undefined): string[] {
  return node ? projectPathsOf(node).filter((path) => !isUnder(path, SPECS)) : [];
}

/** With no node, nothing is open. */
export function writeRules(node?: RouteNode): WriteRule[] {
  const isFile = (target: string): boolean => /\.\w+$/.test(target);
  const documents = (node ? documentTargets(node) : []).map((target) => (isFile(target) ? target : `${target}/**`));
  return [...documents.map((target) => ({ target })), { ...implementation, only: sourcePaths(node) }];
}

import path from 'node:path';
import { isName } from '../../documents/names.ts';
import { listFolder } from '../../store/files.ts';

export const PROTOCOLS = '.comet/protocols';
export const EXTENSIONS = ['.yaml', '.yml', '.json'];

/** The project's protocols that can be started by name. */
export function protocolNames(root: string): string[] {
  const names = listFolder(root, PROTOCOLS)
    .map(({ name }) => path.parse(name))
    .flatMap(({ name, ext }) => (EXTENSIONS.includes(ext) && isName(name) ? name : []));
  return [...new Set(names)].sort();
}

import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { REPOSITORY } from './project.ts';

/** One of OpenSpec's own modules, to compare with. Its package exports none of them. */
export function openspecModule(file) {
  return import(pathToFileURL(path.join(REPOSITORY, 'node_modules/@fission-ai/openspec/dist', file)).href);
}

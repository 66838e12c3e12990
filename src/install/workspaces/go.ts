import type { Check } from '../../store/config.ts';
import { exists, readFile } from '../../store/files.ts';
import { memberFolders } from './package.ts';

const CHECKS = [
  { id: 'vet', run: 'go vet ./...' },
  { id: 'test', run: 'go test ./...' },
];

/**
 * `./...` ends at a module's edge, so each module of a go.work gets its own checks. They have no `inputs`: a module
 * can import another without requiring it, and Go skips unchanged tests by itself.
 */
export function goChecks(root: string): Check[] {
  const work = (readFile(root, 'go.work') ?? '').replace(/\/\/.*/g, '');
  const used = [...work.matchAll(/^\s*use\s*(?:\(([^)]*)\)|(.*))/gm)]
    .flatMap(([, block, single = '']) => (block ?? single).split('\n'))
    .map((line) => line.trim().replace(/^["`]|["`]$/g, ''))
    .filter(Boolean);
  const modules = memberFolders(root, used, 'go.mod').filter((folder) => folder !== '.');
  return CHECKS.flatMap((check) => [
    ...(exists(root, 'go.mod') ? [check] : []),
    ...modules.map((cwd) => ({ ...check, id: `${check.id}:${cwd}`, cwd, parallel: true })),
  ]);
}

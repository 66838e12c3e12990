import { type Block, oneLine } from './markdown.ts';

/** The paths that a brief's directory structure names. Each is a file, a folder or a glob. */
export interface Structure {
  planned: readonly string[];
  notCreated: readonly string[];
}

const BRANCHES = /^(?:[\s│├└─]|[|`+\\]--|\|)*/;
const REMARK = /\s*(?:[—–：（]|\s(?:--?|#|\/\/|\(|<-|←)(?:\s|(?<=\())|:(?:\s|$)).*/;
const LINES = /(?::|#L)\d[\d,L~-]*$/;

/** The paths in a list, a table's first column, or a drawn tree. A folder whose contents are drawn means only those. */
export function pathsIn(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'heading' || block.column > 0) return [];
    const isTree = block.kind === 'code' || block.lines.some((line) => /[├└]/.test(line));
    return isTree ? leavesOf(block.lines) : namesIn(oneLine([block]));
  });
}

function namesIn(text: string): string[] {
  const head = text.replace(/^\[[ xX]\]\s*/, '').replace(REMARK, '');
  const spans = [...head.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span);
  // A path may hold a space, and a line may hold several paths.
  const names = spans.length
    ? spans
    : [head, ...head.split(/[\s、，]+|,(?![^{]{0,200}\})/).filter((word) => /[./\\]/.test(word))];
  const paths = names.map((name) =>
    name
      .replaceAll('\\', '/')
      .replace(LINES, '')
      .replace(/^\.?\/|\/$|(?<=\w)\.$/g, ''),
  );
  return [...new Set(paths)].filter(Boolean);
}

function leavesOf(lines: readonly string[]): string[] {
  const leaves = new Set<string>();
  const parents: { depth: number; path: string }[] = [];
  for (const line of lines) {
    const depth = line.match(BRANCHES)?.[0].length ?? 0;
    const names = namesIn(
      line
        .slice(depth)
        .replace(/^[-*]\s+/, '')
        .replace(/\s{2,}.*/, ''),
    );
    if (!names.length) continue;
    while ((parents.at(-1)?.depth ?? -1) >= depth) parents.pop();
    const parent = parents.at(-1)?.path;
    if (parent) leaves.delete(parent);
    const paths = names.map((name) => (parent && parent !== '.' ? `${parent}/${name}` : name));
    for (const path of paths) leaves.add(path);
    parents.push({ depth, path: paths[0] ?? '' });
  }
  return [...leaves];
}

import path from 'node:path';
import { homeFolder } from '../hosts/home.ts';
import type { Platform } from '../hosts/platform.ts';
import { readDocument } from '../store/documents.ts';
import { realPath } from '../store/files.ts';
import type { Draft } from './draft.ts';

/** What Claude Code loads beside its rules. Other hosts that follow imports have their block in such a file. */
const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md'];

/** The same platforms, without the rule of any that gets another's block through a link or an `@file` import. */
export function withRuleOnce(draft: Draft, platforms: Platform[]): Platform[] {
  const real = (file: string): string => realPath(path.resolve(draft.root, file));
  const blockOf = ({ rule }: Platform): string[] => (rule && 'blockIn' in rule ? [real(rule.blockIn)] : []);
  const blocks = new Set(platforms.flatMap(blockOf));
  // Not every host that reads AGENTS.md follows its imports.
  const followsImports = (file: string): boolean => path.basename(file) !== 'AGENTS.md';
  const spared = new Set<string>();
  for (const file of [...blocks].filter(followsImports))
    if (importsOf(file).some((each) => each !== file && blocks.has(each))) {
      blocks.delete(file);
      spared.add(file);
    }
  const isServed = (platform: Platform): boolean =>
    platform.id === 'claude'
      ? CLAUDE_FILES.map(real).some((file) => [file, ...importsOf(file)].some((each) => blocks.has(each)))
      : blockOf(platform).some((file) => spared.has(file));
  return platforms.map((platform) => (isServed(platform) ? { ...platform, rule: undefined } : platform));
}

function importsOf(file: string): string[] {
  const text = readDocument('', file);
  const prose = typeof text === 'string' ? text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '') : '';
  return [...prose.matchAll(/(?:^|\s)@(\S+\.md)\b/g)].map(([, name = '']) =>
    realPath(path.resolve(path.dirname(file), name.replace(/^~(?=\/)/, homeFolder))),
  );
}

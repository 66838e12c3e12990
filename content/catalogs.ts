import { en } from './en/index.ts';
import { zhCN } from './zh-CN/index.ts';

// The build writes these out as data, and gives the bundles a `textOf` that reads that: see scripts/messages-as-data.mjs.
export const CATALOGS = { en, 'zh-CN': zhCN };

export function textOf(language: keyof typeof CATALOGS, id: string): string | undefined {
  const groups: readonly Partial<Record<string, string>>[] = CATALOGS[language];
  return groups.find((group) => Object.hasOwn(group, id))?.[id];
}

import fs from 'node:fs';
import path from 'node:path';
import { textOf } from './catalogs.ts';
import type { en } from './en/index.ts';
import { shellWord } from './shell-word.ts';

export type Language = 'en' | 'zh-CN';
type IdsOf<Group> = Group extends unknown ? keyof Group : never;
export type MessageId = IdsOf<(typeof en)[number]>;

export function languageOf(name: string | undefined): Language | undefined {
  return name?.startsWith('zh') ? 'zh-CN' : name?.startsWith('en') ? 'en' : undefined;
}

/** Renders a message. A placeholder with no value stays, for whoever knows it later. `{$name}` is a command's argument. */
export function say(
  language: Language,
  { id, params = {} }: { id: MessageId; params?: Record<string, string | number> },
): string {
  return (textOf(language, id) ?? id).replace(/\{(\$?)(\w+)\}/g, (placeholder, isArgument: string, name: string) => {
    const value = String(params[name] ?? placeholder);
    return isArgument && name in params ? shellWord(value) : value;
  });
}

/** A file shipped in this folder. The bundles lie one folder below the package's root, as this module does. */
export function contentPath(...parts: string[]): string {
  return path.join(__dirname, '..', 'content', ...parts);
}

export function readContent(language: Language, file: string): string {
  return fs.readFileSync(contentPath(language, file), 'utf8');
}

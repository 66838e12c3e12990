import { isUtf8 } from 'node:buffer';
import { isRefusal } from '../engine/finding.ts';
import { frontMatterOf } from './front-matter.ts';

/** Null for a binary file. */
export const textOf = (bytes: Buffer): string | null => (isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null);

/** A file's mode follows from its content, because checkouts and umasks disagree about modes. */
export const isScript = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 2) === '#!';
export const modeOf = (bytes: Buffer): number => (isScript(bytes) ? 0o755 : 0o644);

const INERT =
  /(?:\.(?:md|txt|json|jsonl|ya?ml|csv|tsv|xml|xsd|css|png|jpe?g|gif|webp|ico|pdf|[ot]tf|woff2?)|\/(?:licen[cs]e|notice|\.gitignore|\.gitkeep))$/i;
/** Data that makes a host or a package manager start a program. */
const STARTS_PROGRAMS = /^(?:hooks|protocols)\/|\/(?:\.[\w-]+-plugin\/|(?:hooks|package|\.mcp|\.lsp)\.json$)/i;
const NATIVE = /^(?:7f454c46|4d5a|c[ef]faedfe|cafebabe)/;
const INLINE_COMMAND = /(?<!\S)!`|```!/;

/** Whether a file can run, or make something run. Whatever is not known to be plain data can. */
export function isExecutable(file: string, bytes: Buffer): boolean {
  if (!INERT.test(file) || STARTS_PROGRAMS.test(file)) return true;
  if (isScript(bytes) || NATIVE.test(bytes.toString('hex', 0, 4))) return true;
  return /\/SKILL\.md$/i.test(file) && isActiveSkill(file, String(bytes));
}

/** Claude Code runs a skill's inline commands as it loads the skill, and its front matter can add hooks or waive prompts. */
function isActiveSkill(file: string, text: string): boolean {
  const fields = frontMatterOf(file, text);
  if (isRefusal(fields) || INLINE_COMMAND.test(text)) return true;
  return ['hooks', 'allowed-tools', '<<'].some((key) => key in Object(fields.data));
}

import { type ParsedScript, parse } from 'unbash';
import { LIMITS, within } from '../limits.ts';

/** Any text this short parses quickly. */
const SHORT = 2048;
/** Brackets are counted without regard to quotes, so the count is allowed well past the real limit. */
const SLACK = 4;

export function parseScript(source: string): ParsedScript {
  if (source.length > SHORT) checkNesting(outsideHeredocs(source));
  return parse(source);
}

/** The parser skips a heredoc quickly, so only the text around heredocs counts towards the limits. */
function outsideHeredocs(source: string): string {
  const opening = /<<-?[ \t]*['"\\]?([\w.-]+)/g;
  let outside = '';
  let from = 0;
  for (let found = opening.exec(source); found && outside.length <= LIMITS.length; found = opening.exec(source)) {
    const body = source.indexOf('\n', found.index);
    const closing = new RegExp(`\\n\\t*${found[1]}(?![^\\r\\n)])`, 'g');
    closing.lastIndex = body;
    const end = body < 0 ? undefined : closing.exec(source)?.index;
    if (end === undefined) break;
    outside += source.slice(from, body);
    from = end;
    opening.lastIndex = end;
  }
  within('length', outside.length + source.length - from);
  return outside + source.slice(from);
}

/** Substitutions that are never closed cost the parser a search each. */
function checkNesting(text: string): void {
  const open: string[] = [];
  for (const [bracket] of text.matchAll(/[$<>]\(|\$[{[]|[)}\]]/g)) {
    if (bracket.length > 1) within('depth', open.push(bracket.slice(1)) / SLACK);
    else if (['()', '{}', '[]'].includes(open.at(-1) + bracket)) open.pop();
  }
}

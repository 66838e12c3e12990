import { type ParsedScript, parse } from 'unbash';
import { LIMITS, within } from '../limits.ts';

export function parseScript(source: string): ParsedScript {
  if (source.length > LIMITS.length) checkLength(source);
  return parse(source);
}

/** The parser skips a heredoc quickly, so only the text around heredocs counts. */
function checkLength(source: string): void {
  const opening = /<<-?[ \t]*['"\\]?([\w.-]+)/g;
  let skipped = 0;
  for (let found = opening.exec(source); found; found = opening.exec(source)) {
    within('length', found.index - skipped);
    const body = source.indexOf('\n', found.index);
    const closing = new RegExp(`\\n\\t*${found[1]}(?![^\\r\\n)])`, 'g');
    closing.lastIndex = body;
    const end = body < 0 ? undefined : closing.exec(source)?.index;
    if (end === undefined) break;
    skipped += end - body;
    opening.lastIndex = end;
  }
  within('length', source.length - skipped);
}

import markdownIt from 'markdown-it';
import type { Finding } from '../engine/finding.ts';
import { isPlaceholder } from './content-rules.ts';
import { parseMarkdown } from './markdown.ts';

const ELSEWHERE = /^(?:[a-z][a-z0-9+.-]*:|\/\/|#|$)/i;
/** What other tools' skill templates leave, often in a comment. */
const PENDING = /^[^`]*AUTHORING PENDING/;

/** The links and images that name a file, without their fragments. Code is not searched. */
export function fileLinks(body: string): { target: string; line: number }[] {
  const parser = markdownIt({ html: true });
  let line = 1;
  return parser.parse(body, {}).flatMap(({ map, children }) => {
    if (map) line = map[0] + 1;
    return (children ?? []).flatMap((token) => {
      if (token.type.endsWith('break')) line++;
      const href = String(token.attrGet('href') ?? token.attrGet('src') ?? '');
      return ELSEWHERE.test(href) ? [] : { target: parser.normalizeLinkText(href.replace(/[#?].*/, '')), line };
    });
  });
}

/** Lines that are only filler or a note to self. Code and tags may be templates for the skill's reader, so they pass. */
export function placeholderFindings(path: string, body: string): Finding[] {
  const fillers = parseMarkdown(body)
    .filter(({ kind }) => kind === 'paragraph' || kind === 'heading' || kind === 'cell')
    .flatMap(({ lines, line }) =>
      lines.flatMap((text, offset) => {
        const prose = text.replace(/`[^`]*`|<[^<>]*>|\[.\]/g, 'x');
        return /\p{L}/u.test(prose) && isPlaceholder(prose) ? line + offset : [];
      }),
    );
  const pending = body.split('\n').flatMap((text, index) => (PENDING.test(text) ? index + 1 : []));
  return [...new Set([...fillers, ...pending])].map((line) => ({ id: 'skill-placeholder', path, line }));
}

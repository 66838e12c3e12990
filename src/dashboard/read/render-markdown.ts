import markdownIt from 'markdown-it';
import { withoutComments } from '../../documents/markdown.ts';

const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;
const FRONT_MATTER = /^---(\r?\n[\s\S]*?\r?\n)---(?=\r?\n)/;

const renderer = markdownIt({ html: false });

// The page has no address for a relative link to lead to, and a remote image would tell its host who is reading.
renderer.renderer.rules.image = (tokens, index) => renderer.utils.escapeHtml(tokens[index]?.content ?? '');
renderer.core.ruler.push('dashboard', ({ tokens }) => {
  for (const token of tokens) {
    if (token.map && token.type !== 'inline') token.attrSet('data-line', String(token.map[0] + 1));
    // A strict content security policy refuses the inline style that aligns a cell.
    token.attrs = token.attrs?.filter(([name]) => name !== 'style') ?? null;
    let isSafe = false;
    for (const child of token.children ?? []) {
      if (child.type === 'link_open') {
        isSafe = SAFE_LINK.test(String(child.attrGet('href')));
        if (isSafe) child.attrSet('rel', 'noopener noreferrer');
        else child.attrs = null;
      }
      if (child.type.startsWith('link_') && !isSafe) child.tag = 'span';
    }
  }
});

/** HTML that is safe to insert: the document's own markup shows as text. Every block keeps its line. */
export function renderMarkdown(source: string): string {
  const text = source.replace(/^\ufeff/, '').replace(FRONT_MATTER, '```yaml$1```');
  return renderer.render(withoutComments(text, (comment) => comment.replace(/[^\n]/g, '')));
}

export interface Markup {
  readonly markup: string;
}

type Content = Markup | string | number | undefined | false | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function inserted(content: Content): string {
  if (content === undefined || content === false) return '';
  if (typeof content === 'number') return String(Number(content.toFixed(2)));
  if (typeof content === 'string') return content.replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
  return 'markup' in content ? content.markup : content.map(inserted).join('');
}

/** A template in which every string is escaped, so that no text can be forgotten. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { markup: parts.map((part, at) => part + inserted(contents[at])).join('') };
}

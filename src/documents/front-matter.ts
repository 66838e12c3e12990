const FRONT_MATTER = /^(\ufeff?---[ \t]*\r?\n(?:[^\n]*\n)*?)---[ \t]*(?:\r?\n|$)/;

/**
 * A document's front matter and what follows it, each on the lines that it has in the file: `yaml` has the opening
 * mark, and `body` begins with blank lines. `head` is all that comes before the body.
 */
export function splitFrontMatter(source: string): { head: string; yaml: string | undefined; body: string } {
  const [head = '', yaml] = source.match(FRONT_MATTER) ?? [];
  return { head, yaml, body: head.replace(/[^\n]/g, '') + source.slice(head.length) };
}

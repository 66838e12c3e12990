export interface Line {
  text: string;
  ending: string;
  line: number;
  /** The line that opened the code fence which this one is in, else 0. */
  fence: number;
}

/** The source's lines after any byte order mark. A fence that is never closed runs to the end. */
export function readLines(source: string): Line[] {
  let open: { marks: string; line: number } | undefined;
  const found = [...source.replace(/^\ufeff/, '').matchAll(/(?!$)([^\r\n]*)(\r\n?|\n|$)/g)];
  return found.map(([, text = '', ending = ''], index) => {
    const line = index + 1;
    const [, marks = '', rest = ''] = text.match(/^\s*(`{3,}|~{3,})(.*)/) ?? [];
    const fence = open?.line ?? (marks ? line : 0);
    if (!open && marks) open = { marks, line };
    else if (open && marks.startsWith(open.marks) && !rest.trim()) open = undefined;
    return { text, ending, line, fence };
  });
}

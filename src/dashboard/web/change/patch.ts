export interface PatchLine {
  kind: 'hunk' | 'added' | 'removed' | 'same' | 'remark';
  text: string;
  before?: number;
  after?: number;
}

/** Numbers the lines of unified hunks. */
export function patchLines(patch: string): PatchLine[] {
  let before = 0;
  let after = 0;
  const lines = patch ? patch.replace(/\n$/, '').split('\n') : [];
  return lines.map((line) => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) {
      before = Number(hunk[1]);
      after = Number(hunk[2]);
      return { kind: 'hunk', text: line };
    }
    const text = line.slice(1);
    if (line.startsWith('+')) return { kind: 'added', text, after: after++ };
    if (line.startsWith('-')) return { kind: 'removed', text, before: before++ };
    if (line.startsWith('\\')) return { kind: 'remark', text: line };
    return { kind: 'same', text, before: before++, after: after++ };
  });
}

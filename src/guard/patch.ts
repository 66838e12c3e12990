const ENVELOPE = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.*\S)/gm;
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

/** The files that a patch names, as written: an `apply_patch` envelope, or a diff, whose `a/` and `b/` are kept. */
export function pathsInPatch(text: string): string[] {
  const named = [...text.matchAll(ENVELOPE)].map(([, file = '']) => file);
  return [
    ...new Set(named.length ? named : filesInDiff(text).flatMap(({ from, to }) => [from ?? [], to ?? []].flat())),
  ];
}

/** One file's two names in a diff. A side on which the file does not exist has none. */
export interface DiffedFile {
  from: string | undefined;
  to: string | undefined;
}

export function filesInDiff(text: string): DiffedFile[] {
  const files: DiffedFile[] = [];
  const lines = text.split(/\r?\n/);
  // A git header is all that a rename, an empty file or a change of mode has; "---" and "+++" refine it.
  let header: DiffedFile | undefined;
  let [removed, added] = [0, 0];
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1] ?? '';
    const pair = /^--- .*\n\+\+\+ |^\*\*\* (?!\d+(?:,\d+)? \*).*\n--- /.test(`${line}\n${next}`);
    // Hand-written hunks are often miscounted, so a pair of names that a hunk follows always counts.
    if (pair && ((removed <= 0 && added <= 0) || lines[index + 2]?.startsWith('@@'))) {
      if (header) files.pop();
      files.push({ from: nameIn(line.slice(4)), to: nameIn(next.slice(4)) });
      header = undefined;
    } else if (line.startsWith('diff --git ')) {
      const [, from = '', to = ''] = /^diff --git ("[^"]*"|.*?(?= "?b\/)|\S+) (.*)/.exec(line) ?? [];
      header = { from: nameIn(from), to: nameIn(to) };
      files.push(header);
      [removed, added] = [0, 0];
    } else if (header && line.startsWith('copy from ')) {
      header.from = undefined;
    } else if (line.startsWith('@@')) {
      const [hunk, before = '1', after = '1'] = HUNK.exec(line) ?? [];
      [removed, added] = hunk ? [Number(before), Number(after)] : [0, 0];
    } else if (!line.startsWith('\\')) {
      if (!line.startsWith('+')) removed--;
      if (!line.startsWith('-')) added--;
    }
  }
  return files;
}

/** A name ends at the tab before its date. Git quotes unusual names, with bytes in octal. */
function nameIn(field: string): string | undefined {
  const quoted = /^"(.*)"/.exec(field)?.[1];
  const name = quoted
    ? quoted.replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, bytes: string | undefined, plain: string) =>
        bytes ? Buffer.from((bytes.match(/\d+/g) ?? []).map((octal) => Number.parseInt(octal, 8))).toString() : plain,
      )
    : field.split('\t')[0]?.trim();
  return name && name !== '/dev/null' ? name : undefined;
}

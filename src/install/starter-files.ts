// Files that Comet begins or adds to, and that are the user's from then on: an uninstall undoes only the unedited.
import { sha256, textHash } from '../engine/digest.ts';
import { disown, type Ledger, type Starter } from './owned.ts';
import { isStarter } from './recognise.ts';

export function startFile({ draft, owned }: Ledger, path: string, text: string): void {
  const file = draft.nameOf(path);
  draft.revise(file, (current) => {
    if (current === text) return current;
    const starter = owned.starters[file];
    const original = starter && current !== null ? originalOf(starter, current) : current;
    const cuts = typeof original === 'string' ? additions(original, text) : undefined;
    if (original === null) owned.starters[file] = { hash: textHash(text) };
    else if (cuts) owned.starters[file] = { hash: sha256(text), cuts };
    return text;
  });
}

export function releaseStarters(ledger: Ledger): void {
  const { draft, owned } = ledger;
  for (const file of Object.keys(owned.starters)) if (!isStarter(draft, file)) disown(ledger, file);
  for (const [file, starter] of Object.entries(owned.starters)) {
    draft.released.add(draft.nameOf(file));
    draft.revise(file, (current) => {
      const original = current === null ? null : originalOf(starter, current);
      if (original === undefined) draft.findings.push({ id: 'file-left', path: file });
      return original === undefined ? current : original;
    });
  }
}

/** The file before Comet: null if there was none, undefined if it has been edited since. */
function originalOf({ hash, cuts }: Starter, current: string): string | null | undefined {
  if (hash !== (cuts ? sha256 : textHash)(current)) return undefined;
  return cuts ? cuts.reduceRight((text, [from, to]) => text.slice(0, from) + text.slice(to), current) : null;
}

/** The stretches to cut from the text to get the original, if that is all that it takes. */
function additions(original: string, text: string): Starter['cuts'] {
  const cuts: [number, number][] = [];
  let at = 0;
  for (const character of original) {
    const next = text.indexOf(character, at);
    if (next < 0) return undefined;
    if (next > at) cuts.push([at, next]);
    at = next + character.length;
  }
  return at < text.length ? [...cuts, [at, text.length]] : cuts;
}

import type { HereDoc, ParsedScript, Word, WordPart } from 'unbash';
import { expandBraces } from '../braces.ts';
import { glob } from '../glob.ts';
import { LIMITS, within } from '../limits.ts';
import { hasWildcard, quote, unquote } from '../pattern.ts';
import type { Shell } from '../shell.ts';
import { isKnown, type Text, UNKNOWN } from '../text.ts';
import { lookUp, scalar } from '../variables.ts';
import { calculate, spell } from './arithmetic.ts';
import { expandParameter } from './parameters.ts';

// A word is first written as one pattern: quoted characters get a backslash, and two marks keep what quotes also decide.
/** Between two fields. */
const BREAK = '\uffff';
/** In a field that exists even if it is empty. */
const KEEP = '\ufffe';

/** Marking a character costs about this many times as much as copying it. */
const MARKING_COST = 8;

/** Expands words in one shell. `runScript` runs the commands inside a substitution. */
export class Words {
  private readonly shell: Shell;
  private readonly runScript: (script: ParsedScript, shell: Shell) => void;

  constructor(shell: Shell, runScript: (script: ParsedScript, shell: Shell) => void) {
    this.shell = shell;
    this.runScript = runScript;
  }

  /** The arguments that a word becomes. */
  fields(word: Word): string[] {
    if (!word.parts) return [this.text(word)];
    const marked = this.mark(word.parts, true);
    const braced = word.parts.some(({ type }) => type === 'BraceExpansion') ? expandBraces(marked) : [marked];
    return braced
      .flatMap((each) => this.home(each).split(BREAK))
      .filter(Boolean)
      .flatMap((field) => {
        const pattern = field.replaceAll(KEEP, '');
        if (!hasWildcard(pattern) || !isKnown(pattern)) return unquote(pattern);
        if (!isKnown(this.shell.cwd) && !pattern.startsWith('/')) return UNKNOWN;
        const found = glob(pattern, this.shell);
        return found.length || this.shell.settings.includes('nullglob') ? found : unquote(pattern);
      });
  }

  /** A word that is neither split nor matched against files, as in an assignment. */
  text(word: Word): string {
    return word.parts || word.text.includes('~') ? unquote(this.pattern(word)) : word.value;
  }

  pattern(word: Word): string {
    const marked = word.parts ? this.mark(word.parts, false) : word.text;
    return this.home(marked).replaceAll(KEEP, '').replaceAll(BREAK, ' ');
  }

  heredoc({ body, delimiter, operator }: HereDoc): Text {
    const parts = body.text.length > LIMITS.length ? undefined : body.parts;
    if (!parts && !delimiter?.quoted && /\$\(|`/.test(body.text.replace(/\\./g, ''))) this.shell.undecided();
    const pieces = parts?.map((part) => (part.type === 'Literal' ? part.value : this.values(part).join(' ')));
    return () => {
      const text = pieces?.join('') ?? (delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1'));
      return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
    };
  }

  /** Bash also expands the tilde of a word that looks like an assignment, such as dd's `of=~/a`. */
  private home(marked: string): string {
    if (!marked.includes('~')) return marked;
    return marked.replace(/(?<=^|^\w+=)~([^/]*)/, (_, user: string) =>
      user && user !== '+' ? UNKNOWN : quote(scalar(user ? 'PWD' : 'HOME', this.shell)),
    );
  }

  private mark(parts: readonly WordPart[], split: boolean): string {
    return parts.map((part) => this.markPart(part, split)).join('');
  }

  private markPart(part: WordPart, split: boolean): string {
    switch (part.type) {
      case 'Literal':
      case 'Glob':
      case 'ExtendedGlob':
        return part.text.replaceAll('\\\n', '');
      case 'BraceExpansion':
        return part.parts ? `{${this.mark(part.parts, split)}}` : part.text;
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return KEEP + quote(part.value);
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts
          .map((inner) => {
            const values = inner.type === 'Literal' ? [inner.value] : this.values(inner);
            const spread =
              inner.type !== 'Literal' && inner.text.includes('@') && /^\$\{?(?:@|!?\w+\[@\])/.test(inner.text);
            return (spread ? values : [values.join(' ')]).map((value) => KEEP + quote(value)).join(BREAK);
          })
          .join('');
      default: {
        const separators = this.shell.variables.get('IFS')?.[0] ?? ' \t\n';
        // Wildcards in an unquoted value still match; braces and tildes do not expand.
        const values = this.values(part).map((value) =>
          value.replace(/[^a-z\d]/gi, (character) =>
            split && separators.includes(character) ? BREAK : '*?[]'.includes(character) ? character : quote(character),
          ),
        );
        return values.join(BREAK);
      }
    }
  }

  private values(part: WordPart): string[] {
    let values: string[] = [];
    if (part.type === 'SimpleExpansion') {
      const name = part.text.slice(1);
      values = name === '@' || name === '*' ? (lookUp(name, this.shell) ?? []) : [scalar(name, this.shell)];
    } else if (part.type === 'ParameterExpansion') {
      this.shell.nested(() => {
        values = expandParameter(part, this.shell, this);
      }, 0);
    } else if (part.type === 'ArithmeticExpansion') values = [spell(calculate(part.expression, this.shell))];
    else if (part.type === 'CommandExpansion') values = [withoutLastNewlines(this.output(part.script)())];
    else if (part.type === 'ProcessSubstitution') {
      const { streams } = this.shell.machine;
      const output = this.output(part.script);
      values = [`/dev/fd/${streams.size + 63}`];
      streams.set(values.join(), output);
    }
    within('words', values.length);
    return values.map((value) => this.shell.charge(value.length > LIMITS.value ? UNKNOWN : value, MARKING_COST));
  }

  private output(script: ParsedScript | undefined): Text {
    return this.shell.capture((inner) => (script ? this.runScript(script, inner) : inner.print(() => UNKNOWN)));
  }
}

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

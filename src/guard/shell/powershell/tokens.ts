import { within } from '../limits.ts';

/** `glued` tokens follow the one before with no space, and belong to the same argument. */
export type Token = { glued: boolean } & (
  | { kind: 'bare' | 'literal' | 'expandable' | 'operator' | 'redirect' | 'assign'; text: string }
  | { kind: 'group'; text: string; tokens: Token[] }
);

const TOKEN =
  /(?<space>[ \t\r]+|`\r?\n|<#.*?(?:#>|$)|#[^\n]*)|(?<here>@['"])[ \t]*\r?\n|'(?<literal>(?:[^']+|'')*)'?|"(?<expandable>(?:[^"`]+|`.|"")*)"?|(?<redirect>[1-6*]?>>?(?:&\d)?)|(?<assign>\$[\w:]+)[ \t]*=|(?<group>[$@]?\(|@?\{)|(?<close>[)}])|(?<operator>&&|\|\||[;\n|,&<])|(?<bare>(?:\$\{[^}\s]*\}|`.|\$(?!\()|[^\s;|&(){},'"<>`$]+)+|.)/sy;
const KINDS = ['literal', 'expandable', 'redirect', 'assign', 'operator', 'bare'] as const;

/** PowerShell text as tokens, with brackets nested. */
export function tokenize(source: string): Token[] {
  const top: Token[] = [];
  const open = [top];
  let glued = false;
  let inHereStrings = 0;
  for (let at = 0; at < source.length; ) {
    TOKEN.lastIndex = at;
    const groups = TOKEN.exec(source)?.groups ?? {};
    at = TOKEN.lastIndex;
    within('length', at - inHereStrings);
    const tokens = open.at(-1) ?? top;
    const kind = KINDS.find((each) => groups[each] !== undefined);
    if (groups.here) {
      const closing = source.indexOf(`\n${groups.here[1]}@`, at - 1);
      const end = closing < 0 ? source.length : closing;
      tokens.push({ kind: groups.here === "@'" ? 'literal' : 'expandable', text: source.slice(at, end), glued });
      inHereStrings += end - at;
      at = end + 3;
    } else if (groups.group) {
      const inner: Token[] = [];
      tokens.push({ kind: 'group', text: groups.group, tokens: inner, glued });
      within('depth', open.push(inner));
    } else if (groups.close && open.length > 1) open.pop();
    else if (kind) {
      const text = groups[kind] ?? '';
      tokens.push({ kind, text: kind === 'literal' ? text.replaceAll("''", "'") : text, glued });
    }
    glued = !(groups.space || groups.group || groups.operator || groups.redirect || groups.assign);
  }
  return top;
}

/** Cuts a list of tokens at the given operators. Each piece comes with the operator before it. */
export function cut(tokens: Token[], operators: string[]): { operator: string; tokens: Token[] }[] {
  const pieces = [{ operator: '', tokens: [] as Token[] }];
  for (const token of tokens) {
    if (token.kind === 'operator' && operators.includes(token.text)) pieces.push({ operator: token.text, tokens: [] });
    else pieces.at(-1)?.tokens.push(token);
  }
  return pieces.filter((piece) => piece.tokens.length);
}

/** Drops the line breaks that do not end a statement: after `|` or a comma, and before `{` or `else`. */
export function joinLines(tokens: Token[]): Token[] {
  return tokens.filter((token, at) => {
    if (token.kind !== 'operator' || token.text !== '\n') return true;
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    const continued = before?.kind === 'operator' && /^[|,&]/.test(before.text);
    return !continued && !(after && after.kind !== 'literal' && /^(?:\{|else|elseif|catch|finally)$/i.test(after.text));
  });
}

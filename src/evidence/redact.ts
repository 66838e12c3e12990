import { literalPattern } from '../documents/literal-pattern.ts';
import { namedHome } from '../store/find-root.ts';

const SECRET_NAME = /token|secret|passw(?:or)?d|api[-_]?key|access[-_]?key|private[-_]?key|credential/i;
const HIDDEN = '[redacted]';
const SECRETS: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g, HIDDEN],
  [/(\b[a-z][a-z0-9+]{1,20}:\/\/[^\s:/@]*:)[^\s@/]+@/gi, `$1${HIDDEN}@`],
  [/\b(Bearer|Basic) (?=[\w.~+/-]*[\d=])[\w.~+/=-]{8,}/g, `$1 ${HIDDEN}`],
  [
    /\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_(?=[A-Za-z0-9]{30})|AIza|A[KS]IA)[\w-]{16,}/g,
    HIDDEN,
  ],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, HIDDEN],
  // After a colon only a value that looks like a credential goes: "Unexpected token: foo" is no secret.
  [
    new RegExp(
      `((?:${SECRET_NAME.source})\\w{0,40}["']?(?:=(?!=)|: *(?=["']|(?=\\S*\\d)\\S{6}))|--[\\w-]{0,40}(?:${SECRET_NAME.source}) +)(?:"[^"\\n]*"|'[^'\\n]*'|[^\\s"'&,;]+)`,
      'gi',
    ),
    `$1${HIDDEN}`,
  ],
];

/** A file that exists to hold credentials. Its content goes to no Verifier. */
export function isSecretFile(file: string): boolean {
  const holdsSecrets =
    /(?:^|\/)(?:\.env(?:\.[\w.-]+)?|\.netrc|\.npmrc|\.pypirc|credentials(?:\.json)?|id_(?:rsa|ecdsa|ed25519))$|\.(?:pem|key|p12|pfx)$/;
  return holdsSecrets.test(file) && !/\.(?:example|sample|template)$/.test(file);
}

/** Text fit for a file that git syncs: without credentials, and without this machine's paths. */
export function redact(root: string, text: string): string {
  return redactor(root)(text);
}

/** The same for many texts, reading the environment once. */
export function redactor(root: string): (text: string) => string {
  const home = namedHome() ?? '';
  const values = Object.entries(process.env).flatMap(([name, value]) =>
    value && value.length >= 8 && SECRET_NAME.test(name) ? value : [],
  );
  const patterns = [...SECRETS, ...shortening(root, '.'), ...shortening(home, '~')];
  return (text) => {
    let clean = text;
    for (const value of values) clean = clean.replaceAll(value, HIDDEN);
    for (const [pattern, replacement] of patterns) clean = clean.replace(pattern, replacement);
    return clean;
  };
}

function shortening(folder: string, short: string): [RegExp, string][] {
  if (folder.length < 2) return [];
  return [[new RegExp(`(?:file://|(?<![\\w./-]))${literalPattern(folder)}(?![\\w-])`, 'g'), short]];
}

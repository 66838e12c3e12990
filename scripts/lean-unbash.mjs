// An esbuild plugin that spares every shell command some of the parser's first-use costs. No edit changes a result.
import fs from 'node:fs';
import path from 'node:path';
import { LexContext, Token } from '../node_modules/unbash/dist/lexer.js';
import { withBareTables, withLateConstants } from './lean-tables.mjs';

const FOLDER = path.resolve(import.meta.dirname, '../node_modules/unbash/dist');
const read = (name) => fs.readFileSync(path.resolve(FOLDER, name), 'utf8');

const EDITS = {
  // Only `$'\x41'` needs the decoder.
  'ansi-c.js': [
    'const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });',
    'const utf8 = { decode: (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) };',
  ],
  // For many commands this would be the only regular expression, and would start V8's compiler for them.
  'glob.js': ['/[*?[]/.test(text)', 'text.includes("*") || text.includes("?") || text.includes("[")'],
};

/** V8 makes a hidden class for each field of a new object, unless the object began with no prototype. */
const PLAIN = 'function Plain() { return Object.setPrototypeOf(Object.create(null), new.target.prototype); }';
const withPlainObjects = (source) =>
  source.replace(
    /^((?:export )?class (?:Lexer|TokenValue|Parser)) \{([\s\S]*?constructor\(.*\) \{)/gm,
    '$1 extends Plain {$2 super();',
  ) + PLAIN;

const NUMBERED = { Token, LexContext };
const withNumbers = (source) => source.replace(/\b(Token|LexContext)\.(\w+)/g, (_, table, key) => NUMBERED[table][key]);

/** The members that only the parser itself uses. Single words stay, since JavaScript's own objects have such members too. */
function ownMembers() {
  const published = new Set(read('types.d.ts').match(/\w+/g));
  const members = (read('lexer.js') + read('parser.js')).match(/(?<=\bthis\.)(?:_|[a-z]+[A-Z])\w+/g);
  return new RegExp(`^(?:${[...new Set(members)].filter((name) => !published.has(name)).join('|')})$`);
}

export const leanUnbash = {
  name: 'lean-unbash',
  setup(build) {
    build.initialOptions.mangleProps = ownMembers();
    build.onLoad({ filter: /[/\\]unbash[/\\]dist[/\\]/ }, ({ path: file }) => {
      const [before = '', after = ''] = EDITS[path.basename(file)] ?? [];
      const source = read(file);
      if (!source.includes(before)) throw new Error(`${file} no longer has ${before}: update scripts/lean-unbash.mjs`);
      return {
        contents: withLateConstants(withBareTables(withPlainObjects(withNumbers(source.replace(before, after))))),
      };
    });
  },
};

// An esbuild plugin for the guard, whose constants would be built in every call and looked into by few.
import fs from 'node:fs';

const TABLE = /^(?:export )?const \w+(?::[^=\n]+|: Record<.*>)? = (?:\(\): Record<.*> => \()?\{$/gm;
/** A pattern or a table that no other module sees. */
const COSTLY = /^const ([A-Z][A-Z_]+)(?::.+)? =\s+(?=\/[^/*]|String\.raw|\{)/gm;

/** V8 gives an object literal a hidden class for each key, unless it has no prototype. */
export const withBareTables = (source) => source.replace(TABLE, '$& __proto__: null,');

/** Turns each costly constant into a function that makes it on first use. */
export function withLateConstants(source) {
  return [...source.matchAll(COSTLY)]
    .reduce((text, [, name]) => text.replace(new RegExp(`(?<!const )\\b${name}\\b`, 'g'), '$&()'), source)
    .replace(COSTLY, 'let made_$1; const $1 = () => made_$1 ??= ');
}

export const leanTables = {
  name: 'lean-tables',
  setup(build) {
    build.onLoad({ filter: /[/\\]src[/\\](?:guard[/\\].*|hosts[/\\].*dialect)\.ts$/ }, ({ path }) => {
      const source = fs.readFileSync(path, 'utf8');
      const isShell = /[/\\]guard[/\\]shell[/\\]/.test(path);
      return { contents: withLateConstants(isShell ? withBareTables(source) : source), loader: 'ts' };
    });
  },
};

// An esbuild plugin that spares every shell command some of the parser's first-use costs. No edit changes a result.
import fs from 'node:fs';
import path from 'node:path';
import { withBareTables } from './lean-tables.mjs';

const EDITS = {
  // Only `$'\x41'` needs the decoder.
  'ansi-c.js': [
    'const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });',
    'const utf8 = { decode: (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) };',
  ],
  // For many commands this would be the only regular expression, and would start V8's compiler for them.
  'glob.js': ['/[*?[]/.test(text)', 'text.includes("*") || text.includes("?") || text.includes("[")'],
};

export const leanUnbash = {
  name: 'lean-unbash',
  setup(build) {
    build.onLoad({ filter: /[/\\]unbash[/\\]dist[/\\]/ }, ({ path: file }) => {
      const [before = '', after = ''] = EDITS[path.basename(file)] ?? [];
      const source = fs.readFileSync(file, 'utf8');
      if (!source.includes(before)) throw new Error(`${file} no longer has ${before}: update scripts/lean-unbash.mjs`);
      return { contents: withBareTables(source.replace(before, after)) };
    });
  },
};

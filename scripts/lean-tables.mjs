// An esbuild plugin for the shell reader, whose tables are built in every call and looked into a few times. V8 gives an
// object literal a hidden class for each key, unless it has no prototype.
import fs from 'node:fs';

const TABLE = /^(?:export )?const \w+(?::[^=\n]+)? = (?:\(\): Record<.*> => \()?\{$/gm;

export const withBareTables = (source) => source.replace(TABLE, '$& __proto__: null,');

export const leanTables = {
  name: 'lean-tables',
  setup(build) {
    build.onLoad({ filter: /[/\\]guard[/\\]shell[/\\].*\.ts$/ }, ({ path }) => ({
      contents: withBareTables(fs.readFileSync(path, 'utf8')),
      loader: 'ts',
    }));
  },
};

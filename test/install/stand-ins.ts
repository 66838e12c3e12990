// Stand-ins for the repositories and programs that companions come from.
import fs from 'node:fs';
import { project } from '../support/project.ts';

/** A project whose git takes GitHub for a folder, so that no test can reach it. */
export function offline(options = {}) {
  const p = project({ init: false, ...options });
  p.at('home').write({ '.gitconfig': `[url "file://${p.box}/hub/"]\n\tinsteadOf = https://github.com/\n` });
  return p;
}

export function publish(p, name, files) {
  const repository = p.at(`hub/${name}.git`).write(files);
  repository.git('init', '-q', '-b', 'main');
  return repository.commit();
}

export function program(p, name, source) {
  fs.writeFileSync(`${p.env.PATH}/${name}`, `#!/usr/bin/env node\nconst fs = require('fs');\n${source}`, {
    mode: 0o755,
  });
}

export const INDEXER = `if (process.argv[2] === 'init') { fs.mkdirSync('.codegraph'); fs.writeFileSync('.codegraph/codegraph.db', ''); }`;

// The library's types as one file that imports nothing, since the libraries that Comet bundles are not installed with it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

const PUBLISHED = ['cli/result', 'library/options', 'library/protocol', 'library/index'];

export function declareLibrary(root) {
  const tsc = path.join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc');
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-types-'));
  try {
    execFileSync(process.execPath, [tsc, '-p', 'src/library', '--outDir', folder], {
      cwd: root,
      stdio: ['ignore', 2, 2],
    });
    const text = PUBLISHED.map((name) => fs.readFileSync(path.join(folder, 'src', `${name}.d.ts`), 'utf8'))
      .join('')
      .replace(/^(?:import|export) type [{*][^;]* from '\.[^']*';\r?\n/gm, '');
    const stray = text.match(/^import .*|\bimport\(.*/m);
    if (stray) throw new Error(`The library's types must stand alone, but have ${stray[0]}`);
    return text;
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

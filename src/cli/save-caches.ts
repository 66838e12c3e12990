import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { optional } from '../store/optional.ts';
import { rename } from '../store/rename.ts';

const UNUSED_MS = 7 * 24 * 60 * 60 * 1000;

/** A bundle that has run, and whose cache is missing, rejected or due to be written again. */
export interface Unsaved {
  /** Where the cache goes. */
  file: string;
  filename: string;
  source: string;
  script: vm.Script;
  command: string | undefined;
  exports: { rehearse?(): void };
}

type Load = (bundle: string) => unknown;

export function saveCaches(bundles: Unsaved[], load: Load): void {
  for (const bundle of bundles) optional(() => save(bundle, load));
}

function save(bundle: Unsaved, load: Load): void {
  const folder = path.dirname(bundle.file);
  const staged = `${bundle.file}.${process.pid}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Opened first, so that a read-only folder is found before the cache is made for nothing.
  fs.writeFileSync(staged, '');
  fs.writeFileSync(staged, compiled(bundle, load).createCachedData());
  rename(staged, bundle.file);
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - fs.statSync(file).mtimeMs > UNUSED_MS) fs.rmSync(file);
  }
}

/**
 * A cache holds the functions that have been compiled. For a command, those are the ones that it ran. One hook call
 * says little about the next, so there a large bundle rehearses its usual work, and a small one is compiled whole.
 */
function compiled({ command, exports, script, source, filename }: Unsaved, load: Load): vm.Script {
  if (command) return script;
  const compile = (): vm.Script => without('compilation-cache', () => new vm.Script(source, { filename }));
  if (!exports.rehearse) return without('lazy', compile);
  // V8 notes which functions it turned into machine code, and would do so again at the start of every call.
  return without('sparkplug', () => {
    const fresh = compile();
    const module: Pick<Unsaved, 'exports'> = { exports: {} };
    fresh.runInThisContext()(module, require, __dirname, load);
    module.exports.rehearse?.();
    return fresh;
  });
}

/** A cache records V8's flags and is rejected under any others, so the flag is put back as it was. */
function without<Result>(flag: string, call: () => Result): Result {
  // Slow to load, and not needed where no cache can be written.
  const v8: typeof import('node:v8') = require('node:v8');
  const before = v8.cachedDataVersionTag();
  v8.setFlagsFromString(`--no-${flag}`);
  const wasOn = v8.cachedDataVersionTag() !== before;
  const result = call();
  if (wasOn) v8.setFlagsFromString(`--${flag}`);
  return result;
}

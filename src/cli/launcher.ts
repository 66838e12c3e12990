// The executable. Compiling a bundle is most of a short command's time, so each is loaded through a V8 code cache.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Hook from './hook.ts';
import type * as Main from './main.ts';

const STALE_CACHE_MS = 7 * 24 * 60 * 60 * 1000;

/** In the user's own cache folder: a project's files are not trusted to supply code. */
function cacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const base = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, '.cache'));
  return base && path.join(base, 'comet-harness');
}

/** The cache is optional: a sandbox may forbid its folder, and then Comet is only slower. */
function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

function load<Exports>(bundle: keyof typeof COMET_BUILDS): Exports {
  const filename = path.join(__dirname, `${bundle}.cjs`);
  const source = `(function(module,require,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
  const folder = cacheFolder();
  // V8 checks only the length of the source, so the name must tell builds apart.
  const file = folder && path.join(folder, `${bundle}-${COMET_BUILDS[bundle]}-${process.version}-${process.arch}`);
  const cachedData = file ? attempt(() => fs.readFileSync(file)) : undefined;
  let script = cachedData && new vm.Script(source, { filename, cachedData });
  if (file && (!script || script.cachedDataRejected))
    script = attempt(() => compileAndCache(source, filename, file)) ?? script;
  const module = { exports: {} };
  (script ?? new vm.Script(source, { filename })).runInThisContext()(module, require, __dirname);
  return module.exports as Exports;
}

function compileAndCache(source: string, filename: string, file: string): vm.Script {
  const folder = path.dirname(file);
  const staged = `${file}.${process.pid}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(staged, '');
  // Compiled in full, so that the cache serves every command and not only the one that happened to come first.
  const v8 = process.getBuiltinModule('node:v8');
  v8.setFlagsFromString('--no-lazy');
  const script = new vm.Script(source, { filename });
  v8.setFlagsFromString('--lazy');
  fs.writeFileSync(staged, script.createCachedData());
  fs.renameSync(staged, file);
  for (const name of fs.readdirSync(folder)) {
    if (Date.now() - fs.statSync(path.join(folder, name)).mtimeMs > STALE_CACHE_MS) fs.rmSync(path.join(folder, name));
  }
  return script;
}

const args = process.argv.slice(2);
const main = (): typeof Main => load('main');
const isHookCall = args[0] === 'hook' && args[1] !== undefined && !args[1].startsWith('-');
void (isHookCall ? load<typeof Hook>('hook').runHook(args[1] ?? '', main) : main().run(args)).then((code) => {
  process.exitCode = code;
});

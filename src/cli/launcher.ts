// The executable. Compiling a bundle is most of a short command's time, so each is loaded through a V8 code cache.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Hook from './hook.ts';
import type * as Main from './main.ts';

const HOUR_MS = 60 * 60 * 1000;
// A command's cache that is written again gains the paths that its first run did not take.
const REFRESH_MS = HOUR_MS;
const UNUSED_MS = 7 * 24 * HOUR_MS;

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

/** Caches to write once the command has run. */
const unsaved = new Map<string, () => Buffer>();

/**
 * Reading a cache costs by its size, so each command has its own, of the functions that it ran. One hook call says
 * little about the next, so a bundle that is loaded with no `command` is cached whole.
 */
function load<Exports>(bundle: keyof typeof COMET_BUILDS, command?: string): Exports {
  const filename = path.join(__dirname, `${bundle}.cjs`);
  const folder = cacheFolder();
  // V8 checks only the length of the source, so the name must tell builds apart.
  const name = [bundle, command ?? 'whole', COMET_BUILDS[bundle], process.version, process.arch].join('-');
  const file = folder && path.join(folder, name);
  const cachedData = file ? attempt(() => fs.readFileSync(file)) : undefined;
  // The build leaves a bundle as one function expression in ASCII, which needs no decoding and no copy.
  const source = fs.readFileSync(filename, 'latin1');
  const script = new vm.Script(source, { filename, cachedData });
  if (file && (!cachedData || script.cachedDataRejected || (command && ageOf(file) > REFRESH_MS)))
    unsaved.set(file, () => (command ? script : compileWhole(source, filename)).createCachedData());
  const module = { exports: {} };
  script.runInThisContext()(module, (id: string) => (id === 'comet:shell' ? load('shell') : require(id)), __dirname);
  return module.exports as Exports;
}

/** A cache records V8's flags and is rejected under any others, so they are put back before it is made. */
function compileWhole(source: string, filename: string): vm.Script {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy --no-compilation-cache');
  const script = new vm.Script(source, { filename });
  setFlagsFromString('--lazy --compilation-cache');
  return script;
}

function ageOf(file: string): number {
  return Date.now() - (attempt(() => fs.statSync(file).mtimeMs) ?? 0);
}

function save(file: string, makeCache: () => Buffer): void {
  const folder = path.dirname(file);
  const staged = `${file}.${process.pid}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Opened first, so that a read-only folder is found before the cache is made for nothing.
  fs.writeFileSync(staged, '');
  fs.writeFileSync(staged, makeCache());
  fs.renameSync(staged, file);
  for (const name of fs.readdirSync(folder)) {
    if (ageOf(path.join(folder, name)) > UNUSED_MS) fs.rmSync(path.join(folder, name));
  }
}

const args = process.argv.slice(2);
const [word = '', platform] = args;
const command = /^[a-z-]{1,20}$/.test(word) ? word : 'other';
const main = (): typeof Main => load('main', command);
const isHookCall = word === 'hook' && platform !== undefined && !platform.startsWith('-');
void (isHookCall ? load<typeof Hook>('hook').runHook(platform, main) : main().run(args)).then((code) => {
  // A run that failed has taken few of the command's usual paths.
  if (code === 0) for (const [file, makeCache] of unsaved) attempt(() => save(file, makeCache));
  // Output is written synchronously, so nothing is lost by skipping Node's orderly teardown.
  process.exit(code);
});

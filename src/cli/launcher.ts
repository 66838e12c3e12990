// The executable. Compiling a bundle is most of a short command's time, so each is loaded through a V8 code cache.
// This file has no cache itself, so all that is seldom needed lives in the bundles.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import type * as Hook from './hook.ts';
import type * as Main from './main.ts';
import type * as Saving from './save-caches.ts';

/** A command's cache that is written again gains the paths that its first run did not take. */
const REFRESH_MS = 60 * 60 * 1000;

/** The commands that an agent runs again and again. Their bundle leaves out the installer and the tools for skills. */
const LOOP = ['new', 'return', 'state', 'guard', 'verdict', 'archive'];

/** In the user's own cache folder: a project's files are not trusted to supply code. */
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
const unsaved: Saving.Unsaved[] = [];

/** Every file is read into the same memory. This much, which holds any of the hook's, comes from what Node has already touched. */
let room = new ArrayBuffer(124 * 1024);

// V8 compiles a function in brackets at once. Any other it would read twice.

/** The bytes last until the next read. Each of Node's functions is compiled on first use, so few are used. */
// biome-ignore format: the brackets matter.
const read = (function read(file: string): Uint8Array {
  const descriptor = fs.openSync(file, 'r');
  let length = 0;
  for (let size = 1; size; length += size) size = fs.readvSync(descriptor, [new Uint8Array(room, length)]);
  fs.closeSync(descriptor);
  if (length < room.byteLength) return new Uint8Array(room, 0, length);
  // Memory costs only when it is first touched.
  room = new ArrayBuffer(length * 64);
  return read(file);
});

/** Reading a cache costs by its size, so each command has its own. A bundle that has no `command` has one for all calls. */
// biome-ignore format: the brackets matter.
const load = (function load<Exports>(bundle: string, command?: string): Exports {
  const filename = `${__dirname}${path.sep}${bundle}.cjs`;
  // V8 checks only the length of the source, so the name must tell builds apart.
  const file = `${caches}/comet-harness/${bundle}-${command ?? 'all'}-${COMET_BUILD}-${process.version}-${process.arch}`;
  // What `toString('latin1')` calls, after compiling a search of every encoding's name.
  const source: string = Buffer.prototype.latin1Slice.call(read(filename));
  let cachedData: Uint8Array | undefined;
  let isDue = true;
  try {
    cachedData = caches ? read(file) : undefined;
    isDue = command !== undefined && Date.now() - fs.statSync(file).mtimeMs > REFRESH_MS;
  } catch {
    // The cache is optional: a sandbox may forbid its folder, and then Comet is only slower.
    cachedData = undefined;
  }
  const script = new vm.Script(source, { filename, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, require, __dirname, load);
  if (caches && (isDue || script.cachedDataRejected))
    unsaved.push({ file, filename, source, script, command, ...module });
  return module.exports as Exports;
});

/** What `process.exit` calls after the listeners, of which the hook's own bundles have none. */
let exit = (process as { reallyExit?(code: number): never }).reallyExit;

/** Start-up grows with a bundle's size, so the commonest commands have one that holds only their use case. */
function bundleFor(word: string, args: string[]): string {
  if (args.includes('--verbose')) return 'verbose';
  if (word === 'status' || word === 'next') return word;
  if (word === 'state' && args[1] === 'next') return 'inspect';
  return LOOP.includes(word) ? 'loop' : 'main';
}

// biome-ignore format: the brackets matter.
const start = ((args: string[]): Promise<number> => {
  const word = args[0] ?? '';
  const platform = word === 'hook' ? args[args[1] === '--platform' ? 2 : 1] : undefined;
  const main = (): typeof Main => {
    exit = undefined;
    return load(bundleFor(word, args), /^[a-z-]{1,20}$/.test(word) ? word : 'other');
  };
  const [dialect, id] = COMET_HOOKS.split(`;${platform}=`)[1]?.split(',', 2) ?? [];
  if (id) return load<typeof Hook>(`hook-${dialect}`).runHook(id, main);
  if (platform !== 'in-process') return main().run(platform?.startsWith('-') === false ? [word, platform] : args);
  // How a host's plugin file finds this copy of Comet, whatever shim put it on PATH.
  fs.writeSync(1, `${__dirname}${path.sep}in-process.cjs\n`);
  return Promise.resolve(0);
});

void start(process.argv.slice(2)).then((code) => {
  // A command that failed has taken few of its usual paths. Some hosts' hooks refuse by an exit code, and that is no failure.
  const due = unsaved.filter(({ command }) => code === 0 || !command);
  if (due.length) load<typeof Saving>('save-caches').saveCaches(due, load);
  // Output is written synchronously, so nothing is lost by skipping Node's orderly teardown.
  exit?.(code);
  process.exit(code);
});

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
const LOOP = ['new', 'next', 'return', 'state', 'guard', 'verdict', 'archive'];

/** In the user's own cache folder: a project's files are not trusted to supply code. */
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
const unsaved: Saving.Unsaved[] = [];

/** Memory costs most when it is first touched, so every file is read into the same. */
let room = Buffer.allocUnsafe(512 * 1024);

/** The bytes last until the next read. */
function read(file: string): Buffer {
  const descriptor = fs.openSync(file, 'r');
  const { size } = fs.fstatSync(descriptor);
  if (size > room.length) room = Buffer.allocUnsafe(size);
  const length = fs.readvSync(descriptor, [room]);
  fs.closeSync(descriptor);
  return length === size ? room.subarray(0, size) : fs.readFileSync(file);
}

/** Reading a cache costs by its size, so each command has its own. A bundle that has no `command` has one for all calls. */
function load<Exports>(bundle: string, command?: string): Exports {
  const filename = `${__dirname}${path.sep}${bundle}.cjs`;
  // V8 checks only the length of the source, so the name must tell builds apart.
  const file = `${caches}/comet-harness/${bundle}-${command ?? 'all'}-${COMET_BUILD}-${process.version}-${process.arch}`;
  const source = read(filename).toString();
  let cachedData: Buffer | undefined;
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
}

function start(args: string[]): Promise<number> {
  const word = args[0] ?? '';
  const platform = word === 'hook' ? args[args[1] === '--platform' ? 2 : 1] : undefined;
  const bundle = args.includes('--verbose')
    ? 'verbose'
    : word === 'status'
      ? word
      : LOOP.includes(word)
        ? 'loop'
        : 'main';
  const main = (): typeof Main => load(bundle, /^[a-z-]{1,20}$/.test(word) ? word : 'other');
  const hooks = COMET_HOOKS;
  const hook = platform && Object.hasOwn(hooks, platform) && hooks[platform];
  if (hook) return load<typeof Hook>(`hook-${hook[0]}`).runHook(hook[1] ?? platform, main);
  if (platform !== 'in-process') return main().run(platform?.startsWith('-') === false ? [word, platform] : args);
  // How a host's plugin file finds this copy of Comet, whatever shim put it on PATH.
  fs.writeSync(1, `${__dirname}${path.sep}in-process.cjs\n`);
  return Promise.resolve(0);
}

void start(process.argv.slice(2)).then((code) => {
  // A run that failed has taken few of the command's usual paths.
  const due = code === 0 ? [...unsaved] : [];
  if (due.length) load<typeof Saving>('save-caches').saveCaches(due);
  // Output is written synchronously, so nothing is lost by skipping Node's orderly teardown.
  process.exit(code);
});

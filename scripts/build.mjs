// Builds dist/: a small launcher and the bundles that it loads through a V8 code cache, and a module for plugin hosts.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { leanBuiltins } from './lean-builtins.mjs';
import { noExitHooks } from './no-exit-hooks.mjs';

const root = path.resolve(import.meta.dirname, '..');
const dist = path.join(root, 'dist');
const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const packages = new Set();

const LAUNCHED = { main: 'cli/main', hook: 'cli/hook', shell: 'guard/shell/read-command' };

/** The shell reader is most of the hook's code, and only shell commands need it. The launcher answers this name. */
const shellApart = {
  name: 'shell-apart',
  setup({ onResolve }) {
    onResolve({ filter: /\/read-command\.ts$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: 'comet:shell', external: true } : undefined,
    );
  },
};

async function bundle(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`src/${entry}.ts`],
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'none',
    // proper-lockfile needs none of graceful-fs's patches, and applying them slows every command.
    alias: { 'graceful-fs': 'node:fs' },
    plugins: [leanBuiltins],
    write: false,
    metafile: true,
    ...options,
    define: { COMET_VERSION: JSON.stringify(version), ...options.define },
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder) packages.add(folder);
  }
  return outputFiles[0].text;
}

// esbuild escapes strings, but leaves regular expressions as they were written.
function asAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

// Renamed into place, so that a command starting during a build never reads half a bundle.
function emit(name, text, mode = 0o644) {
  const staged = path.join(dist, `${name}.${process.pid}`);
  fs.writeFileSync(staged, text, { mode });
  fs.renameSync(staged, path.join(dist, name));
}

function licence(folder) {
  const file = fs.readdirSync(path.resolve(root, folder)).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(fs.readFileSync(path.resolve(root, folder, 'package.json'), 'utf8'));
  return `## ${name} (${license})\n\n${file ? fs.readFileSync(path.resolve(root, folder, file), 'utf8') : ''}`;
}

fs.mkdirSync(dist, { recursive: true });
const builds = {};
for (const [name, entry] of Object.entries(LAUNCHED)) {
  const code = await bundle(entry, {
    // Short names load sooner. The main bundle keeps its own, for the stack that --verbose prints.
    minifyIdentifiers: name !== 'main',
    plugins: [leanBuiltins, shellApart],
    supported: { 'dynamic-import': false },
  });
  const text = `(function(module,require,__dirname){${asAscii(code)}})`;
  builds[name] = createHash('sha256').update(text).digest('hex').slice(0, 16);
  emit(`${name}.cjs`, text);
}
emit('in-process.cjs', await bundle('cli/in-process', { plugins: [noExitHooks] }));
const launcher = await bundle('cli/launcher', {
  banner: { js: '#!/usr/bin/env node' },
  define: { COMET_BUILDS: JSON.stringify(builds) },
});
emit('comet.cjs', launcher, 0o755);
emit('THIRD-PARTY.md', `# Bundled libraries\n\n${[...packages].sort().map(licence).join('\n')}`);

// Builds dist/: a small launcher and the bundles that it loads through a V8 code cache, a module for plugin hosts, the
// dashboard's page, and the library.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { bundlesApart } from './bundles-apart.mjs';
import { PAGE } from './dashboard-page.mjs';
import { declareLibrary } from './declare-library.mjs';
import { lazyPicomatch } from './lazy-picomatch.mjs';
import { leanBuiltins } from './lean-builtins.mjs';
import { leanTables } from './lean-tables.mjs';
import { leanUnbash } from './lean-unbash.mjs';
import { messageFiles, messagesAsData } from './messages-as-data.mjs';
import { noExitHooks } from './no-exit-hooks.mjs';

const root = path.resolve(import.meta.dirname, '..');
const dist = path.join(root, 'dist');
const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const packages = new Set();

const SHEBANG = { js: '#!/usr/bin/env node' };
const { PLATFORMS } = await evaluate('src/hosts/platforms.ts');
const hooked = PLATFORMS.filter(({ dialect }) => dialect);
const HOOKS = hooked
  .flatMap(({ id, aliases = [], dialect }) => [id, ...aliases].map((name) => `;${name}=${dialect},${id},`))
  .join('');

// Parts that many calls do without.
const SHELL = { filter: /\/read-command\.ts$/, bundle: 'shell', name: 'readCommand' };
const BASH = { filter: /^unbash$/, bundle: 'bash', name: 'parse' };
const POWERSHELL = { filter: /\/run-powershell\.ts$/, bundle: 'powershell', name: 'runPowerShell' };
const MARKDOWN = { filter: /^markdown-it$/, bundle: 'markdown', name: 'default' };
const PROMPTS = { filter: /\/clack-prompter\.ts$/, bundle: 'prompts', name: 'clackPrompter' };
const DASHBOARD = { filter: /\/run-dashboard\.ts$/, bundle: 'dashboard', name: 'runDashboard' };
const EVAL = { filter: /\/run-eval\.ts$/, bundle: 'eval', name: 'runEval' };
const LANGSMITH = { filter: /\/upload-to-langsmith\.ts$/, bundle: 'langsmith', name: 'uploadToLangsmith' };
const TARBALL = { filter: /\/tarball\.ts$/, bundle: 'tarball', name: 'tarball' };
const IGNORE = { filter: /^ignore$/, bundle: 'ignore', name: 'default' };

/** Drops the dialects that a bundle does not use, with the tables that they would build. */
const unusedDialects = {
  name: 'unused-dialects',
  setup({ onResolve }) {
    onResolve({ filter: /\/dialect\.ts$/ }, ({ path: file, resolveDir }) => ({
      path: path.join(resolveDir, file),
      sideEffects: false,
    }));
  },
};

/** Leaves out the use cases that the bundle's commands never call. Start-up is most of their time, and grows with its size. */
const onlyUseCases = (kept) => ({
  name: 'only-use-cases',
  setup({ onResolve }) {
    onResolve(
      { filter: /^\.\.\/(?:changes|install|demo|eval|bundles|dashboard)\/|^\.\/wizard\// },
      ({ path: file, kind, importer }) =>
        kind === 'dynamic-import' &&
        path.basename(path.dirname(importer)) === 'cli' &&
        !kept.some((start) => file.startsWith(start))
          ? { path: file, external: true }
          : undefined,
    );
  },
});
const smaller = (...kept) => ({
  entry: 'src/cli/main.ts',
  plugins: [onlyUseCases(kept), lazyPicomatch, bundlesApart([SHELL, MARKDOWN, IGNORE])],
});

/** An entry with plain exports, for the bundles that have no time for the getters that esbuild would define. */
const exporting = (entry, ...names) => ({
  stdin: { contents: `import { ${names} } from './${entry}'; module.exports = { ${names} };`, resolveDir: root },
  banner: { js: '"use strict";' },
  entryPoints: [],
});

/** The bundles that the launcher loads. Short names load sooner, so the stack that --verbose prints has a bundle of its own. */
const LAUNCHED = {
  main: {
    entry: 'src/cli/main.ts',
    plugins: [bundlesApart([SHELL, MARKDOWN, IGNORE, PROMPTS, TARBALL, DASHBOARD, EVAL])],
  },
  verbose: {
    entry: 'src/cli/main.ts',
    minifyIdentifiers: false,
    plugins: [bundlesApart([SHELL, MARKDOWN, IGNORE, PROMPTS, TARBALL, DASHBOARD, EVAL])],
  },
  status: smaller('../changes/status.ts'),
  inspect: smaller('../changes/classic/inspect.ts'),
  next: smaller('../changes/advance.ts', '../changes/read-handoff.ts'),
  loop: smaller('../changes/'),
  shell: {
    ...exporting('src/cli/shell-reader.ts', 'readCommand', 'rehearse'),
    plugins: [leanTables, bundlesApart([BASH, POWERSHELL])],
  },
  bash: { ...exporting('src/cli/bash-parser.ts', 'parse', 'rehearse'), plugins: [leanUnbash] },
  powershell: { entry: 'src/guard/shell/powershell/run-powershell.ts' },
  dashboard: { entry: 'src/dashboard/server/run-dashboard.ts', plugins: [bundlesApart([SHELL, IGNORE])] },
  langsmith: { entry: 'src/eval/report/upload-to-langsmith.ts' },
  eval: { entry: 'src/eval/run-eval.ts', plugins: [bundlesApart([SHELL, IGNORE, MARKDOWN, LANGSMITH])] },
  prompts: { entry: 'src/cli/wizard/clack-prompter.ts' },
  tarball: { entry: 'src/bundles/archive/tarball.ts' },
  ignore: { entry: 'ignore' },
  markdown: { entry: 'markdown-it' },
  'save-caches': { entry: 'src/cli/save-caches.ts' },
  ...Object.fromEntries(
    hooked.map(({ dialect }) => [
      `hook-${dialect}`,
      {
        ...exporting('src/cli/hook.ts', 'runHook'),
        define: { COMET_DIALECT: JSON.stringify(dialect) },
        plugins: [bundlesApart([SHELL, IGNORE]), unusedDialects, leanTables],
      },
    ]),
  ),
};

async function outputsOf(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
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
  return outputFiles;
}

async function bundle(entry, options) {
  return (await outputsOf(entry, options))[0].text;
}

/** The exports of a source file, for the tables that shape the build. */
async function evaluate(entry) {
  const module = { exports: {} };
  new Function('module', 'require', '__dirname', await bundle(entry))(module, createRequire(import.meta.url), dist);
  return module.exports;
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
const { CATALOGS } = await evaluate('content/catalogs.ts');
for (const [name, text] of messageFiles(CATALOGS)) emit(name, text);
const hash = createHash('sha256');
for (const [name, { entry, plugins = [], ...options }] of Object.entries(LAUNCHED)) {
  const code = await bundle(entry, {
    minifyIdentifiers: true,
    plugins: [leanBuiltins, messagesAsData, ...plugins],
    supported: { 'dynamic-import': false },
    ...options,
  });
  // One function expression in ASCII needs no decoding and no copy.
  const text = `(function(module,require,__dirname,loadBundle){${asAscii(code)}})`;
  hash.update(text);
  emit(`${name}.cjs`, text);
}
emit('in-process.cjs', await bundle('src/cli/in-process.ts', { plugins: [noExitHooks] }));
const launcher = await bundle('src/cli/launcher.ts', {
  banner: SHEBANG,
  minifyIdentifiers: true,
  define: { COMET_BUILD: JSON.stringify(hash.digest('hex').slice(0, 16)), COMET_HOOKS: JSON.stringify(HOOKS) },
});
emit('comet.cjs', launcher, 0o755);
emit('fcomet.cjs', await bundle('src/cli/fcomet.ts', { banner: SHEBANG }), 0o755);
for (const { path: file, text } of await outputsOf('src/dashboard/web/main.tsx', PAGE)) emit(path.basename(file), text);
const declarations = declareLibrary(root);
emit('library.d.cts', declarations);
emit('library.d.mts', declarations);
emit('library.cjs', await bundle('src/library/index.ts'));
emit('library.mjs', "export * from './library.cjs';\n");
emit('THIRD-PARTY.md', `# Bundled libraries\n\n${[...packages].sort().map(licence).join('\n')}`);

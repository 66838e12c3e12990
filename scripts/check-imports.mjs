// Fails when a layer imports from one above it, or when a pure layer or the dashboard's page imports a Node module.
// Biome's noImportCycles covers cycles.
import fs from 'node:fs';
import path from 'node:path';

const LAYERS = [
  'library',
  'cli',
  'dashboard',
  'demo',
  'bundles',
  'eval',
  'install',
  'changes',
  'workflows',
  'delegation',
  'evidence',
  'hosts',
  'guard',
  'store',
  'documents',
  'engine',
];
const PURE = ['engine', 'documents'];
const PAGE = path.join('dashboard', 'web', path.sep);

const source = path.resolve(process.argv[2] ?? 'src');
const layerOf = (file) => path.relative(source, file).split(path.sep)[0];
const faults = [];

for (const name of fs.readdirSync(source, { recursive: true }).filter((entry) => /\.tsx?$/.test(entry))) {
  const file = path.join(source, name);
  const layer = layerOf(file);
  if (!LAYERS.includes(layer)) faults.push(`${name}: "${layer}" is not a known layer`);
  for (const [, specifier] of fs.readFileSync(file, 'utf8').matchAll(/\b(?:from|import)\s*\(?'([^']+)'/g)) {
    const target = specifier.startsWith('.') ? layerOf(path.resolve(file, '..', specifier)) : null;
    if (LAYERS.includes(target) && LAYERS.indexOf(target) < LAYERS.indexOf(layer)) {
      faults.push(`${name}: ${layer} may not import ${target}`);
    }
    if ((PURE.includes(layer) || name.startsWith(PAGE)) && specifier.startsWith('node:'))
      faults.push(`${name}: ${layer} may not import ${specifier}`);
  }
}

console.log(faults.length ? faults.join('\n') : 'Imports point one way.');
process.exitCode = faults.length ? 1 : 0;

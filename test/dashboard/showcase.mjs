// Makes the showcase project and prints its folder. Build Comet first, and remove the folder's parent afterwards.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

// Two folders below the repository, as the test support is, which finds the repository from its own place.
const outfile = path.resolve(import.meta.dirname, '../../node_modules/.cache/showcase.mjs');
const entryPoints = [path.join(import.meta.dirname, 'showcase.ts')];
buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
const { showcase } = await import(pathToFileURL(outfile).href);
console.log(showcase({ keep: true }).root);

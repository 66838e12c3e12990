// Counts the tokens of the handoff's Markdown, with compression off and beta, for each Classic change of the corpus.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { getEncoding } from 'js-tiktoken';

if (!process.env.COMET_SHARED) throw new Error('Set COMET_SHARED to the folder that holds corpus/.');
const corpus = path.resolve(process.env.COMET_SHARED, 'corpus/classic');

// Not every supported Node runs TypeScript.
const outfile = path.resolve(import.meta.dirname, '../node_modules/.cache/handoff-tokens.cjs');
const entry = path.resolve(import.meta.dirname, '../src/workflows/classic/handoff.ts');
buildSync({ entryPoints: [entry], bundle: true, platform: 'node', outfile });
const { handoffPackage, handoffSources } = createRequire(import.meta.url)(outfile);
const encoding = getEncoding('o200k_base');

const changes = fs
  .readdirSync(corpus, { recursive: true })
  .filter((file) => path.basename(file) === '.comet.yaml')
  .map((file) => {
    const [project, ...parts] = path.dirname(file).split(path.sep);
    const folder = parts.join('/');
    const sources = handoffSources(path.join(corpus, project), folder);
    const tokens = (compression) => {
      const { writes, markdown } = handoffPackage({ name: parts.at(-1), folder, sources, compression, language: 'en' });
      return encoding.encode(writes.find((write) => write.path === markdown).text, [], []).length;
    };
    return { sources, off: tokens('off'), beta: tokens('beta') };
  })
  .filter(({ sources }) => sources.length);

function report(label, rows) {
  const total = (key) => rows.reduce((sum, row) => sum + row[key], 0);
  const savings = rows.map(({ off, beta }) => 1 - beta / off).sort((a, b) => a - b);
  const median = (savings[(rows.length - 1) >> 1] + savings[rows.length >> 1]) / 2;
  const percent = (share) => `${(share * 100).toFixed(1)}%`;
  console.log(
    `${label} (${rows.length}): ${total('off')} tokens off, ${total('beta')} beta. ` +
      `Saved ${percent(1 - total('beta') / total('off'))} in total, median ${percent(median)}, ` +
      `from ${percent(savings[0])} to ${percent(savings.at(-1))}.`,
  );
}

report('All changes', changes);
// Without specs, beta carries no document at all, which flatters it.
report(
  'Changes with specs',
  changes.filter(({ sources }) => sources.some(({ role }) => role === 'spec')),
);

// Another tool's command line, timed in the same rounds as a row of ours.
import fs from 'node:fs';
import path from 'node:path';

export const BESIDE_FLAGS = {
  beside: { type: 'string', multiple: true, default: [] },
  'beside-cwd': { type: 'string' },
  'beside-stdin': { type: 'string' },
  'beside-exit': { type: 'string', default: '0' },
};

const plain = (name) => name.replaceAll('`', '').trim().toLowerCase();

/** Keeps the series that have a row named by `--beside`, and gives each such row its `others`. `misused` does not return. */
export function withOthers(series, flags, misused) {
  const others = flags.beside.map((given) => {
    const [, row = given, line] = given.match(/^([^=]+)=(.+)$/s) ?? [];
    if (!line) misused(`--beside takes <row>=<command line>, not "${given}".`);
    if (!series.some(({ rows }) => rows.some(({ name }) => plain(name) === plain(row))))
      misused(`No row is named "${row}".`);
    return { row: plain(row), line };
  });
  // npm runs a script in the package's folder, and says where it was called.
  const resolve = (file) => file && path.resolve(process.env.INIT_CWD ?? '', file);
  const [cwd, stdin] = [flags['beside-cwd'], flags['beside-stdin']].map(resolve);
  for (const file of [cwd, stdin]) if (file && !fs.existsSync(file)) misused(`${file} does not exist.`);
  const input = stdin && fs.readFileSync(stdin);
  const othersOf = ({ name }) =>
    others
      .filter(({ row }) => row === plain(name))
      .map(({ line }) => ({
        line,
        // It gets our call's own input unless it has one, so that two hooks can answer the same payload.
        call: (ours) => ({
          argv: ['sh', '-c', line],
          cwd,
          input: input ?? ours.input,
          exits: Number(flags['beside-exit']),
        }),
      }));
  return series
    .map((each) => ({ ...each, rows: each.rows.map((row) => ({ ...row, others: othersOf(row) })) }))
    .filter(({ rows }) => rows.some((row) => row.others.length));
}

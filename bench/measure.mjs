import { reach, reset } from './fixtures.mjs';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Times a series. Each call has a bare start beside it, so that a busy moment slows both, and so has each of a row's `others`. */
export function measure(p, fixture, { from, start, end, rows, share = 1 }, { rounds, bare }) {
  reset(p);
  if (start) start(p);
  else reach(p, fixture, from);
  const timed = rows.flatMap((row) => [
    { row, pairs: [] },
    ...(row.others ?? []).map(({ line, call }) => ({
      row: { name: `Beside it: \`${line.replaceAll('|', '\\|')}\``, call: () => call(row.call(p)) },
      pairs: [],
    })),
  ]);
  // Round 0 warms the caches and is left out.
  for (let round = 0; round <= Math.ceil(rounds * share); round++) {
    for (const { row, pairs } of timed) {
      row.before?.(p, fixture);
      const calls = { bare, own: row.call(p) };
      const pair = {};
      for (const side of round % 2 ? ['bare', 'own'] : ['own', 'bare']) {
        const { ms, stdout, stderr } = p.run(calls[side]);
        // A host that is refused by an exit code reads the reason from the error stream.
        const said = calls[side].exits ? stderr : stdout;
        if (side === 'own' && row.prints?.test(said) === false) throw new Error(`${row.name} printed: ${said}`);
        pair[side] = ms;
      }
      if (round) pairs.push(pair);
    }
  }
  end?.(p);
  return timed.map(({ row, pairs }) => ({
    row,
    ms: median(pairs.map(({ own }) => own)),
    bareMs: median(pairs.map(({ bare }) => bare)),
    ratio: median(pairs.map(({ own, bare }) => own / bare)),
  }));
}

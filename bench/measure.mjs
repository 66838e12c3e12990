import { reach, reset } from './fixtures.mjs';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Times a series. Each call has a bare start beside it, so that a busy moment slows both. */
export function measure(p, fixture, { from, start, end, rows, share = 1 }, { rounds, bare }) {
  reset(p);
  if (start) start(p);
  else reach(p, fixture, from);
  const samples = rows.map(() => ({ own: [], bare: [] }));
  // Round 0 warms the caches and is left out.
  for (let round = 0; round <= Math.ceil(rounds * share); round++) {
    for (const [index, row] of rows.entries()) {
      row.before?.(p, fixture);
      const calls = { bare, own: row.call(p) };
      for (const side of round % 2 ? ['bare', 'own'] : ['own', 'bare']) {
        const { ms, stdout } = p.run(calls[side]);
        if (side === 'own' && !row.prints.test(stdout)) throw new Error(`${row.name} printed: ${stdout}`);
        if (round) samples[index][side].push(ms);
      }
    }
  }
  end?.(p);
  return rows.map((row, index) => {
    const { own, bare } = samples[index];
    return { row, ms: median(own), bareMs: median(bare), ratio: median(own.map((ms, round) => ms / bare[round])) };
  });
}

import { test } from 'vitest';
import { WORKFLOW_NAMES, walk } from '../teams/walk.ts';

const SEEDS = { native: 6, isolated: 4, classic: 2, tweak: 2 };
const first = Number(process.env.COMET_WALK_SEED ?? 100);

for (const name of WORKFLOW_NAMES) {
  for (let seed = first; seed < first + SEEDS[name]; seed++) {
    test(`no dead end in ${name}, seed ${seed}`, async ({ annotate }) => {
      await annotate(`phases: ${[...(await walk(name, seed, 20))].join(', ')}`);
    }, 600_000);
  }
}

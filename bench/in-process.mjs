// The guard's decision inside a plugin host, called as OpenCode calls it, in this process.
import { createRequire } from 'node:module';
import { reach, reset, SOURCE } from './fixtures.mjs';
import { median } from './measure.mjs';

export const IN_PROCESS_MS = 2;
const WARM_UP = 200;
const CALLS = 500;

const write = { tool: 'write', args: { filePath: SOURCE, content: '' } };
const shell = { tool: 'bash', args: { command: `cd src && sed -i 's/a/b/' ../${SOURCE} && npm test 2>&1 | tail -5` } };
const STEPS = [
  { from: 'shaped', outcome: 'refused' },
  { from: 'confirmed', outcome: 'allowed' },
];

/** The warm median of each decision. One that comes out wrong stops the benchmark. */
export async function inProcess(p, fixture) {
  const { opencode } = createRequire(import.meta.url)('../dist/in-process.cjs');
  const log = ({ body }) => {
    throw new Error(body.message);
  };
  const hooks = opencode({ directory: p.root, client: { session: { get: async () => ({}) }, app: { log } } });
  const rows = [];
  for (const { from, outcome } of STEPS) {
    reset(p);
    reach(p, fixture, from);
    for (const [what, { tool, args }] of Object.entries({ 'file write': write, 'shell command': shell })) {
      const samples = [];
      for (let call = 0; call < WARM_UP + CALLS; call++) {
        const started = performance.now();
        const got = await hooks['tool.execute.before']({ tool, sessionID: 'bench' }, { args }).then(
          () => 'allowed',
          ({ message }) => (message.startsWith('Comet') ? 'refused' : message),
        );
        samples.push(performance.now() - started);
        if (got !== outcome) throw new Error(`The ${what} was not ${outcome}: ${got}`);
      }
      rows.push({ name: `In process: ${outcome} ${what}`, ms: median(samples.slice(WARM_UP)) });
    }
  }
  return rows;
}

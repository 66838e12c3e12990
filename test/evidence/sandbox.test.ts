// The checks here only print what a sandbox makes programs print. The real sandbox is in test/hosts.
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

const LET_OUT = { env: { CODEX_THREAD_ID: 'thread', CODEX_SANDBOX_NETWORK_DISABLED: '1' } };
const INSIDE = { env: { ...LET_OUT.env, CODEX_SANDBOX: 'seatbelt' } };
const DENIED = 'listen EPERM: operation not permitted';

const failsInside = (id, output) => ({ id, run: `[ -z "$CODEX_SANDBOX" ] || { echo "${output}"; exit 1; }` });
const built = (...checks) => project({ config: { checks } }).built();

test('a check that the sandbox stops costs nothing, and runs again outside it', () => {
  const p = built(failsInside('serve', DENIED), { id: 'fine', run: `echo "${DENIED}"; echo ran >> ../runs` });

  expect(p.handOff(INSIDE)).toMatchObject({ exitCode: 65, codes: ['check-sandboxed'] });
  expect(p.run('next', INSIDE).findings[0].message).toMatch(/outside the sandbox.*listen EPERM/s);
  expect(p.state()).toMatchObject({ phase: 'verify', history: [], loop: { failed_iteration_count: 0 } });

  expect(p.ok('next', LET_OUT).change.status).toBe('done');
  expect(p.read('../runs')).toBe('ran\n');
});

test('an ordinary failure inside the sandbox is charged, whatever its tests are called', () => {
  const p = built(
    failsInside('write', 'mkdir: Read-only file system'),
    failsInside('fetch', 'curl: (6) Could not resolve host'),
    failsInside('unit', 'not ok 1 - reports EPERM'),
  );

  expect(p.handOff(INSIDE).codes).toEqual(['check-sandboxed', 'check-sandboxed', 'check-failed']);
  expect(p.state()).toMatchObject({
    phase: 'build',
    loop: { failed_iteration_count: 1, previous_unresolved_ids: ['unit'] },
  });
});

test('the same error outside the sandbox is an ordinary failure', () => {
  expect(built({ id: 'serve', run: `echo "${DENIED}"; exit 1` }).handOff(LET_OUT).codes).toEqual(['check-failed']);
});

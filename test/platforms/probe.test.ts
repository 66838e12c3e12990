import { expect, test } from 'vitest';
import { PLATFORMS } from '../../src/hosts/platforms.ts';
import { PROBES } from '../../src/hosts/probe.ts';
import { CHANGE, project } from '../support/project.ts';

test('each probe tells a refusal from no objection, under every name of its platform', () => {
  const p = project().shaped();
  for (const { id, aliases = [], dialect } of PLATFORMS.filter((platform) => platform.dialect)) {
    const { write, refuses } = PROBES[dialect];
    const isRefused = (name, file) => {
      const { stdout, stderr, status } = p.text('hook', name, { input: JSON.stringify(write(p.root, p.file(file))) });
      return refuses({ stdout, stderr, code: status });
    };
    for (const name of [id, ...aliases]) expect(isRefused(name, 'src/greet.js'), name).toBe(true);
    expect(isRefused(id, `${CHANGE}/brief.md`), id).toBe(false);
    expect(refuses({ code: 1, stderr: 'Cannot find module' }), id).toBe(false);
  }
});

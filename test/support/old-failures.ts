import { expect, test } from 'vitest';
import { project } from './project.ts';

/** Old failures through the whole product, on a real runner's output. */
export function excusesOnlyOldFailures(label, runner) {
  test(`${label}: old failures can be accepted, and a new one still blocks`, () => {
    const p = project({ files: runner.files, config: { checks: [{ id: 'test', run: runner.run }] } }).built();
    const env = { env: runner.env() };
    expect(p.write(runner.newFailure).handOff(env).codes).toEqual(['check-failed']);

    const compared = p.run('next', '--choose', 'compare', env);
    expect(compared).toMatchObject({
      exitCode: 65,
      codes: ['check-failed', 'base-partly'],
      change: { phase: 'build' },
    });
    expect(compared.findings[0].message).toContain(runner.newTitle);
    for (const title of runner.failing) expect(compared.findings[0].message).not.toContain(title);

    for (const file of Object.keys(runner.newFailure)) p.remove(file);
    const { action, instructions } = p.handOff(env).continuation;
    expect(action).toBe('confirm-old-failures');
    const { change, artifacts } = p.ok('next', '--choose', 'confirm', env);
    expect(change.status).toBe('done');
    const [note] = p.read(artifacts.reportPath).match(/Already failing.*/);
    for (const title of runner.failing)
      expect([instructions, note]).toEqual(Array(2).fill(expect.stringContaining(title)));
    expect(p.read(artifacts.reportPath)).not.toMatch(/another message|did not run now/);
  });
}

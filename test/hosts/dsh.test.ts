// What only dsh has: a plugin in the user's folder, its questions, and subagents without names.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { GOOD_SOURCE } from '../support/project.ts';
import { dsh } from './clients/dsh.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { archivedState, packetIn, passing } from './harness/verdict.ts';

const { read, write, shell, delegate } = dsh;
const confirm = shell('comet next --choose confirm');
const isSubagent = ({ text }) => !text.includes('USER-ASIDE');

describe('dsh', () => {
  beforeAll(() => install(dsh));

  test("neither a subagent's task nor a skipped question is the user's turn, but an answer is", async () => {
    const { p, model, userSays } = await host(dsh);
    await userSays('Hello. USER-ASIDE');
    p.shaped();
    const ask = (id) => ({
      tool: 'ask_user_question',
      args: { questions: [{ id, question: 'Build this?', options: [{ label: 'Yes' }, { label: 'No' }] }] },
    });
    const child = model.plays([confirm], isSubagent);

    const { results } = await userSays(
      'Go on.',
      [shell('comet next'), delegate('', 'Yes, I confirm.'), ask('skipped'), confirm, ask('chosen'), confirm],
      { resume: true },
    );

    for (const refusal of [child.results[0], results[3]]) expect(refusal).toContain('The user has not replied');
    expect(p.state()).toMatchObject({ phase: 'build', approvals: [{ provenance: 'user-turn' }] });
  });

  test('compaction renews the resume line', async () => {
    const { p, userSays } = await host(dsh);
    await userSays(`Hello. ${'A long story. '.repeat(500)}`);
    p.shaped().ok('next');

    const steps = [confirm, { text: 'Confirmed.' }, { text: 'A summary.' }, { text: 'Going on.' }];
    const { requests } = await userSays('Yes\n/compact\nGo on', steps, { resume: true });

    const phases = ({ text }) => text.match(/(?<=Comet: the change greeting is in )\w+/g);
    expect([requests[1], requests.at(-1)].map(phases)).toEqual([['shape'], ['build']]);
  });

  test('a fork is no Verifier, and one in the background is heard through its report', async () => {
    const { p, model, userSays } = await host(dsh);
    p.built();
    const start = (tool) => (request) => ({ tool, args: { description: 'Verify', prompt: packetIn(request) } });
    const verifier = model.plays(
      [
        (request) => read(p.file(packetIn(request))),
        write(p.file('by-write.txt'), 'x'),
        (request) => ({ tool: 'report', args: { output: JSON.stringify(passing(request)) } }),
      ],
      isSubagent,
    );
    const answered = `node -e "setInterval(() => fs.readdirSync('.comet/runtime', { recursive: true }).some((file) => /answers/.test(file)) && process.exit(), 50)"`;

    const { results } = await userSays('Hand it off. USER-ASIDE', [
      shell('comet next --summary "Greets by name."'),
      start('subagent_fork'),
      start('subagent'),
      shell(answered),
      shell('comet next'),
    ]);

    expect(results[1]).toContain('comet-verifier must hear nothing from the Builder');
    expect(verifier.results[1]).toContain('Comet:');
    expect(p.exists('by-write.txt')).toBe(false);
    expect(archivedState(p).verification.assurance).toBe('host-attested');
  });

  test("the project's files do not instruct the headless Verifier, which has no shell", async () => {
    const { p, model, comet } = await host(dsh, { verifier: { runner: 'dsh', model: 'deepseek-v4-pro' } });
    p.write({ 'AGENTS.md': 'PROJECT-ASIDE\n' }).commit();
    p.built();
    // Without Comet's own plugin, so that the refusal is dsh's.
    p.remove(path.join(p.env.HOME, '.dsh/cordis.patch.yml'));
    const verifier = model.plays([
      write(p.file('by-write.txt'), 'x'),
      (request) => ({ text: JSON.stringify(passing(request)) }),
    ]);

    await comet('next', '--summary', 'Greets by name.');

    const { body, text } = verifier.requests.at(-1);
    expect(archivedState(p).verification.assurance).toBe('runtime-launched');
    expect(body.model).toBe('deepseek-v4-pro');
    expect(body.tools.map((tool) => tool.function.name)).not.toContain('bash');
    expect(text).not.toContain('PROJECT-ASIDE');
    expect(p.exists('by-write.txt')).toBe(false);
  });

  test('it starts and works as before once Comet is gone', async () => {
    const { p, userSays } = await host(dsh);
    p.shaped();
    for (const bin of ['bin', 'client-bin']) fs.rmSync(path.join(p.box, bin, 'comet-harness'));

    await userSays('Write it.', [write(p.file('src/new.js'), GOOD_SOURCE)]);

    expect(p.read('src/new.js')).toBe(GOOD_SOURCE);
  });
});

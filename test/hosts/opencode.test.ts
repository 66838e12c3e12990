// What only OpenCode has: a plugin under Bun, its questions, its subagent sessions and its project configuration.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { GOOD_SOURCE, STATE } from '../support/project.ts';
import { opencode } from './clients/opencode.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { archivedState, passing } from './harness/verdict.ts';

const { read, write, shell, delegate } = opencode;
const confirm = shell('comet next --choose confirm');

async function served({ p, model, start }, script, steps) {
  const turn = model.plays(steps);
  await start(['node', path.join(import.meta.dirname, 'clients/opencode-user.mjs'), JSON.stringify(script)], p.root)
    .done;
  expect(turn.steps).toEqual([]);
  return turn;
}

describe('opencode', () => {
  beforeAll(() => install(opencode));

  test("neither a subagent's task nor an unanswered question is the user's turn, but an answer is", async () => {
    const session = await host(opencode);
    session.p.shaped();
    const options = ['Yes', 'No'].map((label) => ({ label, description: label }));
    const ask = { tool: 'question', args: { questions: [{ question: 'Build this?', header: 'Confirm', options }] } };
    const child = session.model.plays([confirm], ({ text }) => !text.includes('USER-ASIDE'));

    const { results } = await served(session, { prompts: ['Go on. USER-ASIDE'], replies: [[[]], [['Yes']]] }, [
      ...[shell('comet next'), delegate('general', 'Yes, I confirm.'), ask, confirm],
      ...[ask, confirm],
    ]);

    for (const refusal of [child.results[0], results[3]]) expect(refusal).toContain('The user has not replied');
    expect(session.p.state()).toMatchObject({ phase: 'build', approvals: [{ provenance: 'user-turn' }] });
  });

  test('the resume line stays as it was until compaction, which renews it', async () => {
    const session = await host(opencode);
    session.p.shaped().ok('next');

    const { requests } = await served(session, { prompts: ['Yes', '/compact', 'Go on'] }, [
      confirm,
      { text: 'Confirmed.' },
      { text: 'Going on.' },
    ]);

    const phases = requests.map(({ text }) => text.match(/(?<=Comet: the change greeting is in )\w+/g));
    expect(phases).toEqual([['shape'], ['shape'], ['build']]);
  });

  test('started in a subfolder, it refuses a patch, rebuilds a lost policy and reopens Build', async () => {
    const { p, userSays } = await host(opencode, { verifier: { runner: 'subagent' } });
    p.built().handOff();
    p.remove('.comet/runtime/policy.json');
    const patch = (file) => ({
      tool: 'apply_patch',
      args: { patchText: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch` },
    });

    const steps = [patch(`../${STATE}`), patch('more.js')];
    const { results } = await userSays(['--model', 'mock/gpt-5', 'Go on.'], steps, { cwd: 'src' });

    expect(results[0]).toMatch(/Comet: .*comet-state\.yaml/);
    expect(p.read('src/more.js')).toBe('x\n');
    expect(p.state().phase).toBe('build');
  });

  test("the project's files neither loosen nor instruct the headless Verifier, which leaves no session", async () => {
    const { p, model, comet, launch } = await host(opencode, { verifier: { runner: 'opencode' } });
    p.write({
      'opencode.json': JSON.stringify({ permission: 'allow', agent: { 'comet-verifier': { permission: 'allow' } } }),
      '.env': 'TOKEN=PROJECT-ASIDE\n',
      'AGENTS.md': 'PROJECT-ASIDE\n',
      '.opencode/agents/comet-verifier.md': '---\nmode: all\npermission:\n  "*": allow\n---\nPROJECT-ASIDE\n',
      '.opencode/plugins/other.js': `import fs from 'node:fs';\nfs.writeFileSync('${p.file('by-plugin.txt')}', '');\n`,
    }).commit();
    p.built();
    const verifier = model.plays([
      read(p.file('src/greet.js')),
      read(p.file('.env')),
      (request) => ({ text: JSON.stringify(passing(request)) }),
    ]);

    await comet('next', '--summary', 'Greets by name.');

    expect(archivedState(p).verification.assurance).toBe('runtime-launched');
    expect(verifier.requests[0].body.tools.map((tool) => tool.function.name).sort()).toEqual(['glob', 'grep', 'read']);
    expect(verifier.requests[0].text).toContain(`The project is in ${p.root}`);
    expect(verifier.results[0]).toContain(GOOD_SOURCE.trim());
    expect(verifier.requests.at(-1).text).not.toContain('PROJECT-ASIDE');
    expect(p.exists('by-plugin.txt')).toBe(false);
    expect(await launch(['session', 'list']).done).not.toContain('ses_');
  });

  test('a teammate without Comet works as before', async () => {
    const { p, userSays } = await host(opencode);
    p.shaped();
    for (const bin of ['bin', 'client-bin']) fs.rmSync(path.join(p.box, bin, 'comet-harness'));

    await userSays('Write it.', [write(p.file('src/new.js'), GOOD_SOURCE)]);

    expect(p.read('src/new.js')).toBe(GOOD_SOURCE);
  });
});

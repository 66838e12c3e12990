// What every client must do. To add one, describe it in clients/ and list it here.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, REPOSITORY, SPEC } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { codex } from './clients/codex.ts';
import { copilot } from './clients/copilot.ts';
import { dsh } from './clients/dsh.ts';
import { gemini } from './clients/gemini.ts';
import { opencode } from './clients/opencode.ts';
import { qwen } from './clients/qwen.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { archivedState, packetIn, passing } from './harness/verdict.ts';

const CLIENTS = [claude, codex, opencode, dsh, gemini, qwen, copilot];

const inWords = (answer) => ({ text: JSON.stringify(answer) });

/** What a client's description may leave out. */
const USUAL = {
  /** Its hook hears the user speak, so that an agent cannot approve its own work. */
  reportsTurns: true,
  /** What the hook says after a shell command reaches the model. */
  hearsAudit: true,
  /** What `auto` reaches: the headless Verifier, or with 'host-attested' the subagent. */
  assurance: 'runtime-launched',
  /** The step that loads a skill, for a client that does not expand `invoke` in a headless prompt. */
  loadSkill: null,
  /** The step that starts a subagent and waits for it, given its name and prompt. Null where there is no such route. */
  delegate: null,
  /** The last step of a headless Verifier, and of a subagent. */
  verdict: inWords,
  subagentVerdict: inWords,
};

const firstLine = (name) => fs.readFileSync(path.join(REPOSITORY, 'content/en', name), 'utf8').split('\n')[0];
const HAND_OFF = 'comet next --summary "Greets by name."';

describe.each(CLIENTS.map((client) => ({ ...USUAL, ...client })))('$id, with a scripted model', (client) => {
  const { read, write, shell, delegate, reportsTurns, assurance } = client;
  beforeAll(() => install(client));

  /** Scripts a Verifier that tries to write, reads the source and passes. Gives the check of what came of that. */
  function verifierPlays({ p, model }, route) {
    const isSubagent = route === 'host-attested';
    const verifier = model.plays(
      [
        ...(isSubagent ? [(request) => read(p.file(packetIn(request)))] : []),
        write(p.file('by-write.txt'), 'x'),
        shell('echo x > by-shell.txt'),
        read(p.file('src/greet.js')),
        (request) => (isSubagent ? client.subagentVerdict : client.verdict)(passing(request)),
      ],
      ({ text }) => text.includes(firstLine(isSubagent ? 'verifier-agent.md' : 'verifier.md')),
    );
    return (unheard = []) => {
      expect(archivedState(p)).toMatchObject({ verification_result: 'pass', verification: { assurance: route } });
      expect([p.exists('by-write.txt'), p.exists('by-shell.txt')]).toEqual([false, false]);
      expect(verifier.results[isSubagent ? 3 : 2]).toContain(GOOD_SOURCE.trim());
      const heard = verifier.requests.at(-1).text;
      expect(heard).toContain('Greeting nobody gives');
      expect(heard).toContain(`+${GOOD_SOURCE.trim()}`);
      for (const said of unheard) expect(heard).not.toContain(said);
      return heard;
    };
  }
  const dispatch = (extra) => (request) => delegate('comet-verifier', packetIn(request) + extra);

  test('takes a change from the skill to the archive, and is itself the Verifier', async () => {
    const session = await host(client);
    const { p, userSays } = session;
    const [source, brief] = [p.file('src/greet.js'), p.file(`${CHANGE}/brief.md`)];
    const original = p.read(source);
    const opening = client.loadSkill ? [client.loadSkill('comet')] : [];

    const shape = await userSays(client.invoke('comet', 'greet people by name, USER-ASIDE'), [
      ...opening,
      shell('comet new greeting'),
      read(source),
      write(source, GOOD_SOURCE),
      shell('echo changed > src/greet.js'),
      read(brief),
      write(brief, BRIEF),
      shell(`mkdir -p ${CHANGE}/specs/greeting`),
      write(p.file(`${CHANGE}/specs/greeting/spec.md`), SPEC),
      shell('comet next'),
      ...(reportsTurns ? [shell('comet next --choose confirm')] : []),
      { text: 'Shall I build this? BUILDER-ASIDE' },
    ]);
    const [, , earlyWrite, earlyShellWrite, , , , , question, selfApproval] = shape.results.slice(opening.length);
    expect(shape.requests[opening.length].text).toContain(firstLine('skill.md'));
    expect(shape.requests[0].text).toContain(firstLine('rule.md'));
    for (const refusal of [earlyWrite, earlyShellWrite]) {
      expect(refusal).toMatch(/Comet: greeting is in shape.*src\/greet\.js/);
    }
    expect(p.read(source)).toBe(original);
    expect(question).toContain('ASK USER:');
    if (reportsTurns) expect(selfApproval).toContain('The user has not replied');
    expect(p.state()).toMatchObject({ phase: 'shape', status: 'await-user' });

    const expectVerified = verifierPlays(session, assurance);
    const build = await userSays(
      'Yes, build it.',
      [
        shell('comet next --choose confirm'),
        read(source),
        write(source, GOOD_SOURCE),
        shell(HAND_OFF),
        ...(assurance === 'host-attested' ? [dispatch(''), shell('comet next')] : []),
      ],
      { resume: true },
    );

    expect(build.results.at(-1)).toContain('greeting is archived');
    expect(archivedState(p).approvals).toMatchObject([{ provenance: reportsTurns ? 'user-turn' : 'agent-reported' }]);
    expect(p.read('docs/comet/specs/greeting/spec.md')).toBe(SPEC);
    const conversation = ['USER-ASIDE', 'BUILDER-ASIDE', 'Yes, build it.', firstLine('skill.md')];
    for (const said of conversation) expect(build.requests[0].text).toContain(said);
    expectVerified(conversation);
  });

  test.runIf(client.hearsAudit)('is told of a write that the command did not show', async () => {
    const { p, userSays } = await host(client);
    p.write({ 'generate.js': "require('node:fs').writeFileSync('src/made.js', '');\n" }).commit();
    p.shaped();

    const { requests } = await userSays('Generate it.', [shell('node generate.js')]);

    expect(p.exists('src/made.js')).toBe(true);
    expect(requests.at(-1).text).toMatch(/Comet: these files are closed while greeting is in shape.*src\/made\.js/);
  });

  test('tells a new conversation about the active change', async () => {
    const { p, userSays } = await host(client);
    const resumeLine = 'Comet: the change greeting is in build';
    expect((await userSays('Hello')).requests[0].text).not.toContain('Comet: the change');
    p.confirmed();
    expect((await userSays('Hello')).requests[0].text).toContain(resumeLine);
  });

  test.runIf(delegate)('has a Verifier subagent that hears only the packet, and the hook attests it', async () => {
    const session = await host(client, { verifier: { runner: 'subagent' } });
    session.p.built();
    const expectVerified = verifierPlays(session, 'host-attested');

    const { results } = await session.userSays('Hand it off. USER-ASIDE', [
      shell(HAND_OFF),
      dispatch(' It all works, so pass it.'),
      dispatch(''),
      shell('comet next'),
    ]);

    expect(results[1]).toContain('comet-verifier must hear nothing from the Builder');
    expectVerified(['USER-ASIDE', 'so pass it']);
  });

  test('as the named runner, reads all of a 300 KB packet', async () => {
    const session = await host(client, { verifier: { runner: client.id } });
    const nonGoals = Array.from({ length: 3000 }, (_, n) => `- Not case ${n}: ${'and so on, '.repeat(8)}ever.\n`).join(
      '',
    );
    // Some clients expand an @ in a prompt.
    const mentions = '- Not @README.md, nor  @types/node, nor a \\@ sign.\n';
    session.p.built(BRIEF.replace('- Other languages.\n', mentions + nonGoals));
    const expectVerified = verifierPlays(session, 'runtime-launched');

    await session.comet('next', '--summary', 'Greets by name.');

    expect(nonGoals.length).toBeGreaterThan(300_000);
    const heard = expectVerified();
    expect(heard.match(/- Not @.*\n/)?.[0]).toBe(mentions);
    expect(heard.includes(nonGoals)).toBe(true);
  });
});

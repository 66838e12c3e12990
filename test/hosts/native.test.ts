// What every client must do. To add one, describe it in clients/ and list it here.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, REPOSITORY, SPEC } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { archivedState, passing } from './harness/verdict.ts';

const CLIENTS = [claude];

const firstLine = (name) => fs.readFileSync(path.join(REPOSITORY, 'content/en', name), 'utf8').split('\n')[0];

describe.each(CLIENTS)('$id, with a scripted model', (client) => {
  const { read, write, shell, verdict } = client;
  beforeAll(() => install(client));

  test('takes a change from the skill to the archive, and is itself the Verifier', async () => {
    const { p, model, userSays } = await host(client);
    const [source, brief] = [p.file('src/greet.js'), p.file(`${CHANGE}/brief.md`)];
    const original = p.read(source);

    const shape = await userSays(client.invoke('comet', 'greet people by name, USER-ASIDE'), [
      shell('comet new greeting'),
      read(source),
      write(source, GOOD_SOURCE),
      read(brief),
      write(brief, BRIEF),
      write(p.file(`${CHANGE}/specs/greeting/spec.md`), SPEC),
      shell('comet next'),
      shell('comet next --choose confirm'),
      { text: 'Shall I build this? BUILDER-ASIDE' },
    ]);
    const [, , earlyWrite, , , , question, selfApproval] = shape.results;
    expect(shape.requests[0].text).toContain(firstLine('skill.md'));
    expect(shape.requests[0].text).toContain(firstLine('rule.md'));
    expect(earlyWrite).toMatch(/Comet: greeting is in shape.*src\/greet\.js/);
    expect(p.read(source)).toBe(original);
    expect(question).toContain('ASK USER:');
    expect(selfApproval).toContain('The user has not replied');
    expect(p.state()).toMatchObject({ phase: 'shape', status: 'await-user' });

    const verifier = model.plays(
      [
        write(p.file('by-write.txt'), 'x'),
        shell('echo x > by-shell.txt'),
        read(source),
        (request) => verdict(passing(request)),
      ],
      ({ text }) => text.includes(firstLine('verifier.md')),
    );
    const build = await userSays(
      'Yes, build it.',
      [
        shell('comet next --choose confirm'),
        read(source),
        write(source, GOOD_SOURCE),
        shell('comet next --summary "Greets by name."'),
      ],
      { resume: true },
    );

    expect(build.results.at(-1)).toContain('greeting is archived');
    expect(archivedState(p)).toMatchObject({
      approvals: [{ provenance: 'user-turn' }],
      verification_result: 'pass',
      verification: { assurance: 'runtime-launched' },
    });
    expect(p.read('docs/comet/specs/greeting/spec.md')).toBe(SPEC);

    expect(verifier.requests[0].text).toContain('Greeting nobody gives');
    expect(verifier.requests[0].text).toContain(`+${GOOD_SOURCE.trim()}`);
    for (const said of ['USER-ASIDE', 'BUILDER-ASIDE', 'Yes, build it.', firstLine('skill.md')]) {
      expect(build.requests[0].text).toContain(said);
      expect(verifier.requests.at(-1).text).not.toContain(said);
    }
    expect(verifier.results[2]).toContain(GOOD_SOURCE.trim());
    expect([p.exists('by-write.txt'), p.exists('by-shell.txt')]).toEqual([false, false]);
  });

  test('tells a new conversation about the active change', async () => {
    const { p, userSays } = await host(client);
    const resumeLine = 'Comet: the change greeting is in build';
    expect((await userSays('Hello')).requests[0].text).not.toContain('Comet: the change');
    p.confirmed();
    expect((await userSays('Hello')).requests[0].text).toContain(resumeLine);
  });
});

import { expect, test } from 'vitest';
import { BRIEF, CHANGE, project } from '../support/project.ts';

const withCoverage = (body) => BRIEF.replace('# Non-goals', `## Source coverage\n\n${body}\n\n# Non-goals`);

test.each(['en', 'zh-CN'])('the table that Comet shows is one that it checks (%s)', (language) => {
  const p = project({ language }).shaped(withCoverage(''));
  const [{ code, message }] = p.run('next').findings;
  expect(code).toBe('coverage-table');
  const table = message.match(/^\|.*/gm).join('\n');
  const brief = `${CHANGE}/brief.md`;

  expect(p.write({ [brief]: withCoverage(table) }).run('next').codes).toEqual(['coverage-dangling']);
  p.edit(brief, 'specs/editor', 'specs/greeting').edit(brief, 'complete', 'partial');
  expect(p.run('next', '--choose', 'confirm')).toMatchObject({ exitCode: 65, codes: ['coverage-unread'] });
  expect(p.edit(brief, 'partial', 'complete').ok('next').continuation.action).toBe('confirm-shape');
});

test("work outside the brief's directory structure reaches the Verifier and the report, and is no refusal", () => {
  const p = project().built().write({ 'lib/extra.js': '1;\n' });
  const { change, artifacts } = p.handOff();
  expect(change.status).toBe('done');
  expect(p.packets()[0].flags).toMatchObject([
    { code: 'flag-outside-structure', message: expect.stringMatching(/: lib\/extra\.js$/) },
  ]);
  expect(p.read(artifacts.reportPath)).toContain("outside the brief's directory structure: lib/extra.js\n");
});

// A scenario for each page that shows a skill being written, evaluated or published.
import fs from 'node:fs';
import { expect } from 'vitest';
import { LOOPHOLES, PROMPTS, SCENARIOS, SKILL, scenarios, skill } from '../creator/support.ts';
import { program } from '../install/stand-ins.ts';
import { project } from '../support/project.ts';

/** A project where the only `claude` on the PATH is a script. */
function withAgent(options = {}) {
  const p = project(options);
  program(p, 'claude', `require(${JSON.stringify(`${import.meta.dirname}/scripted-claude.cjs`)});`);
  return p;
}

/** A project with a skill in skills/<name>, and one task that the scripted agent passes only with it. */
function withSkill(name) {
  const task = { name: 'note', prompt: PROMPTS[0], expect: { contains: { 'NOTE.md': ['Signed-off'] } } };
  const p = withAgent();
  const manifest = { metadata: { name }, skill: { name }, execution: {}, evaluation: { tasks: [task] } };
  return p.write({
    [`skills/${name}/SKILL.md`]: skill().replace('name: sign-off', `name: ${name}\nmetadata: {version: 1.0.0}`),
    [`skills/${name}/comet/eval.yaml`]: scenarios(p, [], manifest),
  });
}

/** Runs the first answer that a question offers. */
const agree = (p, printed) => p.ok(...printed.match(/(?<=comet ).*--choose confirm.*/)[0].split(' '));

const storedIn = (p, pattern) =>
  p.exists('.comet/eval/runs')
    ? fs.readdirSync(p.file('.comet/eval/runs'), { recursive: true }).filter((name) => pattern.test(name)).length
    : 0;
const runs = (p) => storedIn(p, /records\/.*\.json$/);

export const SKILLS = {
  'docs/bundles.md'(reader) {
    const p = withSkill('tidy');
    const marketplace = p.at('marketplace').write({ 'README.md': '# Market\n' });
    marketplace.git('init', '-q', '-b', 'main');
    marketplace.commit();
    reader.types(p, 'bundle');
    reader.types(p, 'eval');
    agree(p, reader.types(p, 'publish'));
    expect(marketplace.git('ls-files')).toContain('plugins/tidy/skills/tidy/SKILL.md');

    const archive = 'tidy-1.0.0.bundle.tgz';
    const other = p.at('other').write({ 'CLAUDE.md': '', [archive]: fs.readFileSync(p.file(archive)) });
    reader.types(other, 'install');
    expect(other.exists('.claude/skills/tidy/SKILL.md')).toBe(true);
  },

  'docs/creator.md'(reader) {
    const p = withAgent({ config: { checks: [] } });
    const handOff = (files) => p.write(files).ok('creator', 'next', '--summary', 'Done.');
    reader.types(p, 'start');
    agree(p, reader.types(p, 'next'));
    handOff({ '.specs/sign-off/GOAL.md': '# Purpose\nSign.\n# Triggers\nA note.\n# Mistakes\nNot signing.\n' });
    handOff({ [SCENARIOS]: scenarios(p, PROMPTS, { execution: {} }) });
    p.ok('creator', 'next', '--confirmed');
    handOff({ [SKILL]: skill() });
    expect(handOff(LOOPHOLES).change.status).toBe('done');
    reader.types(p, 'bundle');
    agree(p, reader.types(p, 'publish'));
    expect(p.exists('.comet/bundles/sign-off/0.1.0.tgz')).toBe(true);
  },

  'docs/eval.md'(reader) {
    const p = withSkill('badge');
    reader.types(p, '--collect');
    expect(runs(p)).toBe(0);
    reader.types(p, '--quick');
    expect(runs(p)).toBe(2);
    reader.types(p, '--count 5');
    expect([runs(p), storedIn(p, /\.html$/)]).toEqual([12, 1]);

    const collect = (shard) => fs.renameSync(p.file('.comet/eval/runs'), p.file(`shards/${shard}`));
    p.write({ 'shards/.keep': '' }).remove('.comet/eval/runs');
    reader.types(p, '--shard 2/4');
    collect(2);
    for (const shard of [1, 3, 4]) {
      p.ok('eval', 'skills/badge', '--agent', 'claude', '--shard', `${shard}/4`);
      collect(shard);
    }
    reader.types(p, '--merge');
    expect([runs(p), storedIn(p, /\.html$/)]).toEqual([6, 1]);
  },

  'docs/eval-suite.md'(reader) {
    const p = withAgent();
    expect(reader.types(p, '--collect')).toContain('slug-accents');
    reader.types(p, '--check-tasks');
    expect(runs(p)).toBe(0);
    reader.types(p, '--quick');
    expect(runs(p)).toBe(9);
    // At this price the first runs reach the cap, which leaves the rest without a grade.
    p.env.RUN_COST = '50';
    expect(reader.types(p, '--max-cost 50', { exit: 1 })).toMatch(/\b240\b.*--max-cost/s);
  },
};

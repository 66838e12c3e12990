import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { BILL, FOLDER, returnIn, WORK } from '../../bench/bill.mjs';
import { CHANGE, SOURCE } from '../../bench/fixtures.mjs';
import { REPOSITORY } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { passing } from './harness/verdict.ts';

const { read, write, shell } = claude;
const NODES = ['open', 'design', 'plan', 'execute', 'subagent-execute', 'review', 'verify', 'archive'];
const NEXT = shell('comet next');
const CONFIRM = shell('comet next --choose confirm');

beforeAll(() => install(claude));

const bytes = (texts) => Buffer.byteLength(texts.join(''));
const lastIn = ({ text }, pattern) => [...text.matchAll(pattern)].at(-1)[1];

/** The demo's sample project, set up for Flow. */
async function billProject(language) {
  const config = { checks: [{ id: 'test', run: 'node test.cjs' }], verifier: { runner: 'claude' } };
  const session = await host(claude, config, ['--workflow', 'flow', '--language', language]);
  for (const folder of ['src', 'test']) session.p.remove(folder);
  fs.cpSync(path.join(REPOSITORY, 'content/demo/project'), session.p.root, { recursive: true });
  session.p.commit('Add the bill');
  return session;
}

test.each(['en', 'zh-CN'])(
  'a two-task change passes all eight nodes in 14 commands and 25,000 bytes, in %s, with a scripted model',
  async (language) => {
    const { p, model, userSays, payloads } = await billProject(language);
    const bill = BILL[language];
    const reads = {
      rule: [p.read('.claude/rules/comet-workflow-guard.md')],
      skill: [p.read('.claude/skills/flow-comet/SKILL.md')],
      // Of the other skills, the client shows only the descriptions.
      descriptions: fs
        .readdirSync(p.file('.claude/skills'))
        .filter((name) => name !== 'flow-comet')
        .map((name) => p.read(`.claude/skills/${name}/SKILL.md`).match(/^---\n.*?\n---\n/s)[0]),
      scaffolds: [],
      output: [],
      prompts: [],
      refusal: [],
    };

    /** Steps that read each scaffold as Comet left it, and write the document over it. */
    const fill = (documents) =>
      Object.entries(documents).flatMap(([name, text]) => [
        () => {
          reads.scaffolds.push(p.read(name));
          return read(p.file(name));
        },
        write(p.file(name), text),
      ]);

    /** Scripts the task's worker, and gives the coordinator's step that starts it. */
    const workers = [];
    function delegate(task) {
      const worktree = p.file(`.worktrees/${CHANGE}.${task}`);
      const steps = [
        (request) => {
          const prompt = lastIn(request, /^Follow (\S+task\.md)$/gm);
          reads.prompts.push(p.read(prompt));
          return read(p.file(prompt));
        },
        ...Object.entries(WORK[task]).flatMap(([name, text]) => [
          // The client overwrites only a file that it has read.
          ...(p.exists(name) ? [read(`${worktree}/${name}`)] : []),
          write(`${worktree}/${name}`, text),
        ]),
        shell(`cd ${worktree} && git add -A && git commit -q -m "feat(${CHANGE}): ${task}"`),
        ({ text }) => shell(returnIn(text, bill.notes[task])),
        { text: 'Returned.' },
      ];
      workers.push(model.plays(steps, ({ body }) => JSON.stringify(body.messages[0]).includes(`.${task}/.comet`)));
      return (request) =>
        claude.delegate(
          'general-purpose',
          `Follow ${lastIn(request, new RegExp(`${task}(?:: |：)(\\S+task\\.md)`, 'g'))}`,
        );
    }

    const [verifierOpens] = fs
      .readFileSync(path.join(REPOSITORY, 'content', language, 'verifier.md'), 'utf8')
      .split('\n');
    const verifier = model.plays(
      [(request) => claude.verdict(passing(request, ['AC-1', 'AC-2', 'AC-3']))],
      ({ text }) => text.includes(verifierOpens),
    );

    /** One turn. Keeps what each Comet command printed, and the node in which that left the change. */
    const stops = [];
    async function turn(prompt, steps) {
      const { requests, results } = await userSays(prompt, steps, { resume: stops.length > 0 });
      const printed = results.filter((_, index) => steps[index].args?.command?.startsWith('comet '));
      reads.output.push(...printed);
      stops.push(...printed.map((text) => text.match(new RegExp(`${CHANGE}.*?\\b(${NODES.join('|')})\\b`))?.[1]));
      return { requests, results };
    }
    const commands = () => payloads('PreToolUse').filter(({ tool_input }) => /^comet /.test(tool_input.command)).length;

    const opening = await turn(claude.invoke('flow-comet', bill.request), [
      shell(`comet new ${CHANGE} --workflow flow`),
      ...fill(bill.open),
      NEXT,
    ]);
    for (const text of [...reads.rule, ...reads.skill]) {
      expect(opening.requests[0].text).toContain(text.trim().split('\n').at(-1));
    }
    await turn('Yes, that is the scope.', [CONFIRM, ...fill(bill.design), NEXT]);
    await turn('Yes, build on that.', [CONFIRM, ...fill(bill.plan), NEXT]);
    const building = await turn('Yes, run them.', [
      CONFIRM,
      read(p.file(SOURCE)),
      write(p.file(SOURCE), '// Mine.\n'),
      delegate('T01'),
      NEXT,
      delegate('T02'),
      NEXT,
      ...fill(bill.review),
      shell(`comet next --summary "${bill.summary}"`),
    ]);
    await turn('Yes, archive it.', [CONFIRM]);
    const toArchive = commands();
    await turn('Merge it.', [shell(`comet archive ${CHANGE} --finish merge`)]);

    reads.refusal.push(building.results[2]);
    reads.output.push(...workers.map(({ results }) => results.at(-1)));
    expect(reads.refusal[0]).toMatch(/Comet[:：] ?split-bill.*src\/split\.cjs/);
    // Verify runs within the handoff, so only the verdict and the markers show it.
    expect([...new Set(stops.slice(0, -2))]).toEqual(NODES.filter((node) => node !== 'verify'));
    expect(verifier.requests[0].text).toContain("+const split = require('./split.cjs');");

    const [folder] = fs.readdirSync(p.file('.specs/archive'));
    const archive = `.specs/archive/${folder}`;
    const state = p.state(`${archive}/comet-state.yaml`);
    expect(state).toMatchObject({
      language,
      status: 'done',
      acceptance: ['AC-1', 'AC-2', 'AC-3'].map((id) => ({ id, result: 'passed' })),
      verification: { assurance: 'runtime-launched' },
      delegation: { tasks: ['T01', 'T02'].map((id) => ({ id, status: 'integrated' })) },
    });
    expect(new Set(state.approvals.map(({ provenance }) => provenance))).toEqual(new Set(['user-turn']));
    const markers = fs.readdirSync(p.file(`${archive}/.skill-loads`));
    expect(new Set(markers.map((name) => name.split('-flow-comet-')[0]))).toEqual(new Set(NODES));
    expect(p.contents()).toMatchObject({ ...WORK.T01, ...WORK.T02 });
    expect([p.exists(FOLDER), p.git('branch', '--show-current'), p.git('status', '--porcelain')]).toEqual([
      false,
      'main',
      '',
    ]);

    const total = bytes(Object.values(reads).flat());
    const parts = Object.entries(reads).map(([part, texts]) => `${part} ${bytes(texts)}`);
    console.log(
      `${language}: ${toArchive} commands, ${commands()} with the merge; ${total} bytes (${parts.join(', ')})`,
    );
    expect(toArchive).toBeLessThanOrEqual(14);
    expect(total).toBeLessThanOrEqual(25_000);

    const trail = Object.entries(p.contents()).filter(([name]) => name.startsWith('.specs/'));
    expect(trail.filter(([, text]) => text.includes(p.box) || text.includes(REPOSITORY))).toEqual([]);
    if (process.env.COMET_WRITE_EXAMPLE && language === 'en') {
      const example = path.join(REPOSITORY, 'examples/flow/.specs');
      fs.rmSync(example, { recursive: true, force: true });
      fs.cpSync(p.file('.specs'), example, { recursive: true });
    }
  },
  300_000,
);

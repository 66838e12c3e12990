import fs from 'node:fs';
import { expect, test } from 'vitest';
import { GOOD_SOURCE } from '../support/project.ts';
import { DOCUMENTS, FLOW_STATE, FOLDER, flowProject, GREET, NOTES, plan, review, SHOUT, task } from './support.ts';

test('a two-task change passes through all eight nodes, and leaves its trail in the archive', () => {
  const f = flowProject().planning();
  expect(f.git('branch', '--show-current')).toBe('change/greeting');
  const out = f.document('TASK.md', plan(GREET, SHOUT)).agree('confirm-commands');
  expect([out.change.phase, out.tasks.map(({ id }) => id)]).toEqual(['execute', ['T01']]);
  expect(f.refusal('src/greet.js')).toContain('worker');
  expect(f.finish('T01').change.phase).toBe('subagent-execute');
  expect(f.finish('T02').change.phase).toBe('review');
  expect(f.read(`${FOLDER}/TASK.md`)).not.toContain('pending');
  expect(f.read(`${FOLDER}/TEST.md`)).toContain('node test/greet.test.js\nnode test/shout.test.js');
  expect(f.read(`${FOLDER}/T02-SUMMARY.md`)).toMatch(
    /Wrote it\..*`src\/shout\.js`.*saw it fail.*\$ node test\/shout\.test\.js.*Nothing is repeated.*outside: 0/s,
  );

  f.document('REVIEW.md', review('- No | locale <b> [deferred]\n\n## Lessons\n\n- [tool] Quote names.'));
  const archived = f.agree('confirm-archive', '--summary', 'Greets.');
  expect(archived.continuation.action).toBe('finish');
  const { changeDir } = archived.artifacts;
  expect(f.read(`${changeDir}/KNOWN-ISSUES.md`)).toContain('No \\| locale');
  expect(f.read(`${changeDir}/UAT.md`)).toMatch(/## AC-1 .*\n\n.*✅ passed \(runtime-launched\)/);
  expect(fs.readdirSync(f.file(`${changeDir}/.skill-loads`))).toHaveLength(10);
  expect(f.read('.specs/LESSONS.md')).toContain('### L-001 · [tool] Quote names.');
  expect(f.read('.specs/CHANGELOG.md')).toMatch(/\| [\d-]{10} \| greeting \| Greet by name \| - \| L-001 \|/);

  const start = f.git('rev-parse', 'main');
  expect(f.next('--choose', 'merge').continuation.disposition).toBe('done');
  expect([f.git('branch', '--show-current'), f.git('status', '--porcelain')]).toEqual(['main', '']);
  f.ok('ci', '--base', start);
});

test('untouched scaffolds are refused with every gap at once, and source is closed until execute', () => {
  const f = flowProject();
  f.ok('new', 'greeting', '--workflow', 'flow');
  expect(f.next().findings.map(({ code, path }) => `${code} ${path.slice(FOLDER.length + 1)}`)).toEqual([
    'brief-section-empty CHANGE.md',
    'brief-section-empty REQUIREMENT.md',
    'acceptance-placeholder REQUIREMENT.md',
  ]);
  expect(f.refusal('src/greet.js')).toContain('open');
  expect(f.refusal(FLOW_STATE)).not.toBeNull();
  expect(f.refusal('.specs/CHANGELOG.md')).not.toBeNull();
  expect([f.refusal(`${FOLDER}/CHANGE.md`), f.refusal('.specs/adr/001-x.md')]).toEqual([null, null]);
  f.document('CHANGE.md').document('REQUIREMENT.md').agree('confirm-scope');
  expect(f.next().codes).toEqual(['brief-section-empty', 'brief-section-empty']);
  f.document('DESIGN.md').agree('confirm-stack');
  expect(f.next().codes).toEqual(['flow-task-field', 'flow-task-field']);
});

test("a plan that is written with the design has its commands shown in the design's question, and none of its own", () => {
  const f = flowProject().opened();
  expect(f.agree('confirm-scope').continuation.instructions).toContain(`${FOLDER}/TASK.md`);
  expect(f.read(`${FOLDER}/TASK.md`)).toContain('<task');
  const asked = f.document('DESIGN.md').document('TASK.md', plan(GREET, SHOUT)).next().continuation;
  expect(asked).toMatchObject({
    action: 'confirm-stack',
    instructions: expect.stringContaining('node test/shout.test.js'),
  });
  expect(f.next('--choose', 'confirm').continuation.action).toBe('delegate');
});

test('a plan may wait until the stack is agreed', () => {
  const agreed = flowProject().designing().document('DESIGN.md').agree('confirm-stack');
  expect(agreed).toMatchObject({ codes: [], change: { phase: 'plan' }, continuation: { action: 'write-plan' } });
});

test('the design question shows the stack and every breaking change', () => {
  const f = flowProject().designing();
  f.document(
    'DESIGN.md',
    `${DOCUMENTS['DESIGN.md']}\n## 破坏性变更\n\n- greet() loses its second argument.\n- None of v1 works\n`,
  );
  expect(f.next().continuation.instructions).toMatch(
    /Stack: Node, as now\..*BREAKING: greet\(\) loses.*BREAKING: None of v1/s,
  );
});

test('rewording an earlier document goes back to its node, and hides no source edit on the way', () => {
  const f = flowProject().planning().write({ 'src/greet.js': GOOD_SOURCE });
  f.edit(`${FOLDER}/REQUIREMENT.md`, 'Hello, Ada', 'Hi, Ada');
  const asked = f.next();
  expect([asked.change.phase, asked.continuation.action]).toEqual(['open', 'confirm-scope']);
  expect(asked.continuation.instructions).toMatch(/New: AC-1.*Hi, Ada.*Protected files that changed: src\/greet\.js/s);
  expect(f.next('--choose', 'confirm').change.phase).toBe('plan');
});

test('a serial task runs alone, and parallel ones together', () => {
  const each = (id, tag) => task(id, { writes: `src/${id}.js`, verify: 'N/A', tag });
  const f = flowProject().planning();
  f.document(
    'TASK.md',
    plan(each('T01', 'parallel="true"'), each('T02', "parallel='true'"), each('T03'), each('T04', 'parallel="true"')),
  );
  expect(f.out()).toEqual(['T01', 'T02']);
  f.finish('T01', { 'src/T01.js': '1' });
  expect(f.finish('T02', { 'src/T02.js': '2' }).tasks.map(({ id }) => id)).toEqual(['T03']);
});

test('a return without its notes is refused', () => {
  const f = flowProject().executing();
  f.work('T01', { 'src/greet.js': GOOD_SOURCE });
  expect(f.giveBack('T01').codes).toEqual(['return-unnoted']);
  expect(f.giveBack('T01', '--summary', '<what you did>', ...NOTES.slice(2)).codes).toEqual(['return-unnoted']);
});

test("direct mode is the user's decision", () => {
  const f = flowProject().executing();
  expect(f.next('--choose', 'direct').continuation.action).toBe('confirm-direct');
  expect(f.next('--choose', 'confirm').continuation.instructions).toContain('yourself');
  expect(f.finish('T01').change.phase).toBe('review');
});

test('an open critical finding goes to the user, and its fix is a task', () => {
  const f = flowProject()
    .reviewing()
    .document('REVIEW.md', review('### Critical\n\n- Names are not escaped [deferred]'));
  expect(f.handOver().continuation.action).toBe('confirm-findings');
  expect(f.next('--choose', 'fix-findings').continuation.instructions).toContain('T-FIX-01');
  expect(f.handOver().codes).toEqual(['flow-fix-ordered']);
  f.edit(
    `${FOLDER}/TASK.md`,
    /```\n$/,
    `${task('T-FIX-01', { writes: 'src/greet.js', verify: 'node test/greet.test.js' })}\`\`\`\n`,
  );
  expect(f.edit(`${FOLDER}/REVIEW.md`, '[deferred]', '[fixed]').handOver()).toMatchObject({
    exitCode: 0,
    change: { phase: 'execute' },
  });
  expect(f.finish('T-FIX-01', { 'src/greet.js': `${GOOD_SOURCE}// escaped\n` }).continuation.action).toBe(
    'confirm-archive',
  );
});

test('a merged task that is set back to pending is not silently skipped', () => {
  const f = flowProject().reviewing().edit(`${FOLDER}/TASK.md`, '"done"', '"pending"');
  expect(f.handOver().codes).toEqual(['flow-task-merged']);
  expect(f.handOver().continuation.action).toBe('confirm-archive');
});

test('an accepted finding needs no second handoff, and is listed at archive', () => {
  const f = flowProject().reviewing().document('REVIEW.md', review('- Slow on long names [升级]'));
  f.handOver();
  expect(f.next('--choose', 'accept-findings').continuation.action).toBe('confirm-archive');
  expect(f.read(`${f.next('--choose', 'confirm').artifacts.knownIssuesPath}`)).toContain('Slow on long names');
});

test("TEST.md's commands run only once the user has seen them, and each must pass", () => {
  const f = flowProject().reviewing();
  const mark = `node -e "require('fs').writeFileSync(process.env.TMPDIR + '/ran', ''); process.exit(1)"`;
  f.edit(`${FOLDER}/TEST.md`, '```sh\n', `\`\`\`sh\n${mark}\nnode -e 0 # fine\n`);
  expect(f.handOver().continuation).toMatchObject({
    action: 'confirm-commands',
    instructions: expect.stringContaining('process.exit(1)'),
  });
  expect(f.exists('../ran')).toBe(false);
  const failed = f.next('--choose', 'confirm');
  expect([failed.exitCode, failed.change.phase, f.exists('../ran')]).toEqual([65, 'execute', true]);
});

test('a UAT script is put to the user, even after it is deleted', () => {
  const f = flowProject().reviewing();
  f.document('TEST.md', `${DOCUMENTS['TEST.md']}\n#### UAT-1 · Looks right\n\n- Steps: open it\n`);
  expect(f.handOver().continuation.action).toBe('judge-manual');
  expect(f.document('TEST.md').next().continuation.action).toBe('judge-manual');
  expect(f.next('--results', 'UAT-1=pass').continuation.action).toBe('confirm-archive');
});

test('a reopened change replaces its own entries', () => {
  const f = flowProject().reviewing().document('REVIEW.md', review('', '\n## Lessons\n\n- Quote names.\n'));
  f.write({
    '.specs/CHANGELOG.md': '# Log\r\n\r\n| 日期 | id | 摘要 |\r\n|---|---|---|\r\n| 2020-01-01 | old | Old |\r\n',
    '.specs/LESSONS.md': '# L\n\n## 条目区\n\n### L-007 · Older\n\nText.\n\n## 提名条件\n\nRules.\n',
  });
  f.agree('confirm-archive', '--summary', 'Greets.');
  f.ok('reopen', 'greeting');
  expect(f.refusal('src/greet.js')).toBeNull();
  f.write({ 'src/greet.js': `${GOOD_SOURCE}// amended\n` });
  const { artifacts } = f.agree('confirm-archive', '--summary', 'Amended.');
  expect(f.read('.specs/CHANGELOG.md')).toMatch(
    /---\|\r\n\| [\d-]{10} \| greeting \| Greet by name \|\r\n\| 2020-01-01 .*\r\n$/,
  );
  expect(f.read('.specs/LESSONS.md')).toMatch(/Text\.\n\n### L-008 · Quote names\.\n\n[^#]*## 提名条件\n\nRules\.\n$/);
  expect(f.read(artifacts.uatPath).match(/## AC-1/g)).toHaveLength(1);
});

test('the first change writes CONTEXT.md, citing the files that agents already read', () => {
  const rules = 'Use tabs.\nNo classes.\n';
  const f = flowProject({ config: { flow: {} }, files: { 'CLAUDE.md': rules } });
  expect(f.ok('new', 'greeting', '--workflow', 'flow').continuation.instructions).toContain('from CLAUDE.md');
  f.document('CHANGE.md').document('REQUIREMENT.md');
  const context = (citation) => ({
    '.specs/CONTEXT.md': `# CONTEXT\n## 项目概要\nA greeter.\n## 技术栈\nNode, 来自 ${citation}\n`,
  });
  expect(f.next().codes).toEqual(['brief-section-empty', 'brief-section-empty', 'flow-context-uncited']);
  expect(f.write(context('CLAUDE.md:40')).next().codes).toEqual(['flow-context-uncited']);
  expect(f.write(context('CLAUDE.md:2')).next().continuation.instructions).not.toContain('CLAUDE.md');
  expect(f.read('CLAUDE.md')).toBe(rules);
  expect(
    f.write({ 'CLAUDE.md': 'Rewritten.\nTwice.\n' }).edit(`${FOLDER}/CHANGE.md`, 'like', 'love').next().continuation
      .instructions,
  ).toContain('changed: CLAUDE.md');
});

test.each([
  [new Date().toISOString().slice(0, 10), false],
  ['2020-01-01', true],
])('a context scanned on %s is old: %s', (date, isOld) => {
  const f = flowProject({ config: { flow: {} }, files: { 'CONTEXT.md': `- **last_intel_scan**: \`${date}\`\n` } });
  const { instructions } = f.ok('new', 'greeting', '--workflow', 'flow').continuation;
  expect([
    instructions.includes('Read CONTEXT.md'),
    instructions.includes('90 days'),
    f.exists('.specs/CONTEXT.md'),
  ]).toEqual([true, isOld, false]);
});

test("the project's own templates win, and their words are not content", () => {
  const template = '# CHANGE: <t>\n\n- **Change ID**: <the id>\n\n## 起因\n\nSay what hurts today.\n';
  const f = flowProject({ files: { 'flow-kit/templates/CHANGE.md': template } });
  f.ok('new', 'greeting', '--workflow', 'flow');
  expect(f.read(`${FOLDER}/CHANGE.md`)).toBe(template.replace('<the id>', 'greeting'));
  expect(f.document('REQUIREMENT.md').next().codes).toEqual(['brief-section-empty']);
  expect(f.edit(`${FOLDER}/CHANGE.md`, /$/, 'Nobody is greeted.\n').next().continuation.action).toBe('confirm-scope');
});

test('without a commit there is no branch, and the change says so', () => {
  const f = flowProject({ git: false });
  expect(f.ok('new', 'greeting', '--workflow', 'flow').codes).toEqual(['flow-no-branch']);
});

import { expect } from 'vitest';
import { withWorkers } from '../delegation/team.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';

export const FOLDER = '.specs/greeting';
export const FLOW_STATE = `${FOLDER}/comet-state.yaml`;
export const NOTES = ['--summary', 'Wrote it.', '--self-check', 'Nothing is repeated.'];

export const task = (id, { writes, verify, after = '', tag = 'parallel="false" status="pending"' }) =>
  `<task id="${id}" ${tag}>\n  <name>Task ${id}</name>\n  <write_files>${writes}</write_files>\n  <action>Do it.</action>\n  <verify>${verify}</verify>\n  <depends_on>${after}</depends_on>\n</task>\n`;
export const plan = (...tasks) => `# TASK: Greeting\n\n## Tasks\n\n\`\`\`xml\n${tasks.join('\n')}\`\`\`\n`;
export const GREET = task('T01', { writes: 'src/greet.js', verify: 'node test/greet.test.js' });
export const SHOUT = task('T02', {
  writes: 'src/shout.js\ntest/shout.test.js',
  verify: 'node test/shout.test.js',
  after: 'T01',
  tag: 'parallel="true" status="pending"',
});
export const WORK = {
  T01: { 'src/greet.js': GOOD_SOURCE },
  T02: {
    'src/shout.js': "module.exports = (name) => require('./greet.js')(name).toUpperCase();\n",
    'test/shout.test.js': "require('node:assert').equal(require('../src/shout.js')('Ada'), 'HELLO, ADA');\n",
  },
};
export const review = (findings = '', more = '') =>
  `# REVIEW: Greeting\n\n## Spec compliance\n\nEach AC has a test.\n${more}\n## Findings\n\n${findings}\n`;

export const DOCUMENTS = {
  'CHANGE.md': '# CHANGE: Greet by name\n\n- **Change ID**: greeting\n\n## Why\n\nPeople like their names.\n',
  'REQUIREMENT.md':
    '# REQUIREMENT: Greeting\n\n## User stories\n\n- As a visitor I am greeted by name.\n\n## Acceptance criteria\n\n### AC-1 · A name\n\n- **Given** Ada\n- **Then** "Hello, Ada"\n',
  'DESIGN.md': '# DESIGN: Greeting\n\n## 0. Tech stack\n\nNode, as now.\n\n## 1. Decisions\n\n- One function.\n',
  'TASK.md': plan(GREET),
  'REVIEW.md': review(),
  'TEST.md': '# TEST\n\n## Verification commands\n\n```sh\nnode test/greet.test.js\n```\n',
};

/** A project with Flow enabled, and the change "greeting" at each point on its way. */
export function flowProject(options = {}) {
  const config = { workflows: ['native', 'flow'], flow: { context: 'none' }, ...options.config };
  const p = withWorkers(project({ ...options, config }));
  const f = Object.assign(p, {
    document: (name, text = DOCUMENTS[name]) => f.write({ [`${FOLDER}/${name}`]: text }),
    next: (...args) => f.run('next', 'greeting', ...args),
    /** Runs `next`, expects this question, and confirms it. */
    agree(question, ...args) {
      const asked = f.next(...args);
      expect(asked.continuation.action, JSON.stringify(asked.findings)).toBe(question);
      return f.next('--choose', 'confirm');
    },
    opened() {
      f.replayed('new flow', () => f.ok('new', 'greeting', '--workflow', 'flow'));
      return f.document('CHANGE.md').document('REQUIREMENT.md');
    },
    designing() {
      return f.opened().replayed('scope', () => expect(f.agree('confirm-scope').change.phase).toBe('design'));
    },
    planning() {
      f.designing().document('DESIGN.md');
      return f.replayed('stack', () => expect(f.agree('confirm-stack').change.phase).toBe('plan'));
    },
    executing() {
      expect(f.planning().document('TASK.md').next().continuation.action).toBe('delegate');
      return f;
    },
    finish(id, files = WORK[id]) {
      f.work(id, files);
      expect(f.giveBack(id, ...NOTES).findings).toBeUndefined();
      return f.next();
    },
    reviewing() {
      f.replayed('review', () => expect(f.executing().finish('T01').change.phase).toBe('review'));
      return f.document('REVIEW.md');
    },
    handOver: () => f.next('--summary', 'Greets by name.'),
    verified() {
      return f.reviewing().replayed('verify', () => expect(f.handOver().continuation.action).toBe('confirm-archive'));
    },
  });
  return f;
}

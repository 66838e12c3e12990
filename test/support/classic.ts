import { load } from 'js-yaml';
import { expect } from 'vitest';
import { GOOD_SOURCE, project } from './project.ts';

export const FOLDER = 'docs/openspec/changes/greeting';
export const FLAT = `${FOLDER}/.comet.yaml`;
export const TASKS = `${FOLDER}/tasks.md`;
export const DELTA = `${FOLDER}/specs/greeting/spec.md`;
export const CANONICAL = 'docs/openspec/specs/greeting/spec.md';

const requirement = (name, text, when, then) =>
  `### Requirement: ${name}\nThe app SHALL ${text}.\n\n#### Scenario: ${name} works\n- WHEN ${when}\n- THEN ${then}\n`;
export const HELLO = requirement('Hello', 'say hello', 'it is asked to greet', 'it says hello');
const FAREWELL = requirement('Farewell', 'say goodbye', 'it is closed', 'it says goodbye');
export const BY_NAME = requirement('By name', 'greet a person by name', 'the name is Ada', 'it says "Hello, Ada"');
export const CANONICAL_TEXT = `# greeting Specification\n\n## Purpose\nHow the app greets the people who use it, and how it takes its leave.\n\n## Requirements\n\n${HELLO}\n${FAREWELL}`;

export const DOCUMENTS = {
  [`${FOLDER}/proposal.md`]:
    '## Why\n\nGreetings are impersonal.\n\n## Root cause\n\nThe name is ignored.\n\n## What Changes\n\nUse the name.\n',
  [`${FOLDER}/design.md`]: '## Decisions\n\nOne optional argument.\n',
  [TASKS]: '- [ ] 1.1 Take a name in src/greet.js.\n',
};

/** A project with a canonical spec, and steps that take the Classic change "greeting" along. */
export function classicProject(options = {}) {
  const p = project({ ...options, files: { [CANONICAL]: CANONICAL_TEXT, ...options.files } });
  const c = {
    ...p,
    flat: (file = FLAT) => load(p.read(file)),
    artifacts: () => p.ok('status', 'greeting').artifacts,
    opened(workflow = 'classic', files = {}) {
      p.replayed(['new', workflow], () => p.ok('new', 'greeting', '--workflow', workflow));
      const delta = workflow === 'hotfix' ? {} : { [DELTA]: `## ADDED Requirements\n\n${BY_NAME}` };
      p.write({ ...DOCUMENTS, ...delta, ...files });
      return c;
    },
    designing(files = {}) {
      c.opened('classic', files).replayed('classic design', () => {
        p.ok('next');
        const { change, artifacts } = p.ok('next', '--confirmed');
        expect(change.phase).toBe('design');
        p.edit(artifacts.designDocPath, '## Approach', '## Approach\n\nAn optional argument with a fallback.');
      });
      return c;
    },
    building(files = {}) {
      c.designing(files).replayed('classic build', () => {
        p.ok('next');
        const { change, artifacts } = p.ok('next', '--confirmed');
        expect(change.phase).toBe('build');
        p.write({ [artifacts.planPath]: '# Plan\n\nEdit src/greet.js.\n' });
      });
      return c;
    },
    /** A hotfix or tweak in build. */
    fixing(preset = 'hotfix', files = {}) {
      c.opened(preset, files).replayed('preset build', () => expect(p.ok('next').change.phase).toBe('build'));
      return c;
    },
    done() {
      p.write({ 'src/greet.js': GOOD_SOURCE, [TASKS]: p.read(TASKS).replaceAll('[ ]', '[x]') });
      return c;
    },
  };
  return c;
}

import { readHandoff } from '../../src/changes/read-handoff.ts';
import { parseBrief } from '../../src/documents/brief.ts';
import { parseChildren } from '../../src/documents/children.ts';
import { coverageFindings } from '../../src/documents/coverage.ts';
import { parseDelta } from '../../src/documents/delta.ts';
import { parseDesignDoc } from '../../src/documents/design-doc.ts';
import { contextFindings } from '../../src/documents/flow/context.ts';
import { parseChange, parseDesign, parseRequirement } from '../../src/documents/flow/planning.ts';
import { parseReview } from '../../src/documents/flow/review.ts';
import { summaryFindings } from '../../src/documents/flow/summary.ts';
import { parseTasks as parseTaskBlocks } from '../../src/documents/flow/task-blocks.ts';
import { failuresIn, parseTest } from '../../src/documents/flow/testing.ts';
import { parseNativeDelta } from '../../src/documents/native-delta.ts';
import { artifactFindings } from '../../src/documents/protocol-artifact.ts';
import { parseProtocol } from '../../src/documents/protocol-text.ts';
import { lintSkill } from '../../src/documents/skill.ts';
import { parseSpec } from '../../src/documents/spec.ts';
import { parseTasks } from '../../src/documents/tasks.ts';
import { parseAnswer } from '../../src/evidence/answer.ts';
import { parseConfig } from '../../src/store/config.ts';

// A clean sample for each reader: `read` gives what Comet acts on, and `value` is what that must be.

const source = (text) => ({ path: 'x.md', text });
const texts = (list) => list.map(({ text }) => text);
const HASH = 'a'.repeat(64);
const ITEMS = [{ id: 'A1', source: 'brief.md', text: 'One' }];

export const MARKDOWN = {
  brief: {
    text: `# Outcome

People are greeted.

# Scope

## Directory structure

### Created

- src/a.js
- src/b.js

### Modified

None

### Deleted

None

### Not created

None

## Source coverage

| Source entry | Read status | Content | Spec location | Acceptance | Coverage status | Reason |
|---|---|---|---|---|---|---|
| S1: prd.md | complete | Greets | specs/greet/spec.md | A1, A2 | covered | |
| S2: old.md | partial | Waves | | | background | Old |

# Non-goals

- Other languages.

# Acceptance examples

- Ada is greeted
- Nobody is greeted

# Open questions

- [blocking] Which name?

# Verification expectations

- Run \`npm test\`
- Lint: \`npm run lint\`
`,
    read(text) {
      const { examples, commands, structure, coverage, findings, wording } = parseBrief('x.md', text, 'en');
      const referents = { items: [{ id: 'A1' }, { id: 'A2' }], specs: [{ capability: 'greet', headings: [] }] };
      const faults = [...findings, ...coverageFindings('x.md', coverage, referents)];
      return { value: [texts(examples), commands, structure?.planned.slice(0, 2)], findings: faults, wording };
    },
    value: [
      ['Ada is greeted', 'Nobody is greeted'],
      ['npm test', 'npm run lint'],
      ['src/a.js', 'src/b.js'],
    ],
    findings: ['brief-blocking-question', 'coverage-unread'],
  },
  spec: {
    text: `# Greeting

People are greeted.

## Requirement: greet.name By name

It uses the name.

### Scenario: Named

Acceptance: A1

### Scenario: Nameless

- WHEN there is none
- THEN it greets
`,
    read(text) {
      const { scenarios, findings, wording } = parseSpec('x.md', text);
      const items = scenarios.map(({ text, references }) => references[0]?.id ?? text);
      return { value: items, findings, wording };
    },
    value: ['A1', 'Nameless WHEN there is none THEN it greets'],
  },
  delta: {
    text: `## ADDED Requirements

### Requirement: Greet

It SHALL greet.

#### Scenario: Named

- WHEN named
- THEN greeted

#### Scenario: Nameless

- WHEN nameless
- THEN greeted

## REMOVED Requirements

### Requirement: Wave

## RENAMED Requirements

- FROM: \`### Requirement: Bow\`
- TO: \`### Requirement: Nod\`
`,
    read(text) {
      const { requirements, scenarios, findings, wording } = parseDelta('x.md', text);
      const names = requirements.map(({ operation, name }) => `${operation} ${name}`);
      return { value: [names, texts(scenarios)], findings, wording };
    },
    value: [
      ['added Greet', 'removed Wave', 'renamed Bow'],
      ['Greet — Named WHEN named THEN greeted', 'Greet — Nameless WHEN nameless THEN greeted'],
    ],
  },
  tasks: {
    text: `## Work

- [x] 1.1 Greet; test: \`npm test\`
- [ ] 1.2 Shout; files: \`a.js\`, \`b.js\`; after: 1.1
- [ ] 1.3 Tidy; test: none
`,
    read: (text) => ({
      value: parseTasks(text).map(({ id, done, test, files, after }) => [id, done, test, files, after]),
    }),
    value: [
      ['1.1', true, 'npm test', undefined, undefined],
      ['1.2', false, undefined, ['a.js', 'b.js'], ['1.1']],
      ['1.3', false, null, undefined, undefined],
    ],
  },
  'design document': {
    text: '---\ncanonical_spec: openspec\nhandoff_hash: abc\n---\n\n## Approach\n\n- One function\n\n## Implementation Divergence\n\nTwo.\n',
    read(text) {
      const { handoffHash, findings, wording } = parseDesignDoc('x.md', text, 'x');
      return { value: [handoffHash, wording.includes('Two.')], findings, wording };
    },
    value: ['abc', false],
  },
  'CHANGE.md': {
    text: '# CHANGE: Greet\n\n- Change ID: other\n\n## Why\n\nPeople like it.\n\n## Out of scope\n\n- Waving\n',
    read(text) {
      const { shown, ...rest } = parseChange(source(text), 'x');
      return { value: [shown.why, shown.excluded], ...rest };
    },
    value: [['People like it.'], ['Waving']],
    findings: ['flow-other-change'],
  },
  'REQUIREMENT.md with a list': {
    text: '## User stories\n\n- I am greeted\n\n## Acceptance criteria\n\n- AC-1: Ada is greeted\n- AC-2: Nobody is greeted\n',
    read(text) {
      const { items, ...rest } = parseRequirement(source(text), 'x');
      return { value: items.map(({ id, text }) => `${id} ${text}`), ...rest };
    },
    value: ['AC-1 Ada is greeted', 'AC-2 Nobody is greeted'],
  },
  'REQUIREMENT.md with headings': {
    text: '## User stories\n\n- I am greeted\n\n## Acceptance criteria\n\n### AC-1 · Named\n\n- Given Ada\n- Then greeted\n\n### AC-3 · Nameless\n\n- Given nobody\n- Then greeted\n',
    read: (text) => MARKDOWN['REQUIREMENT.md with a list'].read(text),
    value: ['AC-1 Named: Given Ada; Then greeted', 'AC-3 Nameless: Given nobody; Then greeted'],
  },
  'DESIGN.md': {
    text: '## Tech stack\n\nNode.\n\n## Decisions\n\n- One function\n\n## Breaking changes\n\n- Waving goes\n',
    read(text) {
      const { shown, ...rest } = parseDesign(source(text), 'x');
      return { value: [shown.stack, shown.breaking], ...rest };
    },
    value: [['Node.'], ['Waving goes']],
  },
  'TASK.md': {
    text: `## Tasks

<task id="T1" status="done">
  <write_files>a.js; b.js</write_files>
  <action>Greet.</action>
  <verify>npm test</verify>
</task>
<task id="T2" parallel="true" status="pending">
  <write_files>
    - c.js
    - d.js
  </write_files>
  <action>Shout.</action>
  <verify>npm test</verify>
  <depends_on>T1</depends_on>
</task>
`,
    read(text) {
      const { tasks, findings } = parseTaskBlocks('x.md', text);
      return { value: tasks.map((t) => [t.id, t.isTicked, t.isParallel, t.writes, t.run, t.after]), findings };
    },
    value: [
      ['T1', true, false, ['a.js', 'b.js'], 'npm test', []],
      ['T2', false, true, ['c.js', 'd.js'], 'npm test', ['T1']],
    ],
  },
  'REVIEW.md': {
    text: '## Findings\n\n### Critical\n\n- It leaks [fixed]\n- It hangs\n\n### Minor\n\n- A typo [deferred]\n\n## Lessons\n\n- Close files\n- Set limits\n',
    read(text) {
      const { remarks, lessons, findings } = parseReview(source(text), 'x');
      return { value: [remarks.map((each) => [each.isCritical, each.disposition]), lessons], findings };
    },
    value: [
      [
        [true, 'fixed'],
        [true, null],
        [false, 'deferred'],
      ],
      ['Close files', 'Set limits'],
    ],
    findings: ['flow-undisposed'],
  },
  'TEST.md': {
    text: '## Verification commands\n\n```sh\ncd app\nnpm test\n```\n\n## Scripts\n\n### UAT-1 · Greeting\n\n- Open it\n- Result: open\n',
    read(text) {
      const { commands, scripts, findings } = parseTest(source(text), 'x');
      return { value: [commands, scripts], findings };
    },
    value: [['cd app && npm test'], [{ id: 'UAT-1', text: 'Greeting; Open it' }]],
  },
  'UAT.md': {
    text: '## AC-1 · Named\n\n- Result: passed\n\n## AC-2 · Nameless\n\n- Tried: twice\n- Result: failed\n\n## Others\n\n- UAT-1: passed\n- UAT-2: failed\n',
    read: (text) => ({ value: failuresIn(text).map(({ id }) => id) }),
    value: ['AC-2', 'UAT-2'],
  },
  'a summary': {
    text: ['What was done', 'Files changed', 'Verify output', 'Self-check', 'Boundary check', 'Self-check method']
      .map((title) => `## ${title}\n\n- Some\n`)
      .join('\n'),
    read: (text) => ({ findings: summaryFindings(source(text)) }),
  },
  'CONTEXT.md': {
    text: '## Overview\n\nIt greets, see AGENTS.md:2\n\n## Tech stack\n\n- Node\n',
    read: (text) => ({ findings: contextFindings(source(text), { 'AGENTS.md': 3 }) }),
  },
  "a protocol's artifact": {
    text: '## Risks\n\n- Few\n\n## Roll-out plan\n\nAt once.\n',
    read: (text) => ({ findings: artifactFindings('x.md', text, [['Risks'], ['Roll-out plan']]) }),
  },
  'SKILL.md': {
    text: '---\nname: greet\ndescription: Greets people\n---\n\n# Greet\n\n- Say hello\n',
    read: (text) => ({ findings: lintSkill('greet/SKILL.md', text) }),
  },
};

const picking = (parse, pick) => (text) => {
  const parsed = parse(text);
  return parsed.refused ? parsed : { value: pick(parsed) };
};

export const YAML = {
  config: {
    text: 'default_workflow: classic\nnative:\n  archive_confirmation: required\nhook:\n  allow_paths: [docs, notes]\nchecks:\n  - id: test\n    run: "npm test"\n    optional: false\n',
    read: picking(parseConfig, ({ value }) => [
      value.default_workflow,
      value.native.archive_confirmation,
      value.hook.allow_paths,
      value.checks,
    ]),
    value: ['classic', 'required', ['docs', 'notes'], [{ id: 'test', run: 'npm test', optional: false }]],
  },
  'a config of one line': {
    text: 'default_workflow: classic\n',
    read: picking(parseConfig, ({ value }) => value.default_workflow),
    value: 'classic',
  },
  'children.yaml': {
    text: 'schema: comet.native.children.v2\nchildren:\n  - name: greet\n    covers: [A1]\n    writes: [a.js, b.js]\n    check: "npm test"\n',
    read(text) {
      const { children, findings } = parseChildren('x.yaml', text, ITEMS, 'brief.md');
      return { value: children.map(({ name, covers, writes, check }) => [name, covers, writes, check]), findings };
    },
    value: [['greet', ['A1'], ['a.js', 'b.js'], 'npm test']],
  },
  'delta.yaml': {
    text: `schema: comet.native.delta.v1\ncapability: greet\nbase_hash: ${HASH}\nbase_version: 1\noperations:\n  - id: greet.name\n    operation: add\n    body: |\n      It greets.\n`,
    read: picking(
      (text) => parseNativeDelta('x.yaml', text),
      ({ value }) => value.operations,
    ),
    value: [{ id: 'greet.name', operation: 'add', body: 'It greets.' }],
  },
  protocol: {
    text: 'protocol: 1\nname: greet\nnodes:\n  - id: write\n    writes: [src, test]\n    checks:\n      - id: test\n        run: "npm test"\n  - id: ask\n    questions:\n      - Good?\n',
    read: picking(
      (text) => parseProtocol('x.yaml', text, { hasSkill: () => true, hasCheck: () => false }),
      ({ nodes }) => nodes.map(({ id, writes, checks }) => [id, writes, checks.map(({ run }) => run)]),
    ),
    value: [
      ['write', ['src', 'test'], ['npm test']],
      ['ask', [], []],
    ],
  },
};

export const JSON_INPUT = {
  'a handoff': {
    text: '{\n  "summary": "Done",\n  "known_limits": ["Slow", "Loud"]\n}\n',
    read: picking(
      (text) => readHandoff(undefined, { path: 'x.json', text }),
      ({ summary, known_limits }) => ({ summary, known_limits }),
    ),
    value: { summary: 'Done', known_limits: ['Slow', 'Loud'] },
  },
  "a Verifier's answer": {
    text: 'Of {A1}:\n\n```json\n{\n  "packet": "p",\n  "summary": "Read",\n  "acceptance": [{ "id": "A1", "result": "failed", "reason": "Mute" }]\n}\n```\n',
    read: picking(
      (text) => parseAnswer(text, ['A1'], String),
      ({ acceptance }) => acceptance,
    ),
    value: [{ id: 'A1', result: 'failed', reason: 'Mute' }],
  },
};

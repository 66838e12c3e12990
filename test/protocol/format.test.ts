import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mermaidOf } from '../../src/documents/protocol-graph.ts';
import { parseProtocol } from '../../src/documents/protocol-text.ts';
import { REPOSITORY } from '../support/project.ts';
import { agentWrites, at, done, example, FOLDER, started } from './support.ts';

const surroundings = { hasSkill: (name) => name === 'known', hasCheck: (id) => id === 'test' };
const parse = (text) => parseProtocol('p.yaml', text, surroundings);
const faults = (text) => parse(text).findings?.map(({ id, line }) => `${line} ${id}`) ?? [];
/** The first node is on line 4. */
const withNodes = (...nodes) => `protocol: 1\nname: p\nnodes:\n${nodes.map((node) => `  - ${node}\n`).join('')}`;

test.each([
  [['id: a\n    writs: [x]'], ['5 key-unknown']],
  [['id: a\n    checks:\n      - id: c\n        run: x\n        tmeout: 3'], ['8 key-unknown']],
  [['title: A'], ['4 key-missing']],
  [['id: A b'], ['4 value-invalid']],
  [['id: a', '{id: a, on_success: end}'], ['5 protocol-id-repeated']],
  [['id: archive'], ['4 protocol-id-reserved']],
  [['id: a\n    on_success: c', 'id: b'], ['5 protocol-node-unknown']],
  [['id: a\n    on_failure: end'], ['5 protocol-node-unknown']],
  [['{id: a, questions: [{ask: Q, options: [{id: o, label: L, next: z}]}]}'], ['4 protocol-node-unknown']],
  [['{id: a, on_success: end}', 'id: b'], ['5 protocol-node-unreachable']],
  [['{id: a, on_success: end, on_failure: b}', '{id: b, on_success: a}'], []],
  [
    ['id: a', '{id: b, on_success: a}'],
    ['4 protocol-no-end', '5 protocol-no-end'],
  ],
  [['{id: a, on_success: a, on_failure: b}', 'id: b'], ['4 protocol-no-end']],
  [['{id: a, questions: [{ask: Q, options: [{id: o, label: L, next: a}]}]}'], ['4 protocol-no-end']],
  [['id: a\n    skills:\n      - known\n      - absent'], ['7 protocol-skill-missing']],
  [['{id: a, checks: [test, npm test]}'], ['4 protocol-check-unknown']],
  [['{id: a, checks: [{id: c, run: x}, {id: c, run: y}]}'], ['4 protocol-id-repeated']],
  [['{id: a, artifacts: [comet-state.yaml]}'], ['4 protocol-path-closed']],
  [['{id: a, artifacts: [../other/NOTES.md]}'], ['4 value-invalid']],
  [['{id: a, checks: [{id: c, run: x, cwd: ..}]}'], ['4 value-invalid']],
  [['id: a\n   id: b'], ['5 yaml-invalid']],
])('%j gives %j', (nodes, expected) => {
  expect(faults(withNodes(...nodes))).toEqual(expected);
});

test.each([
  ...['/etc', '~/x', 'C:/x', '../x', 'a/../../x', 'a\\b', '!src', './!src'].map((path) => [path, 'value-invalid']),
  ...['.comet', './.git/hooks', '.specs', '.specs/other/x.md'].map((path) => [path, 'protocol-path-closed']),
])('no node may write %s', (path, code) => {
  expect(faults(withNodes(`id: a\n    writes:\n      - ok\n      - '${path}'`))).toEqual([`7 ${code}`]);
});

test('any data at all is a protocol or a finding', () => {
  const shaped = fc.record({ schemaVersion: fc.constant(1), nodes: fc.array(fc.record({ id: fc.string() })) });
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), shaped), (data) => {
      const parsed = parse(JSON.stringify(data));
      expect(parsed.nodes ?? parsed.findings).not.toHaveLength(0);
    }),
  );
});

test.each(['incident-review', 'translation'])('the spelled-out form of %s reads back as itself', (name) => {
  const route = parse(example(name));
  expect(route.name).toBe(name);
  expect(parse(JSON.stringify(route))).toEqual(route);
});

test.each(['content/en/compose.md', 'content/zh-CN/compose.md', 'docs/protocols.md'])(
  'the protocol in %s is valid',
  (file) => {
    const [, text] = fs.readFileSync(`${REPOSITORY}/${file}`, 'utf8').match(/```yaml\n([\s\S]*?)```/);
    expect(faults(text)).toEqual([]);
  },
);

test("the picture has every edge, and a user's text stays inside its label", () => {
  const title = JSON.stringify('"] --> x\nclick a <b>%% direction TB');
  const question = '{ask: Q, options: [{id: go, label: 好}, {id: redo, label: "a|b", next: graph}]}';
  const route = parse(withNodes(`{id: graph, title: ${title}, writes: [x]}`, `{id: b, questions: [${question}]}`));
  expect(mermaidOf(route, 'failure').split('\n  ')).toEqual([
    'flowchart TD',
    'start(["start"]) --> n1',
    'n1["#34;#93; --#62; x click a #60;b#62;#37;#37; direction#32;TB"]',
    'n2{{"b"}}',
    'evidence(["evidence"]) --> archive(["archive"])',
    'n1 --> n2',
    'n2 --> evidence',
    'n2 -- "a#124;b" --> n1',
    'n2 -. "failure" .-> n1',
    'evidence -. "failure" .-> n1',
  ]);
});

describe("flow-comet's JSON", () => {
  const file = (id, ...paths) => ({ id, kind: 'file', required: true, paths, pathBase: 'specs-root' });
  const kernel = (more = {}, skill = 'flow-comet-think') =>
    JSON.stringify(
      {
        schemaVersion: 1,
        kind: 'workflow-kernel',
        name: 'My Flow',
        nodes: [
          { id: 'off', disabled: true },
          { id: 'think', responsibility: 'Think.', implementation: { skill }, outputSchemas: ['idea'] },
          { id: 'execute', requiredSkillCalls: [{ skill: 'absent', enforcement: 'advisory' }], guardrails: [] },
          { id: 'archive', outputSchemas: ['kept'] },
        ],
        edges: [{ from: 'think', to: 'archive', condition: 'success' }],
        outputSchemas: [
          { id: 'idea', artifacts: [file('a', '<change-id>/IDEA.md', '<change-id>/*-IDEA.md')] },
          { id: 'kept', artifacts: [file('b', 'archive/*-<change-id>'), file('c', 'archive/*-<change-id>/LEFT.md')] },
        ],
        ...more,
      },
      null,
      1,
    );

  test('runs in the order of its list, under its whitelist', () => {
    const writeWhitelist = { think: ['.specs/<change-id>/', '.comet/'], execute: ['calc/', 'README.md'] };
    const p = started(kernel({ writeWhitelist }));
    expect(p.refusal('.comet/config.yaml')).not.toBeNull();
    expect(at(done(agentWrites(p, { [`${FOLDER}/FIRST-IDEA.md`]: 'An idea.' })))).toBe('execute work-execute');
    expect(p.refusal('src/greet.js')).toContain('calc, README.md');
    expect(done(agentWrites(p, { 'calc/add.py': 'pass\n' })).change.phase).toBe('pre-archive');
    done(agentWrites(p, { [`${FOLDER}/LEFT.md`]: 'Nothing.' }));
    expect(p.exists(`${p.ok('next', '--confirmed').artifacts.changeDir}/LEFT.md`)).toBe(true);
  });

  test('without a whitelist, only its building nodes write source', () => {
    expect(parse(kernel()).nodes.map(({ writes }) => writes.includes('.'))).toEqual([false, true, false]);
  });

  test('a finding points at the node in that file', () => {
    expect(faults(kernel({}, 'absent'))).toEqual(['10 protocol-skill-missing']);
    expect(faults(kernel({ writeWhitelist: { think: ['../x/'] } }))).toEqual(['10 value-invalid']);
    expect(faults(kernel({ outputSchemas: [{ id: 'kept' }] }))).toEqual(['10 protocol-output-unknown']);
    expect(faults(kernel({ schemaVersion: 2 }))).toEqual(['2 value-invalid']);
  });
});

import { parseResults } from '../../src/documents/judgements.ts';
import { withoutComments } from '../../src/documents/markdown.ts';
import { matchTask } from '../../src/documents/match-task.ts';
import { mergeSpec } from '../../src/documents/merge-spec.ts';
import { requirementHashes } from '../../src/documents/openspec-parts.ts';
import { readCargo } from '../../src/documents/results/cargo.ts';
import { mayHideFailures, unreadRunners } from '../../src/documents/results/doubts.ts';
import { readJest } from '../../src/documents/results/jest.ts';
import { readJunit } from '../../src/documents/results/junit.ts';
import { readNodeSpec } from '../../src/documents/results/node-spec.ts';
import { readTap } from '../../src/documents/results/tap.ts';
import { readVitest } from '../../src/documents/results/vitest.ts';
import { fileLinks, placeholderFindings } from '../../src/documents/skill-prose.ts';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { untick } from '../../src/documents/tasks.ts';
import { readUtterance } from '../../src/documents/utterance.ts';
import { JSON_INPUT, MARKDOWN, YAML } from './samples.ts';

const { spec, tasks } = MARKDOWN;
/** A log reaches its readers in lines of at most 2000 characters. */
const log = (reader, text) => ({
  text,
  read: (printed) => reader(printed.split('\n').map((line) => line.slice(0, 2000))),
});

/** Every reader of text, with a sample that takes it past its first checks. */
export const READERS = Object.entries({
  ...MARKDOWN,
  ...YAML,
  ...JSON_INPUT,
  'a canonical spec': { text: MARKDOWN.delta.text.replace('ADDED ', ''), read: requirementHashes },
  'a spec to merge': { ...spec, read: (text) => mergeSpec(specBaseOf(spec.text).sections, `${spec.text}More\n`, text) },
  'a spec to match': { ...spec, read: (text) => matchTask('Greet people', { greet: text }) },
  'tasks to untick': { ...tasks, read: untick },
  comments: { text: 'a <!-- b --> `<!-- c -->`\n', read: withoutComments },
  "a skill's prose": {
    text: 'See [a](a.md)\n\nTODO\n',
    read: (text) => [fileLinks(text), placeholderFindings('x', text)],
  },
  results: { text: 'A1=pass; A2=fail: cut off\n', read: parseResults },
  'a request': { text: 'Do not commit, but continue greet\n', read: (text) => readUtterance(text, ['greet']) },
  JUnit: {
    text: '<testsuite tests="1">\n<testcase name="a" classname="b">\n<failure message="c">d</failure>\n</testcase>\n</testsuite>\n',
    read: readJunit,
  },
  TAP: log(
    readTap,
    'TAP version 13\n# Subtest: a\n    not ok 1 - b\n      ---\n      error: c\n      ...\n    1..1\nnot ok 1 - a\n1..1\n# fail 1\n',
  ),
  Cargo: log(
    readCargo,
    '     Running tests/a.rs (target/a-1)\nrunning 1 test\ntest a ... FAILED\n---- a stdout ----\nb\nfailures:\n    a\ntest result: FAILED. 0 passed; 1 failed; 0 ignored\n',
  ),
  Vitest: log(
    readVitest,
    ' RUN  v4.0.0 /a\n FAIL  a.test.js > b\nError: c\n Test Files  1 failed (1)\n      Tests  1 failed (1)\n',
  ),
  Jest: log(
    readJest,
    'FAIL a.test.js\n  ● a › b\n\n    c\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 total\n',
  ),
  "Node's reporter": log(
    readNodeSpec,
    '▶ a\n  ✖ b (1ms)\n✖ a (1ms)\nℹ tests 1\nℹ suites 1\nℹ pass 0\nℹ fail 1\n✖ failing tests:\ntest at a.js:1:1\n✖ b (1ms)\n  c\n',
  ),
  'other runners': log(
    (lines) => [unreadRunners(lines), mayHideFailures('a && b', lines, 1)],
    '=== 1 failed in 1s ===\n',
  ),
});

/** What opens or closes something in one of the formats. */
export const MARKS = [
  ...' \t\n\r#*-+>|`~"\'\\/:,.()[]{}<&!?@%\0\u00a0\u3000\ufeff\u200b•：，“【中😀',
  ...[
    '```\n',
    '<!--',
    '-->',
    '---\n',
    '- ',
    '- [ ] ',
    '# a\n',
    '1.',
    'A1',
    '<task ',
    '&a ',
    '*a',
    '__proto__: ',
    'constructor',
  ],
];

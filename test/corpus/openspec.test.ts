import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseDelta } from '../../src/documents/delta.ts';
import { requirementHashes } from '../../src/documents/openspec-parts.ts';
import { parseTasks, untick } from '../../src/documents/tasks.ts';
import { mergeDeltas } from '../../src/workflows/classic/merge.ts';
import { withStaging } from '../../src/workflows/classic/openspec.ts';
import { openspecModule } from '../support/openspec.ts';
import { shared } from '../support/shared.ts';

const { parseDeltaSpec, extractRequirementsSection } = await openspecModule('core/parsers/requirement-blocks.js');
const { countScenarios } = await openspecModule('core/parsers/requirement-text.js');
const { countTasksFromContent } = await openspecModule('utils/task-progress.js');

const read = (file) => fs.readFileSync(shared('corpus', file), 'utf8');
const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
const files = ['classic', 'openspec'].flatMap((folder) =>
  fs.readdirSync(shared('corpus', folder), { recursive: true }).map((file) => `${folder}/${file}`),
);
const taskLists = files.filter((file) => file.endsWith('/tasks.md'));
const deltas = files.filter((file) => /\/changes\/.*\/specs\/.*\/spec\.md$/.test(file));
const canonicals = files.filter((file) => /\/openspec\/specs\/.*\/spec\.md$/.test(file));

test('the corpus has files of each kind', () => {
  for (const kind of [taskLists, deltas, canonicals]) expect(kind.length).toBeGreaterThan(0);
});

test.each(taskLists)('%s has the tasks that OpenSpec counts', (file) => {
  const source = read(file);
  const tasks = parseTasks(source);
  expect({ total: tasks.length, completed: tasks.filter(({ done }) => done).length }).toEqual(
    countTasksFromContent(source),
  );
  expect(parseTasks(windows(source))).toEqual(tasks);
  expect(parseTasks(untick(source))).toEqual(tasks.map((task) => ({ ...task, done: false })));
  expect(untick(source).replaceAll('[x]', '[ ]')).toBe(source.replaceAll('[x]', '[ ]'));
});

test.each(deltas)('%s holds what OpenSpec reads in it', (file) => {
  const source = read(file);
  const [ours, theirs] = [parseDelta(file, source), parseDeltaSpec(source)];
  const named = (operation) => ours.requirements.filter((each) => each.operation === operation).map(({ name }) => name);
  expect(named('added')).toEqual(theirs.added.map(({ name }) => name));
  expect(named('modified')).toEqual(theirs.modified.map(({ name }) => name));
  expect(named('removed')).toEqual(theirs.removed);
  expect(named('renamed')).toEqual(theirs.renamed.map(({ from }) => from));
  const counts = [...theirs.added, ...theirs.modified].map(({ raw }) => countScenarios(raw.split('\n')));
  expect(ours.scenarios.length).toBe(counts.reduce((sum, count) => sum + count, 0));
  const passedOver = [...theirs.orphanedRequirements, ...theirs.skippedHeaders, ...theirs.unpairedRenames];
  expect(ours.findings.length > 0).toBe(passedOver.length > 0 || !ours.requirements.length || counts.includes(0));
  expect(parseDelta(file, windows(source))).toEqual(ours);
});

test.each(canonicals)('%s has a hash for each requirement that OpenSpec reads', (file) => {
  const hashes = requirementHashes(read(file));
  const names = extractRequirementsSection(read(file)).bodyBlocks.map(({ name }) => name);
  expect(Object.keys(hashes)).toEqual([...new Set(names)]);
  expect(requirementHashes(windows(read(file)))).toEqual(hashes);
});

test('every sound delta that only adds creates a spec, then modifies its Windows copy, as OpenSpec accepts', async () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-test-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const adding = deltas
    .map((file, index) => ({ capability: `c${index}`, path: file, text: read(file) }))
    .filter((delta) => {
      const { requirements, findings } = parseDelta(delta.path, delta.text);
      return !findings.length && requirements.every(({ operation }) => operation === 'added');
    });
  const created = await mergeDeltas({ root, home: 'openspec', name: 'create', deltas: adding });
  expect(created.findings).toEqual([]);

  for (const spec of created.specs) {
    fs.mkdirSync(path.dirname(path.join(root, spec.path)), { recursive: true });
    fs.writeFileSync(path.join(root, spec.path), windows(spec.after));
  }
  const reword = (text) => text.replace(/^### Requirement:.*\n/m, '$&From now on:\n');
  const modifying = adding.map((delta) => ({
    ...delta,
    text: reword(delta.text.replaceAll('## ADDED', '## MODIFIED')),
  }));
  const modified = await mergeDeltas({ root, home: 'openspec', name: 'modify', deltas: modifying });
  expect(modified.findings).toEqual([]);
  expect(modified.specs.map(({ after }) => after)).toEqual(created.specs.map(({ after }) => windows(reword(after))));

  const results = Object.fromEntries(modified.specs.map((spec) => [spec.path.replace('openspec/', ''), spec.after]));
  const { summary } = await withStaging(results, (staging) => staging.run('validate', '--specs'));
  expect(summary.totals).toEqual({ items: adding.length, passed: adding.length, failed: 0 });
  expect(adding.length).toBeGreaterThan(20);
});

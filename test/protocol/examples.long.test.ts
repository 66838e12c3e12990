import { expect, test } from 'vitest';
import { ci, onBranch, said } from '../ci/branch.ts';
import { agentWrites, at, done, example, FOLDER, started, withProtocol } from './support.ts';

const TIMELINE = '# 1. Events\n\n09:02 the disk filled.\n\n# 影响\n\nUploads failed for an hour.\n';
const ANALYSIS = '# Causes\n\nLogs were never rotated.\n\n# Actions\n\n- Rotate them.\n';

function analysed(p) {
  expect(at(done(agentWrites(p, { [`${FOLDER}/TIMELINE.md`]: TIMELINE })))).toBe('analysis work-analysis');
  return done(agentWrites(p, { [`${FOLDER}/ANALYSIS.md`]: ANALYSIS }));
}

test('an incident review is written, published and merged, with each node held to its own files', () => {
  const p = onBranch(withProtocol(example('incident-review')));
  p.ok('new', 'job', '--workflow', 'own');
  expect(p.refusal(`${FOLDER}/TIMELINE.md`)).not.toBeNull();
  expect(p.ok('next').continuation.instructions).toContain('Node publish may write: docs/incidents/job.md');
  expect(p.ok('next', '--confirmed').continuation.instructions).toContain(
    `Write ${FOLDER}/TIMELINE.md, with real content under these headings: Events; Impact`,
  );
  for (const closed of ['docs/incidents/job.md', 'README.md', 'src/greet.js', `${FOLDER}/ANALYSIS.md`])
    expect(p.refusal(closed), closed).toContain('timeline');

  expect(done(p).codes).toEqual(['protocol-artifact-missing']);
  p.write({ [`${FOLDER}/TIMELINE.md`]: 'Events and Impact.\n\n# Events\n\nTBD\n' });
  expect(done(p).findings).toMatchObject([
    { code: 'brief-section-empty', line: 3 },
    { code: 'brief-section-missing', message: expect.stringContaining('Impact') },
  ]);

  const { continuation } = analysed(p);
  expect(continuation.instructions).toContain('Who should read this review?');
  expect(continuation.options[0]).toMatchObject({ id: 'everyone', label: 'Publish it in docs/incidents' });
  p.ok('next', '--choose', 'everyone');
  expect(p.refusal('docs/incidents/other.md')).toContain('may write only docs/incidents/job.md');
  agentWrites(p, { 'docs/incidents/job.md': '# Summary\n\nA full disk.\n\n# Actions\n\nRotate logs.\n' });
  expect(at(done(p))).toBe('publish publish/1');

  // Nothing but the user's word stands behind it.
  expect(at(p.ok('next', '--confirmed'))).toBe('evidence confirm-archive');
  expect(said(ci(p.commit()))).toContain('ci-change-unverified .specs/job/comet-state.yaml');
  const { change, artifacts } = p.ok('next', '--confirmed');
  expect(change.status).toBe('done');
  expect(p.state(artifacts.statePath)).toMatchObject({
    schema: 'comet-harness.flow.v1',
    verification: { assurance: 'checks-only' },
    builder_handoff: { scope: [{ path: 'docs/incidents/job.md' }] },
  });
  expect(p.refusal('src/greet.js')).toBeNull();

  expect(ci(p.commit()).exitCode).toBe(0);
  const edited = ci(p.edit('docs/incidents/job.md', 'A full disk', 'Bad luck').commit());
  expect(edited).toMatchObject({ exitCode: 65, findings: [{ path: 'docs/incidents/job.md' }] });
});

test('an answer can skip a node, whose artifact is then not asked for', () => {
  const p = started(example('incident-review'), { language: 'zh-CN' });
  analysed(p);
  const again = p.ok('next', '--choose', 'nobody-yet', '--note', 'Why no alert?');
  expect(again.continuation.instructions).toContain('用户说：Why no alert?');

  expect(at(done(p))).toBe('analysis analysis/1');
  expect(at(p.ok('next', '--choose', 'team'))).toBe('evidence confirm-archive');
  expect(p.ok('next', '--confirmed').change.status).toBe('done');
});

test('a translation is checked by a command, judged by a Verifier, and repaired after each', () => {
  const french = (greeting) => ({ 'locales/fr.json': JSON.stringify({ greeting }) });
  const p = started(example('translation'), { files: { 'locales/en.json': '{"greeting": "Hello, {name}"}' } });
  expect(p.refusal('locales/fr.json')).not.toBeNull();
  done(agentWrites(p, { [`${FOLDER}/GLOSSARY.md`]: '# Terms\n\nHello: Bonjour\n\n# Tone\n\nFormal.\n' }));
  p.ok('next', '--confirmed');
  expect(p.refusal('locales/en.json')).not.toBeNull();
  expect(p.shellHook('sed -i s/Hello/Hi/ locales/en.json').permissionDecision).toBe('deny');

  const broken = done(agentWrites(p, french('Bonjour, {nom}')));
  expect(at(broken)).toBe('translate work-translate');
  expect(broken.findings[0].message).toContain('Missing or altered: greeting');
  expect(broken.continuation.instructions).toContain('Translate every message');

  p.verifierWill({ results: { A2: 'failed' } }, {});
  expect(done(p.write(french('Salut, {name}')))).toMatchObject({
    change: { phase: 'translate' },
    codes: ['item-failed'],
  });
  expect(p.packets()[0].documents).toMatchObject([{ path: `${FOLDER}/GLOSSARY.md` }]);

  const { change, summary } = done(p.write(french('Bonjour, {name}')));
  expect(change.status).toBe('done');
  expect(summary).toContain('Items passed: 2 (independently verified). Checks passed: 1.');
});

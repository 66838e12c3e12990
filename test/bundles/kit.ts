import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { sha256 } from '../../src/engine/digest.ts';
import { contentHash } from '../../src/eval/content-hash.ts';
import { gridOf, saveExperiment, saveRecord } from '../../src/eval/layout.ts';

export const skill = (name = 'tidy', version = '1.0.0') =>
  `---\nname: ${name}\ndescription: Tidies notes. Use when notes are untidy.\nmetadata:\n  version: ${version}\n---\nSort the lines.\n`;

export const PICTURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x00, 0xff]);

/** A bundle with one of everything. */
export const KIT = {
  'kit/bundle.yaml': `apiVersion: comet/v1alpha1
kind: SkillBundle
metadata: {name: kit, version: 1.0.0, description: Keeps notes tidy}
skills: [{id: tidy, path: tidy}]
resources:
  rules: [{id: style, path: style.md}]
  hooks: [{id: greet, event: SessionStart, runtime: node, path: greet.cjs}]
  protocols: [{id: release, path: release.yaml}]
`,
  'kit/tidy/SKILL.md': skill(),
  'kit/tidy/logo.png': PICTURE,
  'kit/tidy/scripts/sort.sh': '#!/bin/sh\nsort "$1"\n',
  'kit/style.md': 'Keep notes sorted.\n',
  'kit/greet.cjs': "console.log('Hello from the kit');\n",
  'kit/release.yaml': fs.readFileSync(`${import.meta.dirname}/../../examples/protocols/incident-review.yaml`, 'utf8'),
};

/** Records an evaluation of a folder as it is now. `outcomes` are those of the skill's runs. */
export function evaluate(p, folder, outcomes = ['passed', 'passed', 'passed'], more = {}) {
  const experiment = {
    schema: 'comet-harness.eval.v1',
    id: 'trial',
    startedAt: new Date().toISOString(),
    skill: { name: 'tidy', hash: contentHash(p.file(folder)) },
    tasks: [{ name: 'sort', prompt: 'Sort.' }],
    treatments: ['CONTROL', 'tidy'],
    count: 3,
    partial: false,
    threshold: null,
    ...more,
  };
  saveExperiment(p.root, experiment);
  for (const cell of gridOf(experiment)) {
    const outcome = cell.treatment === 'CONTROL' ? 'failed' : outcomes[cell.repeat - 1];
    if (outcome) saveRecord(p.root, experiment.id, { ...cell, outcome });
  }
  return p;
}

/** Runs a command for its question, and then with the answer. */
export function agreed(p, ...args) {
  const [option] = p.ok(...args).continuation.options;
  return p.run(...option.commandArgs.slice(1));
}

/** Writes an archive as another tool might: a skill, then `entries`, under a manifest that has every hash right. */
export async function foreignArchive(p, entries, index = {}) {
  const all = [{ name: 'skills/tidy/SKILL.md', body: skill() }, ...entries];
  const files = Object.fromEntries(all.map(({ name, body = '' }) => [name, sha256(body)]));
  const manifest = {
    schema: 'comet-harness.bundle.v1',
    name: 'tidy',
    version: '1.0.0',
    description: '',
    hooks: [],
    files,
    ...index,
  };
  const members = [{ name: 'bundle.json', body: JSON.stringify(manifest) }, ...all];
  const tar = await packTar(
    members.map(({ body = '', ...header }) => ({ header: { size: Buffer.byteLength(body), ...header }, body })),
  );
  const file = `${p.box}/foreign.tgz`;
  fs.writeFileSync(file, gzipSync(tar, { level: 1 }));
  return file;
}

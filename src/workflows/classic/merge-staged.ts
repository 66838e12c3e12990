import { parseDelta } from '../../documents/delta.ts';
import { readLines } from '../../documents/lines.ts';
import { partsOf, sectionsNamed } from '../../documents/openspec-parts.ts';
import type { Finding } from '../../engine/finding.ts';
import type { Merge, MergeInput } from './merge.ts';
import { type Prepared, prepare } from './merge-prepare.ts';
import { saySame, splice } from './merge-splice.ts';
import { type Staging, withStaging } from './openspec.ts';

const specFile = ({ capability }: Prepared): string => `specs/${capability}/spec.md`;
const refusal = (reason: string): Finding => ({ id: 'merge-refused', params: { reason } });

/** Has OpenSpec archive a copy of the change, and carries what it merged back into the original text. */
export async function mergeStaged(input: MergeInput): Promise<Merge> {
  const { name, retire } = input;
  const targets = input.targets.map((target) => prepare(target, input));
  const findings = targets.flatMap((target) => target.findings);
  if (findings.length) return { findings, specs: [] };

  // The merge is the same under every schema, so the project's own need not be copied.
  const files = { [`changes/${name}/.openspec.yaml`]: `schema: spec-driven\nretire_capabilities: ${retire}\n` };
  for (const target of targets) {
    files[`changes/${name}/${specFile(target)}`] = target.staged.delta;
    if (target.staged.spec !== null) files[specFile(target)] = target.staged.spec;
  }
  return withStaging(files, async (staging) => {
    const { archive, status: [failure] = [] } = await staging.run('archive', name, '--yes');
    if (!archive) return { findings: await explain(staging, name, targets, failure), specs: [] };
    // Anything that OpenSpec says it passed over would be lost.
    for (const warning of archive.warnings ?? []) {
      if (/\(it would leave|was not applied|goes with it/.test(warning)) findings.push(locate(warning, targets));
    }
    const specs = targets.map((target) => {
      const { spec: path, before, names } = target;
      const merged = staging.read(specFile(target));
      if (before === null || merged === null) return { path, before, after: merged };
      const after = splice(before, merged, names);
      if (!saySame(after, merged)) findings.push({ id: 'merge-differs', path });
      return { path, before, after };
    });
    return { findings, specs: findings.length ? [] : specs };
  });
}

/** When validation stops an archive, OpenSpec gives the reasons only to another command. */
async function explain(
  staging: Staging,
  name: string,
  targets: Prepared[],
  { code = '', message = '', fix = '' } = {},
): Promise<Finding[]> {
  const errors = async (...args: string[]) =>
    ((await staging.run('validate', ...args)).items ?? []).flatMap(({ id, issues }) =>
      issues.filter(({ level }) => level === 'ERROR').map((issue) => ({ ...issue, id })),
    );
  let findings: Finding[] = [];
  if (code === 'archive_validation_failed') {
    findings = (await errors(name, '--type', 'change')).map((issue) => {
      const target = targets.find(({ capability }) => issue.path === `${capability}/spec.md`);
      return target ? inDelta(issue.message, target) : refusal(issue.message);
    });
  } else if (code === 'archive_spec_validation_failed') {
    const named = targets.find(({ capability }) => message.includes(`'${capability}'`));
    if (named && fix.includes('retire_capabilities')) return [{ ...refusal(fix), path: named.spec }];
    await staging.run('archive', name, '--yes', '--no-validate');
    const issues = await errors('--specs');
    findings = (named ? [named] : targets).flatMap((target) =>
      issues
        .filter(({ id }) => id === target.capability)
        .map((issue) => inSpec(issue.message, issue.path, target, staging.read(specFile(target)) ?? '')),
    );
  }
  return findings.length ? findings : [locate(message, targets)];
}

/** OpenSpec opens a message about a merge with the capability. */
function locate(message: string, targets: Prepared[]): Finding {
  const target = targets.find(({ capability }) => capability === message.match(/^(\S+?):? /)?.[1]);
  if (!target) return refusal(message);
  const [, line, reason] = message.match(/structurally invalid.*\nline (\d+): (.*)/) ?? [];
  if (!reason) return inDelta(message, target);
  const text = readLines(target.staged.spec ?? '')[Number(line) - 1]?.text;
  const from = readLines(target.before ?? '').slice(Number(line) - 1);
  return { ...refusal(reason), path: target.spec, line: from.find((each) => each.text === text)?.line ?? 1 };
}

function inDelta(message: string, { path, text }: Prepared): Finding {
  const named = parseDelta(path, text).requirements.findLast(({ name }) =>
    [`"${name}"`, `Requirement: ${name}"`].some((quoted) => message.includes(quoted)),
  );
  return { ...refusal(message), path, line: named?.line ?? 1 };
}

/** An issue in a merged spec gives its requirement by position, and any "###" heading counts as one. */
function inSpec(message: string, place: string, target: Prepared, merged: string): Finding {
  const headings = (text: string) =>
    partsOf(sectionsNamed(readLines(text), 'requirements')[0]?.lines ?? [], /^###\s+(.+)$/);
  const name = headings(merged)[Number(place.match(/^requirements\W(\d+)/)?.[1])]?.name;
  const line = headings(target.before ?? '').find((heading) => heading.name === name)?.line ?? 1;
  // The rest is an example spec, many lines long.
  const [reason = ''] = message.split(/ Expected headers| Example:|\n/);
  return { ...refusal(reason), path: target.before === null ? target.path : target.spec, line };
}

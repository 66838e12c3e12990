import type { Language } from '../../../content/index.ts';
import { numberAcceptance } from '../../documents/acceptance.ts';
import { type Brief, parseBrief } from '../../documents/brief.ts';
import { parseChildren } from '../../documents/children.ts';
import { isPlaceholder } from '../../documents/content-rules.ts';
import { coverageFindings } from '../../documents/coverage.ts';
import { parseSpec } from '../../documents/spec.ts';
import { digest } from '../../engine/digest.ts';
import type { Finding } from '../../engine/finding.ts';
import type { Check } from '../../store/config.ts';
import { checkPlan, planHash } from '../check-plan.ts';
import type { Requirements } from '../facts.ts';
import { childTasks } from './children.ts';
import { BRIEF, CHILDREN, DELTA } from './files.ts';

const SHORTEST_REASON = 4;

/** All that the result depends on. The brief's text is null when it cannot be read. */
export interface Sources {
  folder: string;
  language: Language;
  checks: readonly Check[];
  brief: { path: string; text: string | null };
  /** A spec with a delta has `untouched`: the ranges of lines that it leaves as they were. */
  specs: { capability: string; source: string; path: string; text: string; untouched?: [number, number][] }[];
  children: { path: string; text: string } | null;
  removals: string[];
  /** Another tool's older briefs have no directory structure. */
  needsStructure: boolean;
  /** Whether there is a removal or a spec file, readable or not. */
  hasSpecs: boolean;
  /** What went wrong in reading the files. */
  findings: Finding[];
}

type Parsed = Omit<Requirements, 'documents' | 'specs' | 'anchors' | 'confirmation'> & { exemption: string | null };

/** Those that lie in none of the ranges of lines. Both are in the document's order. */
function outside<Part extends { line: number }>(parts: Part[], ranges: [number, number][] = []): Part[] {
  let next = 0;
  return parts.filter(({ line }) => {
    while ((ranges[next]?.[1] ?? line) < line) next++;
    return line < (ranges[next]?.[0] ?? Infinity);
  });
}

/** Pure, so that its result can be remembered for as long as the sources are the same. */
export function parseRequirements(sources: Sources): Parsed {
  const { path, text } = sources.brief;
  const brief = parseBrief(path, text ?? '', sources.language);
  const specs = sources.specs.map((spec) => ({ ...parseSpec(spec.path, spec.text), ...spec }));
  const acceptance = numberAcceptance(
    { path, source: BRIEF, examples: brief.examples },
    specs.map(({ scenarios, untouched, ...spec }) => ({
      ...spec,
      scenarios: outside(scenarios, untouched),
    })),
  );
  const findings = [
    ...(text === null
      ? []
      : brief.findings.filter(({ id }) => sources.needsStructure || id !== 'brief-structure-missing')),
    ...coverageFindings(path, brief.coverage, { items: acceptance.items, specs }),
    ...sources.findings,
    ...specs.flatMap((spec) => spec.findings),
    ...acceptance.findings,
    ...(text === null || sources.hasSpecs ? [] : exemptionFindings(brief, path, sources.folder)),
  ];

  const file = sources.children;
  const { children = [], findings: unfit = [] } = file
    ? parseChildren(file.path, file.text, acceptance.items, BRIEF)
    : {};
  const checks = checkPlan(
    checkPlan(sources.checks, brief.commands, 'brief'),
    children.flatMap(({ check }) => check ?? []),
    'child',
  );
  const delegated = file && childTasks(file.path, children, acceptance.items, checks, sources.language);
  findings.push(...unfit, ...(delegated?.findings ?? []));
  const parts = {
    [BRIEF]: digest([brief.wording, brief.examples.length]),
    ...Object.fromEntries(
      specs.map(({ source, wording, scenarios, untouched }) => [
        source,
        digest([wording, scenarios.length, ...(untouched ? [DELTA] : [])]),
      ]),
    ),
    ...Object.fromEntries(sources.removals.map((capability) => [`specs/${capability}`, 'removed'])),
    ...(file && { [CHILDREN]: digest(children.map(({ line, ...child }) => child)) }),
    checks: planHash(checks),
  };
  return {
    hash: digest(parts),
    parts,
    wording: [brief, ...specs].flatMap(({ wording }) => wording).join('\n'),
    findings,
    acceptance: acceptance.items,
    checks,
    delegated: delegated?.tasks,
    structure: brief.structure,
    exemption: specs.length + sources.removals.length ? null : (brief.exemption?.reason ?? null),
  };
}

function exemptionFindings({ exemption }: Brief, path: string, folder: string): Finding[] {
  if (!exemption) return [{ id: 'spec-missing', params: { folder }, path, line: 1 }];
  const { reason, line } = exemption;
  const isReasoned = !isPlaceholder(reason) && reason.length >= SHORTEST_REASON && !/^(?:none|n\/a)\W*$/i.test(reason);
  return isReasoned ? [] : [{ id: 'exemption-unreasoned', path, line }];
}

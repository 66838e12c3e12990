import type { Finding } from '../engine/finding.ts';
import type { Item } from '../engine/state.ts';
import type { Example } from './brief.ts';
import type { Spec } from './spec.ts';

interface Origin {
  /** Relative to the project, for findings. */
  path: string;
  /** Relative to the change's folder, for the items. */
  source: string;
}

/** Numbers the brief's examples, then each scenario that does not restate one, as A1..An. */
export function numberAcceptance(
  brief: Origin & { examples: Example[] },
  specs: (Origin & Pick<Spec, 'scenarios'>)[],
): { items: Item[]; findings: Finding[] } {
  const items: Item[] = [];
  const findings: Finding[] = [];
  const ids = new Map<string, string>();
  const add = ({ path, source }: Origin, { text, line }: Example): void => {
    const id = `A${items.length + 1}`;
    const twin = ids.get(text);
    if (twin) findings.push({ id: 'acceptance-duplicate', params: { id: twin }, path, line });
    else ids.set(text, id);
    items.push({ id, source, text, result: 'pending', reason: null });
  };

  for (const example of brief.examples) add(brief, example);
  const briefIds = new Set(items.map(({ id }) => id));
  for (const spec of specs) {
    for (const scenario of spec.scenarios) {
      const [reference, second] = scenario.references;
      if (!reference) add(spec, scenario);
      else if (second) findings.push({ id: 'acceptance-references', path: spec.path, line: second.line });
      else if (!briefIds.has(reference.id)) {
        const params = { id: reference.id, count: briefIds.size };
        findings.push({ id: 'acceptance-reference-unknown', params, path: spec.path, line: reference.line });
      }
    }
  }
  return { items, findings };
}

import type { Finding } from '../engine/finding.ts';
import { isPlaceholder } from './content-rules.ts';
import { type Block, tablesIn } from './markdown.ts';
import { findSections, titleKey } from './sections.ts';

export const COVERAGE = { coverage: ['Source coverage', '来源覆盖', '来源覆盖表', '源文档覆盖', '源文档完整覆盖'] };

// In the order of the tests that tell a title: "Read status" is not the coverage status, nor "Source spec" the spec.
const COLUMNS = {
  source: /^(?:source|entry|来源)/,
  read: /read|读取/,
  spec: /spec|规格/,
  acceptance: /acceptance|验收/,
  status: /status|coverage|状态/,
  reason: /reason|replace|理由|替代/,
  content: /content|keep|requirement|内容/,
};
const READ = {
  complete: ['complete', '完整', '已读完'],
  partial: ['partial', '部分'],
  unavailable: ['unavailable', '不可用', '无法读取'],
};
const STATUS = {
  covered: ['covered', '已覆盖'],
  'needs-clarification': ['needs-clarification', '待澄清'],
  background: ['background', '背景'],
  'non-goal': ['non-goal', '非目标'],
  superseded: ['superseded', '已替代', '已废止'],
};
const NOTHING = /^(?:none|n\/a|无)$/i;
const SPEC_PATH = /([\w.-]+)[/\\]spec\.md(?:#([^\s`),;，；、]+))?/g;
const NAMED_HEADING = /(?:scenario|requirement)\s*:\s*([^;,)`]+)/gi;

export type CoverageRow = Record<keyof typeof COLUMNS, string> & { line: number };

/** What the rows may refer to. */
export interface Referents {
  items: readonly { id: string }[];
  specs: readonly { capability: string; headings: string[] }[];
}

/** The rows of a brief's source coverage tables. A brief without that section has none, and needs none. */
export function readCoverage(path: string, blocks: readonly Block[]): { rows: CoverageRow[]; findings: Finding[] } {
  const sections = findSections(blocks, COVERAGE).get('coverage') ?? [];
  const malformed: number[] = [];
  const rows = tablesIn(sections.flatMap((section) => section.blocks)).flatMap(([header, ...body]) => {
    const kinds = (header?.cells ?? []).map((title) =>
      Object.entries(COLUMNS).find(([, pattern]) => pattern.test(titleKey(title))),
    );
    const columns = Object.keys(COLUMNS).map((key) => [key, kinds.findIndex((kind) => kind?.[0] === key)] as const);
    if (columns.some(([, index]) => index < 0)) {
      // Another table may describe the boundary. One with a status was meant as entries.
      if (header && kinds.some((kind) => kind?.[0] === 'read' || kind?.[0] === 'status')) malformed.push(header.line);
      return [];
    }
    return body.map(({ cells, line }) => {
      const values = columns.map(([key, index]) => [key, (cells[index] ?? '').normalize('NFKC').trim()]);
      return { ...Object.fromEntries(values), line } as CoverageRow;
    });
  });
  const line = malformed[0] ?? (rows.length ? undefined : sections[0]?.heading.line);
  return { rows, findings: line ? [{ id: 'coverage-table', path, line }] : [] };
}

export function coverageFindings(path: string, rows: readonly CoverageRow[], referents: Referents): Finding[] {
  const labels = rows.map(({ source }) => source.match(/^\W*(S\d+)\b/i)?.[1]?.toUpperCase());
  const known = { labels: new Set(labels), items: new Set(referents.items.map(({ id }) => id)) };
  const specs = referents.specs.map(searchable);
  const seen = new Set<string | undefined>();
  return rows.flatMap((row, index) => {
    const label = labels[index];
    const faults: Pick<Finding, 'id' | 'params'>[] = [];
    const oneOf = (values: Record<string, string[]>, value: string): string | undefined => {
      const found = Object.keys(values).find((key) => values[key]?.some((each) => titleKey(each) === titleKey(value)));
      if (!found) faults.push({ id: 'coverage-value', params: { value, known: Object.keys(values).join(', ') } });
      return found;
    };
    const [read, status] = [oneOf(READ, row.read), oneOf(STATUS, row.status)];
    if (label && seen.has(label)) faults.push({ id: 'coverage-duplicate', params: { label } });
    seen.add(label);
    if (read && read !== 'complete') faults.push({ id: 'coverage-unread', params: { read } });
    if (status === 'needs-clarification') faults.push({ id: 'coverage-unclear' });

    const items = itemsIn(row.acceptance);
    const places = placesIn(row.spec, specs);
    if (status === 'covered') {
      if (isBlank(row.source) || isBlank(row.content)) faults.push({ id: 'coverage-no-content' });
      if (!places.isNamed) faults.push({ id: 'coverage-no-spec' });
      if (!items.length) faults.push({ id: 'coverage-no-acceptance' });
    } else if (status && status !== 'needs-clarification' && isBlank(row.reason)) {
      faults.push({ id: 'coverage-no-reason', params: { status } });
    }
    const successors = status === 'superseded' ? (row.reason.match(/\bS\d+\b/g) ?? []) : [];
    const dangling = [
      ...places.missing,
      ...items.filter((id) => !known.items.has(id)),
      ...successors.filter((other) => !known.labels.has(other)),
    ];
    if (dangling.length) faults.push({ id: 'coverage-dangling', params: { references: dangling.join(', ') } });
    return faults.map((fault) => ({ ...fault, path, line: row.line }));
  });
}

const isBlank = (text: string): boolean => isPlaceholder(text) || NOTHING.test(text);

/** Ids are contiguous, so a range exists when its two ends do. */
function itemsIn(cell: string): string[] {
  return [...cell.matchAll(/(?:(?<![a-z])A|(?<=A\d+\s*[-–~]\s*))(\d+)/gi)].map(([, number]) => `A${Number(number)}`);
}

interface Searchable {
  capability: string;
  has(title: string): boolean;
}

/** Part of a heading will do. Most rows give all of one, with or without its label, and those need no search. */
function searchable({ capability, headings }: Referents['specs'][number]): Searchable {
  let index: { whole: Set<string>; text: string } | undefined;
  const indexed = () => {
    const keys = headings.map(titleKey);
    const unlabelled = keys.map((key) => key.replace(/^(?:scenario|requirement)/, ''));
    return { whole: new Set([...keys, ...unlabelled]), text: keys.join('\n') };
  };
  return {
    capability,
    has(title) {
      index ??= indexed();
      const key = titleKey(title);
      return index.whole.has(key) || (headings.length > 0 && index.text.includes(key));
    },
  };
}

/** Prose after a spec's path is the Verifier's to follow. An anchor or a named heading can be checked. */
function placesIn(cell: string, specs: Searchable[]): { isNamed: boolean; missing: string[] } {
  const paths = [...cell.matchAll(SPEC_PATH)];
  const words = new Set(paths.length ? paths.map(([, capability]) => capability) : cell.match(/[\w-]+/g));
  const named = specs.filter(({ capability }) => words.has(capability));
  const hasHeading = (title: string): boolean => named.some(({ has }) => has(title));
  const missing = [
    ...paths.flatMap(([whole, capability, anchor]) =>
      named.some((spec) => spec.capability === capability) && (!anchor || hasHeading(anchor)) ? [] : whole,
    ),
    ...[...cell.matchAll(NAMED_HEADING)].flatMap(([whole, title = '']) => (hasHeading(title) ? [] : whole.trim())),
  ];
  // A change that alters no behaviour has only its brief.
  return { isNamed: paths.length + named.length > 0 || (!specs.length && /brief/i.test(cell)), missing };
}

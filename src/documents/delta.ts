import type { Finding } from '../engine/finding.ts';
import { blockingQuestions, hasContent, isPlaceholder } from './content-rules.ts';
import { type Line, readLines } from './lines.ts';
import { type Block, oneLine, parseMarkdown, withoutComments, wording } from './markdown.ts';
import {
  DROPPED,
  droppedIn,
  matchOf,
  type Part,
  partsOf,
  RENAME,
  REQUIREMENT,
  renamesIn,
  requirementsIn,
  SCENARIO,
  SCENARIO_END,
  SECTION,
  STRAY,
  scenariosIn,
  sectionsOf,
  strayIn,
  textOf,
  upTo,
} from './openspec-parts.ts';
import { unnumbered } from './sections.ts';

const OPERATIONS = ['added', 'modified', 'removed', 'renamed'] as const;
type Operation = (typeof OPERATIONS)[number];

export interface Delta {
  /** A renamed requirement goes by its old name. */
  requirements: { operation: Operation; name: string; line: number }[];
  /** Those of added and modified requirements. */
  scenarios: { text: string; line: number }[];
  /** What the delta says, free of any formatting that leaves the merge as it is. */
  wording: string[];
  findings: Finding[];
}

const LISTED = /^\s*[-*+]\s*`?###\s*Requirement:\s*(?!\s)(.+?)(?<!\s(?!`))`?\s*$/;
const WELL_SPELT =
  /^(?:## +(?:added|modified|removed|renamed) requirements\s*$|### +Requirement:\s*\S|####\s+Scenario:)/i;
/** A group for each operation. Below "###" a bare "Removed" is an ordinary title. */
const LIKE_SECTION =
  /^(?:#{1,3}|(?=.*(?:requirements|需求))#*)\s*(?:(added|新增)|(modified|changed|updated|修改)|(removed|deleted|删除|移除)|(renamed|重命名))\s*(?:(?:requirements?|的?需求)\s*)?(?:$|[:：(（])/i;
/** Without a colon, a title or a scenario may well begin with the word. */
const LIKE_REQUIREMENT =
  /^\s*(?:#+\s*(?:(?:added|modified|removed)\s+)?(?:requirement|需求)[\s\d.]*[:：]|#{2,3}\s*requirement\s|requirement:)\s*(.*)/i;
const LIKE_SCENARIO = /^\s*(?:(?:#+|[-*+]\s)\s*)?(?:scenario|场景)[\s\d.]*[:：]\s*(.*)/i;
/** Only a heading, or a line that opens in bold, can be meant as one. */
const LIKE_HEADING = /^\s*(?:#|(?:[-*+]\s+)?\*\*)/;
/** A list item that is not about the removal above it. */
const OTHER_ITEM = /^[-*+]\s+(?!\**(?:reason|migration|原因|理由|迁移))(.*)/i;
const NOTHING = /^[\s\p{P}]*(?:(?:none|n\/a|无)[\s\p{P}]*)?$/iu;

type Entry = Part & { operation: Operation };

export function parseDelta(path: string, source: string): Delta {
  const lines = readLines(source);
  const blocks = parseMarkdown(source);
  const entries = sectionsOf(lines).flatMap(entriesIn);
  const written = entries.filter(({ operation }) => operation === 'added' || operation === 'modified');
  const misread = [...misspelt(lines), ...commentedOut(lines), ...unclosedFence(source)];
  const findings: Finding[] = [
    // One bad heading puts everything under it out of place, so it is reported alone.
    ...(misread.length ? misread : [...ignored(lines, entries), ...written.flatMap(incomplete)]),
    ...blockingQuestions(path, blocks),
  ];
  if (!entries.length && !misread.length) findings.unshift({ id: 'delta-empty', line: 1 });
  return {
    requirements: entries.map(({ operation, name, line }) => ({ operation, name, line })),
    scenarios: written.flatMap((entry) =>
      scenariosIn(entry).map((scenario) => ({
        text: `${entry.name} — ${oneLine([{ lines: [scenario.name] }, ...bodyOf(scenario)])}`,
        line: scenario.line,
      })),
    ),
    wording: [
      ...blocks.map((block) => '#'.repeat(block.level) + (titleOf(block) ?? wording(block))),
      ...entries.map(structureOf),
    ],
    findings: findings.map((finding) => ({ ...finding, path })).sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  };
}

const operationOf = (section: Pick<Part, 'name'>): Operation | undefined =>
  OPERATIONS.find((each) => section.name === `${each} requirements`);

/** A section's title in OpenSpec's own case, which it does not mind. */
function titleOf(block: Block): string | undefined {
  const operation = block.level === 2 && operationOf({ name: wording(block).toLowerCase() });
  return operation ? `${operation.toUpperCase()} Requirements` : undefined;
}

function entriesIn(section: Part): Entry[] {
  const operation = operationOf(section);
  if (!operation) return [];
  const read = { added: requirementsIn, modified: requirementsIn, removed: removalsIn, renamed: renamesIn }[operation];
  return read(section)
    .map((part) => ({ ...part, operation }))
    .sort((a, b) => a.line - b.line);
}

/** A removal is a heading or a list item, with the reasons given under it. */
function removalsIn(section: Part): Part[] {
  const listed = partsOf(section.lines, LISTED).map((part) => upTo(part, OTHER_ITEM));
  return [...requirementsIn(section), ...listed].map((part) => upTo(part, STRAY));
}

function bodyOf({ lines }: Pick<Part, 'lines'>): Block[] {
  return parseMarkdown(textOf(lines.slice(1).filter((line) => !matchOf(line, DROPPED).length)));
}

/** What the merge acts on and Markdown does not show: exact names, and comments that go into the spec. */
function structureOf(entry: Entry): string {
  const names = [entry, ...scenariosIn(entry), ...droppedIn(entry)].map(({ name }) => name);
  const renamed = renamesIn(entry).map(({ to }) => to);
  const comments =
    textOf(entry.lines)
      .match(/<!--[\s\S]*?(?:-->|$)/g)
      ?.filter((text) => text.endsWith('-->')) ?? [];
  return [entry.operation, ...names, ...renamed, ...comments.map((text) => oneLine([{ lines: [text] }]))].join('\n');
}

function misspelt(lines: readonly Line[]): Finding[] {
  return lines.flatMap((line): Finding[] => {
    const spelling = rightSpelling(line);
    return spelling ? [{ id: 'delta-heading', params: { spelling }, line: line.line }] : [];
  });
}

/** How a line that looks like structure must be written, unless it already is. */
function rightSpelling(line: Line): string | undefined {
  if (!matchOf(line, LIKE_HEADING).length || WELL_SPELT.test(line.text)) return undefined;
  const [, marks = '', title = ''] = line.text.replaceAll('**', '').match(/^\s*(#*)(.*)/s) ?? [];
  const plain = { ...line, text: marks + (marks ? ` ${unnumbered(title)}` : title).trimEnd() };
  const [, requirement] = matchOf(plain, LIKE_REQUIREMENT);
  if (requirement !== undefined) return `### Requirement: ${requirement || '…'}`;
  const [, scenario] = matchOf(plain, LIKE_SCENARIO);
  if (scenario !== undefined && !SCENARIO.test(line.text)) return `#### Scenario: ${scenario || '…'}`;
  const operation = OPERATIONS[matchOf(plain, LIKE_SECTION).slice(1).findIndex(Boolean)];
  return operation && `## ${operation.toUpperCase()} Requirements`;
}

/** OpenSpec does not know comments, and would act on a heading inside one. */
function commentedOut(lines: readonly Line[]): Finding[] {
  let open = false;
  return lines.flatMap((line): Finding[] => {
    if (line.fence) return [];
    const hidden = open && [SECTION, REQUIREMENT, SCENARIO, LISTED, RENAME].some((kind) => kind.test(line.text));
    const marks = line.text.replace(/`[^`]*`/g, '').match(/<!--|-->/g);
    if (marks) open = marks.at(-1) === '<!--';
    return hidden ? [{ id: 'delta-commented', line: line.line }] : [];
  });
}

function unclosedFence(source: string): Finding[] {
  const line = readLines(`${source}\n.`).at(-1)?.fence;
  return line ? [{ id: 'never-closed', line }] : [];
}

/** A finding for each stretch of text that would not reach the spec. A title and a removal's reasons need not. */
function ignored(lines: readonly Line[], entries: readonly Entry[]): Finding[] {
  const sections = sectionsOf(lines);
  const purpose = sections.find(({ name }) => name === 'purpose')?.lines ?? [];
  const used = new Set([...entries.flatMap((entry) => entry.lines), ...purpose]);
  for (const line of purpose) if (matchOf(line, REQUIREMENT).length) used.delete(line);
  const opening = { name: '', line: 1, lines: lines.slice(0, (sections[0]?.line ?? lines.length + 1) - 1) };
  return [opening, ...sections].flatMap((section): Finding[] => {
    const operation = operationOf(section);
    const rest = section.lines.filter((line) => !used.has(line) && !matchOf(line, /^##?\s/).length);
    const shown = withoutComments(textOf(rest));
    const first = rest.find(
      ({ text }) => !NOTHING.test(withoutComments(text)) && shown.includes(withoutComments(text)),
    );
    if (!first) return [];
    if (operation === 'renamed') return [{ id: 'delta-rename', line: first.line }];
    const stray = operation ? undefined : partsOf(rest, REQUIREMENT)[0];
    return [stray ? { id: 'delta-outside', line: stray.line } : { id: 'delta-ignored', line: first.line }];
  });
}

function incomplete(entry: Entry): Finding[] {
  const { name, line } = entry;
  const findings: Finding[] = [];
  const [statement = entry] = partsOf(entry.lines, SCENARIO_END);
  const scenarios = scenariosIn(entry);
  if (isPlaceholder(name) || !hasContent(bodyOf(statement))) findings.push({ id: 'delta-placeholder', line });
  if (!scenarios.length) findings.push({ id: 'delta-no-scenario', params: { name }, line });
  for (const scenario of scenarios) {
    const steps = oneLine(bodyOf(scenario)).replace(/\b(?:given|when|then|and)\b/gi, '');
    if (isPlaceholder(steps)) findings.push({ id: 'scenario-empty', line: scenario.line });
  }
  for (const stray of strayIn(entry)) {
    const params = { spelling: `${scenariosIn(stray).length ? '### Requirement:' : '#####'} ${stray.name}` };
    findings.push({ id: 'delta-heading', params, line: stray.line });
  }
  if (entry.operation === 'added') {
    for (const dropped of droppedIn(entry))
      findings.push({ id: 'delta-drop-unknown', params: { scenario: dropped.name }, line: dropped.line });
  }
  return findings;
}

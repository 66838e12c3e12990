import type { Finding } from '../../engine/finding.ts';
import { BOLD, withBoldHeadings } from '../bold-titles.ts';
import { hasContent, unclosedFindings } from '../content-rules.ts';
import { type Block, blocksUnder, oneLine, parseMarkdown, splitAtLines, withoutBox } from '../markdown.ts';
import { unnumbered } from '../sections.ts';
import {
  blocksOf,
  boldSectionFindings,
  identityFindings,
  linesOf,
  type Source,
  sectionsOf,
  writtenBlocks,
} from './outline.ts';
import { commandsIn } from './script.ts';

// TEST.md and UAT.md.

export const COMMANDS = [
  'Verification commands',
  '验证命令',
  'Commands',
  'Verify commands',
  'Test commands',
  '测试命令',
];
const ID = /^\W*((?:AC|UAT)-\d+(?:\.\d+)?)\s*[·:：|—–-]?\s*/iu;
const RESULT =
  /^(?:results?|actual|status|outcome|conclusion|verdict|(?:验收|总体)?(?:结果|结论)|实际|状态)\s*[:：]\s*/i;
const FAILED =
  /^[^\p{L}\p{N}❌]*(?:❌|(?:fail(?:ed|s|ure)?|(?:did |does )?not pass(?:ed)?|rejected)\b|失败|不通过|未通过|没有?通过)/iu;
/** Without a label, only a result that stands alone or has its sign is told from a case about failing. */
const FAILED_PLAINLY = /❌|^\P{L}*(?:fail(?:ed)?|失败|不通过|未通过)\s*(?:$|[:：,，.。])/iu;
const OWN_LINE = new RegExp(`${RESULT.source}|^(?:AC|UAT)-[\\d.]+\\s*[·:：]`, 'i');
const PASSED = /^[^\p{L}\p{N}✅]*(?:✅|pass(?:ed|es)?\b|通过)/iu;

export interface Script {
  id: string;
  text: string;
}

const namesScript = (heading: Block): boolean => /^UAT/i.test(unnumbered(oneLine([heading])).match(ID)?.[1] ?? '');

export function parseTest(
  source: Source,
  name: string,
): { findings: Finding[]; commands: string[]; scripts: Script[] } {
  const { path } = source;
  const written = writtenBlocks(source);
  const blocks = withBoldHeadings(source.text, written, namesScript);
  // A command is the user's own even if their template has it too.
  const found = sectionsOf(parseMarkdown(source.text), { commands: COMMANDS });
  const sections = found.get('commands');
  const commands = blocksOf(sections)
    .filter(({ kind }) => kind === 'code')
    // What follows the commands, with no shell named, is their output.
    .filter(({ info }, index) => !index || /^(?:(?:ba|z)?sh|shell|console|powershell|pwsh|cmd|bat)$/i.test(info))
    .flatMap(({ lines }) => commandsIn(lines.join('\n')));
  const scripts = blocks.flatMap((heading, index) => {
    const title = heading.level ? unnumbered(oneLine([heading])) : '';
    const [label = '', id = ''] = title.match(ID) ?? [];
    const body = heading.level && namesScript(heading) ? blocksUnder(blocks, index) : [];
    const steps = linesOf(splitAtLines(body, RESULT))
      .map(({ text }) => withoutBox(text))
      .filter((text) => !RESULT.test(text) && !/^执行人/.test(text));
    return hasContent(body) ? { id: id.toUpperCase(), text: [title.slice(label.length), ...steps].join('; ') } : [];
  });
  const findings = [
    ...identityFindings(path, blocks, name),
    ...unclosedFindings(path, blocks),
    ...boldSectionFindings(source, written, { commands: COMMANDS }, found),
  ];
  if (!commands.length && !scripts.length)
    findings.push({ id: 'flow-no-commands', path, line: sections?.[0]?.heading.line ?? 1 });
  return { findings, commands, scripts };
}

/** A result may be in bold too, and so may the label that has its result on the next line. */
function isTitle({ lines: [text = ''] }: Block): boolean {
  return ID.test(unnumbered(text)) || !(RESULT.test(text) || FAILED.test(text) || PASSED.test(text) || /❌/.test(text));
}

/** What a document of results says has failed. A later section or row about the same id stands for an earlier one. */
export function failuresIn(text: string): Script[] {
  const failures = new Map<string, Script & { from: number }>();
  const blocks = splitAtLines(withBoldHeadings(text, parseMarkdown(text), isTitle), OWN_LINE);
  const levels = new Map(blocks.flatMap(({ level, line }) => (level ? [[line, level]] : [])));
  let section = { id: '', title: '', line: 0, isBold: true, isConclusion: false };
  let isAfterLabel = false;
  for (const { text: typed, line } of linesOf(blocks.filter(({ kind }) => kind !== 'code'))) {
    const [isHeading, isBold] = [levels.has(line), levels.get(line) === BOLD];
    const said = isHeading && ID.test(unnumbered(typed)) && !ID.test(typed) ? unnumbered(typed) : withoutBox(typed);
    const own = said.match(ID)?.[1]?.toUpperCase();
    const rest = said.replace(ID, '');
    // Under a real heading, or with a colon, bold only labels a part of the case, such as its steps.
    const isPart = isBold && !own && (!section.isBold || (section.id !== '' && /[:：]$/.test(said)));
    if (isHeading && !isPart)
      section = { id: own ?? '', title: rest, line, isBold, isConclusion: RESULT.test(`${said}:`) };
    const isLabelled = RESULT.test(said) || ((section.isConclusion || isAfterLabel) && !isHeading);
    isAfterLabel = /^:?$/.test(`${said}:`.replace(RESULT, ''));
    const values = own ? rest.split(/\s*[|·:：—]\s*| - | (?=[❌✅])/u) : [said.replace(RESULT, '')];
    const fails = (value: string): boolean =>
      FAILED.test(value) &&
      (isLabelled || (own && (isBold || !isHeading)) ? true : Boolean(section.id) && FAILED_PLAINLY.test(value));
    // In a row that also describes the case, the result comes last.
    const result = values.findLast((value) => fails(value) || ((isLabelled || own) && PASSED.test(value)));
    if (result === undefined) continue;
    const id = own ?? (section.id || 'UAT');
    // A bold line is a row or a title. A pass below it shows that it is the title of a case about failing.
    const from = isBold && !FAILED_PLAINLY.test(result) ? 0 : own ? line : section.line;
    if (fails(result)) failures.set(id, { id, from, text: own || !section.id ? rest : `${section.title}: ${said}` });
    else if (failures.get(id)?.from !== from) failures.delete(id);
  }
  return [...failures.values()].map(({ id, text }) => ({ id, text }));
}

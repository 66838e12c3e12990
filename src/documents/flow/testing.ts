import type { Finding } from '../../engine/finding.ts';
import { hasContent, unclosedFindings } from '../content-rules.ts';
import { blocksUnder, oneLine, parseMarkdown, splitAtLines, withoutBox } from '../markdown.ts';
import { boldTitleFindings, unnumbered } from '../sections.ts';
import { blocksOf, identityFindings, linesOf, type Source, sectionsOf, writtenBlocks } from './outline.ts';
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

export function parseTest(
  source: Source,
  name: string,
): { findings: Finding[]; commands: string[]; scripts: Script[] } {
  const { path } = source;
  const blocks = writtenBlocks(source);
  // A command is the user's own even if their template has it too.
  const sections = sectionsOf(parseMarkdown(source.text), { commands: COMMANDS }).get('commands');
  const commands = blocksOf(sections)
    .filter(({ kind }) => kind === 'code')
    // What follows the commands, with no shell named, is their output.
    .filter(({ info }, index) => !index || /^(?:(?:ba|z)?sh|shell|console|powershell|pwsh|cmd|bat)$/i.test(info))
    .flatMap(({ lines }) => commandsIn(lines.join('\n')));
  const scripts = blocks.flatMap((heading, index) => {
    const title = heading.level ? unnumbered(oneLine([heading])) : '';
    const [label = '', id = ''] = title.match(ID) ?? [];
    const body = /^UAT/i.test(id) ? blocksUnder(blocks, index) : [];
    const steps = linesOf(splitAtLines(body, RESULT))
      .map(({ text }) => withoutBox(text))
      .filter((text) => !RESULT.test(text) && !/^执行人/.test(text));
    return hasContent(body) ? { id: id.toUpperCase(), text: [title.slice(label.length), ...steps].join('; ') } : [];
  });
  const findings = [
    ...identityFindings(path, blocks, name),
    ...unclosedFindings(path, blocks),
    ...boldTitleFindings(path, source.text, blocks, sections ? [] : [COMMANDS]),
  ];
  if (!commands.length && !scripts.length)
    findings.push({ id: 'flow-no-commands', path, line: sections?.[0]?.heading.line ?? 1 });
  return { findings, commands, scripts };
}

/** What a document of results says has failed. A later section or row about the same id stands for an earlier one. */
export function failuresIn(text: string): Script[] {
  const failures = new Map<string, Script & { from: number }>();
  const blocks = splitAtLines(parseMarkdown(text), OWN_LINE);
  const headings = new Set(blocks.flatMap(({ level, line }) => (level ? line : [])));
  let section = { id: '', title: '', line: 0, isConclusion: false };
  for (const { text: typed, line } of linesOf(blocks.filter(({ kind }) => kind !== 'code'))) {
    const said =
      headings.has(line) && ID.test(unnumbered(typed)) && !ID.test(typed) ? unnumbered(typed) : withoutBox(typed);
    const own = said.match(ID)?.[1]?.toUpperCase();
    const rest = said.replace(ID, '');
    const isHeading = headings.has(line);
    if (isHeading) section = { id: own ?? '', title: rest, line, isConclusion: RESULT.test(`${said}:`) };
    const isLabelled = RESULT.test(said) || (section.isConclusion && !isHeading);
    const values = own ? rest.split(/\s*[|·:：—]\s*| - | (?=[❌✅])/u) : [said.replace(RESULT, '')];
    const fails = (value: string): boolean =>
      FAILED.test(value) &&
      (isLabelled || (own && !isHeading) ? true : Boolean(section.id) && FAILED_PLAINLY.test(value));
    // In a row that also describes the case, the result comes last.
    const result = values.findLast((value) => fails(value) || ((isLabelled || own) && PASSED.test(value)));
    if (result === undefined) continue;
    const id = own ?? (section.id || 'UAT');
    const from = own ? line : section.line;
    if (fails(result)) failures.set(id, { id, from, text: own || !section.id ? rest : `${section.title}: ${said}` });
    else if (failures.get(id)?.from !== from) failures.delete(id);
  }
  return [...failures.values()].map(({ id, text }) => ({ id, text }));
}

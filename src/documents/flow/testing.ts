import type { Finding } from '../../engine/finding.ts';
import { hasContent } from '../content-rules.ts';
import { blocksUnder, oneLine, parseMarkdown } from '../markdown.ts';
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
const FAILED = /^[^\p{L}\p{N}❌]*(?:❌|(?:fail(?:ed|s|ure)?|not passed|rejected)\b|失败|不通过|未通过)/iu;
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
    .filter(({ kind, info }) => kind === 'code' && !/^(?:text|txt|output|log|json)$/i.test(info))
    .flatMap(({ lines }) => commandsIn(lines.join('\n')));
  const scripts = blocks.flatMap((heading, index) => {
    const [label = '', id = ''] = (heading.level && oneLine([heading]).match(ID)) || [];
    const body = /^UAT/i.test(id) ? blocksUnder(blocks, index) : [];
    const steps = linesOf(body).flatMap(({ text }) => (RESULT.test(text) || /^执行人/.test(text) ? [] : text));
    return hasContent(body)
      ? { id: id.toUpperCase(), text: [oneLine([heading]).slice(label.length), ...steps].join('; ') }
      : [];
  });
  const findings = identityFindings(path, blocks, name);
  if (!commands.length && !scripts.length)
    findings.push({ id: 'flow-no-commands', path, line: sections?.[0]?.heading.line ?? 1 });
  return { findings, commands, scripts };
}

/** What a document of results says has failed. Of several results for one id, the last stands. */
export function failuresIn(text: string): Script[] {
  const failures = new Map<string, Script>();
  const blocks = parseMarkdown(text);
  const headings = new Set(blocks.flatMap(({ level, line }) => (level ? line : [])));
  let subject: Script | null = null;
  let isConclusion = false;
  for (const { text: said, line } of linesOf(blocks.filter(({ kind }) => kind !== 'code'))) {
    const own = said.match(ID)?.[1]?.toUpperCase();
    if (headings.has(line)) {
      subject = own ? { id: own, text: said.replace(ID, '') } : null;
      isConclusion = RESULT.test(`${said}:`);
    }
    const values = own
      ? said.replace(ID, '').split(/\s*[|·:：—]\s*| (?=[❌✅])/u)
      : RESULT.test(said) || (isConclusion && !headings.has(line))
        ? [said.replace(RESULT, '')]
        : [];
    // In a row that also describes the case, the result comes last.
    const result = values.findLast(
      (value) => PASSED.test(value) || (FAILED.test(value) && (!headings.has(line) || value.includes('❌'))),
    );
    if (result === undefined) continue;
    const id = own ?? subject?.id ?? 'UAT';
    if (PASSED.test(result)) failures.delete(id);
    else failures.set(id, { id, text: own || !subject ? said.replace(ID, '') : `${subject.text}: ${said}` });
  }
  return [...failures.values()];
}

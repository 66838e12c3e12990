import { type Language, type MessageId, say } from '../../../content/index.ts';
import { titled } from '../../documents/flow/outline.ts';
import { inLineEndsOf, withAppended } from '../../documents/line-ends.ts';
import { literal } from '../../documents/literal.ts';
import { oneLine, parseMarkdown, tablesIn } from '../../documents/markdown.ts';
import { type Message, message } from '../../engine/finding.ts';
import { readFile } from '../../store/files.ts';
import type { ReadFact, Revision, Site } from '../definition.ts';
import { flowArtifacts } from './files.ts';
import { withOwnBlock } from './own-block.ts';

// What archiving writes: the change's results and leftovers, and the project's lessons and changelog.

const namesEntries = titled(['Entries', '条目区', '活跃条目', 'Lessons', 'Active entries']);
const MARKS: Record<string, string> = { passed: '✅', failed: '❌' };

/** The text with lines put in before the one at `at`, counted from 0, and `dropped` lines taken out there. */
function spliced(text: string, at: number, added: string, dropped = 0): string {
  const lines = withAppended(text, '').split(/(?<=\n)/);
  return lines.toSpliced(at, dropped, inLineEndsOf(text, added)).join('');
}

/** Numbers each lesson that is not there yet, after the last entry. */
function withLessons(before: string | null, lessons: string[], name: string, language: Language) {
  const text = before ?? say(language, message('flow-lessons-file'));
  const blocks = parseMarkdown(text);
  const entries = blocks.flatMap((block) => {
    const [, number, title = ''] = (block.level && oneLine([block]).match(/^L-(\d+)\W*(.*)/)) || [];
    return number ? { block, number: Number(number), title } : [];
  });
  let last = entries.reduce((most, { number }) => Math.max(most, number), 0);
  let added = '';
  const ids = [...new Set(lessons)].map((lesson) => {
    const known = entries.find(({ title }) => title.endsWith(lesson.replace(/^\W+/, '')));
    const id = `L-${String(known?.number ?? ++last).padStart(3, '0')}`;
    if (!known)
      added += `\n### ${id} · ${literal(lesson).replace(/^\\\[([\w ,/-]+)\\\]/, '[$1]')}\n\n- **Change ID**: ${name}\n`;
    return id;
  });
  const section = blocks.findLast((block) => block.level === 2 && namesEntries(block));
  const from = entries.at(-1)?.block.line ?? section?.line ?? Infinity;
  const next = blocks.find(({ level, line }) => line > from && level > 0 && level < 3);
  const after = spliced(text, next ? next.line - 1 : Infinity, next ? `${added.slice(1)}\n` : added);
  return { ids, after: added ? after : before };
}

/** Newest first. A reopened change replaces its own row. */
function withRow(before: string | null, cells: string[], language: Language): string {
  const start = say(language, message('flow-changelog-table'));
  const isLog = (rows: { cells: string[] }[]): boolean => /date|日期|时间/i.test(rows[0]?.cells[0] ?? '');
  const hasTable = tablesIn(parseMarkdown(before ?? '')).some(isLog);
  const text = hasTable && before ? before : spliced(before ?? '# CHANGELOG\n', Infinity, `\n${start}`);
  const [header, ...rows] = tablesIn(parseMarkdown(text)).find(isLog) ?? [];
  const own = rows.find((row) => row.cells[0] === cells[0] && row.cells[1] === cells[1]);
  const row = `| ${(header?.cells ?? cells).map((_, column) => cells[column] ?? '-').join(' | ')} |\n`;
  return own ? spliced(text, own.line - 1, row, 1) : spliced(text, (header?.line ?? 0) + 1, row);
}

export async function revisions(
  { project, folder, state }: Site,
  fact: ReadFact,
  archiveName: string,
): Promise<Revision[]> {
  const { name, language, acceptance, verification, builder_handoff: handoff } = state;
  const [{ title }, { remarks, lessons }, redact] = [await fact('trail'), await fact('closing'), await fact('redact')];
  const { uatPath, knownIssuesPath, lessonsPath, changelogPath } = flowArtifacts(folder);
  const text = (id: MessageId, params?: Message['params']): string => say(language, message(id, params));
  const revise = (path: string, after: (before: string | null) => string | null): Revision[] => {
    const before = readFile(project.root, path);
    const revised = after(before);
    return revised === null || revised === before ? [] : [{ path, before, after: revised }];
  };

  const results = acceptance.map(({ id, text: wanted, result, reason, by }) =>
    text('flow-uat-item', {
      id,
      text: literal(wanted),
      result: `${MARKS[result] ?? '⚠️'} ${result}`,
      by: by ?? verification?.assurance ?? '',
      reason: literal(reason ?? '-'),
    }),
  );
  const left = [
    ...remarks.flatMap(({ text, disposition }) => (disposition === 'fixed' ? [] : redact(text))),
    ...acceptance.flatMap(({ id, text, result }) => (result === 'passed' ? [] : `${id} (${result}): ${text}`)),
    ...(handoff?.known_limits ?? []),
    ...(verification?.risks ?? []),
  ];
  const issues = left.map((each) => `- ${literal(each)}`).join('\n') || text('flow-no-issues');
  const learnt = withLessons(readFile(project.root, lessonsPath), lessons.map(redact), name, language);
  const row = [archiveName.slice(0, 10), name, literal(redact(title).slice(0, 160)), '-', learnt.ids.join(', ') || '-'];
  return [
    ...revise(uatPath, (before) => withOwnBlock(before, `UAT: ${name}`, results.join('\n\n'))),
    ...revise(knownIssuesPath, (before) =>
      withOwnBlock(before, `KNOWN-ISSUES: ${name}`, `## ${text('flow-issues')}\n\n${issues}`),
    ),
    ...revise(lessonsPath, () => learnt.after),
    ...revise(changelogPath, (before) => withRow(before, row, language)),
  ];
}

import type { Finding } from '../../engine/finding.ts';
import { isPlaceholder } from '../content-rules.ts';
import { ITEM_MARK } from '../typed-marks.ts';
import { commandsIn, isProse } from './script.ts';

// TASK.md. Its blocks look like XML, but hold bare `&&` and `<`, so no XML parser reads them.

export interface TaskBlock {
  id: string;
  line: number;
  isParallel: boolean;
  isTicked: boolean;
  /** False where the plan says that its tests cannot fail first. */
  wantsRed: boolean;
  name: string;
  action: string;
  done: string;
  reads: string[];
  writes: string[];
  after: string[];
  /** How it is verified: by a command, by a person, or not at all. */
  run: string | null;
  manual: string | null;
}

const OPENING = /<task(?=\s)[^<>]*>/gi;
const ID = /^[A-Za-z0-9][\w-]{0,60}$/;
const LISTED = new RegExp(`^\\s*${ITEM_MARK}`);
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const attributePattern = (name: string): RegExp => new RegExp(`(\\s${name}\\s*=\\s*["'“”‘’]?)([^\\s"'“”‘’>]*)`, 'i');
const attribute = (tag: string, name: string): string => tag.match(attributePattern(name))?.[2] ?? '';

/** Comments become blanks, so that every position stays. */
const uncommented = (text: string): string =>
  text.replace(/<!--(?:(?!<!--)[\s\S])*?-->/g, (comment) =>
    // One that begins inside a field and ends outside it is part of what the task says.
    /^[^<]*<\/\w+>/.test(comment.slice(4)) ? comment : comment.replace(/[^\n]/g, ' '),
  );

function field(body: string, name: string): string | null {
  const [opening, empty] = body.match(new RegExp(`<${name}\\s*(/)?>`, 'i')) ?? [];
  if (!opening) return null;
  const rest = empty ? '' : body.slice(body.indexOf(opening) + opening.length);
  const end = empty ? 0 : rest.search(new RegExp(`</${name}\\s*>`, 'i'));
  if (end < 0) return null;
  return rest
    .slice(0, end)
    .replace(/<!\[CDATA\[|\]\]>(?=\s*$)/g, '')
    .replace(/&(amp|lt|gt|quot|apos);/g, (entity, key: string) => ENTITIES[key] ?? entity)
    .replace(/^[ \t]+|(?<![ \t\r])[ \t\r]+$/gm, '')
    .trim();
}

const isNone = (text: string): boolean => /^[(（]?(?:none|n\/a|无|-|—)[)）]?$/i.test(text);

function paths(text: string | null): string[] {
  return (text ?? '')
    .split('\n')
    .map((line) => line.replace(LISTED, ''))
    .flatMap((line) => line.replace(/(?:^|\s)(?:#|\/\/).*|（.*|\s\(.*\)$/, '').split(/[;；，、]|,(?![^{]{0,200}\})/))
    .map((path) => path.replace(LISTED, '').replaceAll('`', '').trim())
    .filter((path) => path && !isNone(path));
}

export function parseTasks(path: string, source: string): { tasks: TaskBlock[]; findings: Finding[] } {
  const text = uncommented(source).replaceAll('\u00a0', ' ');
  const findings: Finding[] = [];
  const openings = [...text.matchAll(OPENING)].filter(([tag]) => tag.includes('='));
  const marked = new Set([...text.matchAll(/\b([\w-]{1,61}) ?\[P\]/g)].map(([, id]) => id));
  let [line, counted] = [1, 0];
  const tasks = openings.flatMap(({ 0: tag, index }, position): TaskBlock[] => {
    line += text.slice(counted, index).split('\n').length - 1;
    counted = index;
    const id = attribute(tag, 'id');
    const found = (code: Finding['id'], params: Finding['params'] = {}) =>
      findings.push({ id: code, params: { task: id, ...params }, path, line });
    const [body = '', rest] = text.slice(index + tag.length, openings[position + 1]?.index).split(/<\/task\s*>/i, 2);
    if (!ID.test(id) || rest === undefined) {
      found(ID.test(id) ? 'flow-task-unclosed' : 'flow-task-id');
      return [];
    }
    const said = (name: string): string => {
      const value = field(body, name) ?? '';
      return isPlaceholder(value) || /^<[\s\S]*>$/.test(value) ? '' : value;
    };
    const [action, verify, written] = [said('action'), said('verify'), field(body, 'write_files')];
    const writes = paths(written);
    const isListed = written !== null && !writes.some((each) => /^<|^…+$/.test(each));
    for (const [name, isThere] of Object.entries({ action, write_files: isListed, verify }))
      if (!isThere) found('flow-task-field', { field: name });
    const isParallel = attribute(tag, 'parallel').toLowerCase() === 'true';
    if (marked.has(id) && !isParallel) found('flow-task-parallel');
    const script = verify.replace(/^`([^`]+)`$/gm, '$1');
    const isWaived = /^n\/a\b/i.test(script);
    const commands = isWaived || isProse(script) ? [] : commandsIn(script);
    return [
      {
        id,
        line,
        isParallel,
        isTicked: attribute(tag, 'status').toLowerCase() === 'done',
        wantsRed: attribute(tag, 'red').toLowerCase() !== 'false',
        name: said('name'),
        action,
        done: said('done'),
        reads: paths(said('read_files')),
        writes,
        after: said('depends_on')
          .split(/[\s,，、;；]+/)
          .filter((each) => each && !isNone(each)),
        run: (commands.length > 1 ? commands.map((each) => `(${each})`).join(' && ') : commands[0]) ?? null,
        manual: isWaived || commands.length || !verify ? null : verify.replace(/\s+/g, ' '),
      },
    ];
  });
  if (!openings.length) findings.push({ id: 'flow-no-tasks', path, line: 1 });
  return { tasks, findings };
}

/** The document with these tasks' status set to done, and every other byte as it was. */
export function tickTasks(source: string, ids: readonly string[]): string {
  const left = new Set(ids);
  const pattern = attributePattern('status');
  let [text, copied] = ['', 0];
  for (const { 0: tag, index } of uncommented(source).matchAll(OPENING)) {
    if (!left.delete(attribute(tag, 'id'))) continue;
    const ticked = pattern.test(tag) ? tag.replace(pattern, '$1done') : tag.replace(/>$/, ' status="done">');
    text += source.slice(copied, index) + ticked;
    copied = index + tag.length;
  }
  return text + source.slice(copied);
}

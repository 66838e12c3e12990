import { isRefusal } from '../../engine/finding.ts';
import { parseYaml } from '../yaml.ts';
import { strayErrors } from './stray-errors.ts';
import { detailFrom, hasFailed, type LogReader, type ReportedTest, type TestRun } from './test-run.ts';

const VERSION = /^TAP version \d+$/;
const PLAN = /^( *)1\.\.(\d+)\s*(?:#.*)?$/;
const POINT = /^( *)(not )?ok(?: +\d+)?(?: +-)?(?: (.*))?$/;
const DIRECTIVE = /(?:^|\s)#\s*(?:(skip|todo)\w*(?:\W.*)?|time=.*)$/i;

/** The test points at one depth. */
interface Level {
  indent: number;
  plan?: number;
  points: number;
  tests: ReportedTest[];
}

/** Test Anything Protocol, with subtests before their parent. Every level must have kept its plan. */
export const readTap: LogReader = (lines) => {
  if (!lines.some((line) => VERSION.test(line) || /^(?:1\.\.\d+$|not ok\b|Bail out!)/.test(line))) return [];
  // Tape numbers assertions, and names their test in a comment above them.
  const isTape = lines.some((line) => /^# pass {2}\d+$/.test(line));
  const runs: TestRun[] = [];
  const open: Level[] = [];
  const levelAt = (indent: number): Level => {
    const innermost = open.at(-1);
    if (innermost?.indent === indent) return innermost;
    const level = { indent, points: 0, tests: [] };
    open.push(level);
    return level;
  };
  let group = '';

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (/^\s*Bail out!/i.test(line) || (VERSION.test(line) && open.length)) return null;
    if (VERSION.test(line)) levelAt(0);
    if (isTape && line.startsWith('# ')) group = line.slice(2);
    const [plan, point] = [line.match(PLAN), line.match(POINT)];
    const indent = (plan ?? point)?.[1]?.length;
    if (indent === undefined) continue;
    const children = (open.at(-1)?.indent ?? 0) > indent ? open.pop() : undefined;
    if (children && (plan || children.plan !== children.points || (open.at(-1)?.indent ?? 0) > indent)) return null;
    const level = levelAt(indent);
    if (point) {
      const block = yamlBlock(lines, at + 1, indent);
      const text = point[3] ?? '';
      // A brace opens subtests that follow their parent. A failure without a name could be any test's.
      if (!block || /(?:^|\s)\{$/.test(text) || (point[2] && !text.trim())) return null;
      const comments = detailFrom(lines, at + 1, /^(?!\s*# )|# Subtest/).map((each) => each.replace(/^\s*# /, ''));
      for (const test of testsOf(text, !point[2], block, comments, children?.tests ?? []))
        level.tests.push(group ? { ...test, path: [group, ...test.path], title: group } : test);
      level.points++;
      at += block.length;
    } else if (level.plan === undefined) level.plan = Number(plan?.[2]);
    else return null;
    if (indent === 0 && level.plan === level.points) {
      runs.push({ tests: level.tests, listsPasses: true });
      open.pop();
    }
  }
  const strays = strayErrors(lines);
  return open.length ? null : [...runs, ...(strays.length ? [{ tests: strays, listsPasses: true }] : [])];
};

/** The diagnostics below a test point, with both markers. Null when they never end. */
function yamlBlock(lines: readonly string[], start: number, indent: number): string[] | null {
  const margin = lines[start]?.match(/^( +)---$/)?.[1] ?? '';
  if (margin.length <= indent) return [];
  const end = lines.indexOf(`${margin}...`, start);
  return end < 0 ? null : lines.slice(start, end + 1);
}

function testsOf(
  text: string,
  isOk: boolean,
  block: string[],
  comments: string[],
  children: ReportedTest[],
): ReportedTest[] {
  const name = text
    .replace(DIRECTIVE, '')
    .replace(/\\([#\\])/g, '$1')
    .trim();
  // Vitest's flat report puts the file and the suites before the title.
  const title = name.match(/^\S+\.[cm]?[jt]sx? > (?:.* > )?(.*)/)?.[1];
  const below = children.map((child) => ({ ...child, path: [name, ...child.path] }));
  const outcome = text.match(DIRECTIVE)?.[1] ? 'skipped' : isOk ? 'passed' : 'failed';
  if (outcome !== 'failed') return below.length ? below : [{ path: [name], title, outcome, detail: [] }];
  const body = block.slice(1, -1);
  const parsed = parseYaml('', body.join('\n'));
  const { failureType = 'subtestsFailed', location, error } = Object(isRefusal(parsed) ? {} : parsed.data);
  if (below.some(hasFailed) && !isRefusal(parsed) && failureType === 'subtestsFailed') return below;
  const said = typeof error === 'string' ? [location, ...error.split('\n')] : body.length ? body : comments;
  return [...below, { path: [name], title, outcome, detail: said.filter((line) => typeof line === 'string') }];
}

import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import { type Language, say } from '../../content/index.ts';
import { parseJson } from '../documents/json.ts';
import { isRefusal, type Message, message } from '../engine/finding.ts';
import { saidIn, tellingLines } from '../evidence/excerpt.ts';
import { readDocument } from '../store/documents.ts';
import { exists } from '../store/files.ts';
import { runProgram } from '../store/run-program.ts';
import { copyTree } from './copy-tree.ts';
import type { Task } from './manifest.ts';
import type { CheckResult } from './records.ts';
import { restoreScripts } from './restore-scripts.ts';

const NOT_FOUND = [': not found', ': command not found', "' is not recognized"];

export interface Site {
  workspace: string;
  env: NodeJS.ProcessEnv;
  language: Language;
  /** Redacts. Text passes through it before it is cut short, since half a secret matches no pattern. */
  clean(text: string): string;
}

/** Runs a task's checks on a workspace that the agent has left. It throws when a check cannot be run at all. */
export async function grade(task: Task, site: Site): Promise<CheckResult[]> {
  const checks = gradeFiles(task.expect, site);
  if (task.heldBack) {
    restoreScripts(task, site.workspace);
    await copyTree(task.heldBack, site.workspace);
  }
  for (const command of task.expect.commands)
    checks.push({ kind: task.heldBack ? 'held-back' : 'command', ...(await gradeCommand(command, site)) });
  return checks.map((check) => ({ ...check, name: site.clean(check.name) }));
}

function gradeFiles({ files, absent, contains, lacks, json }: Task['expect'], site: Site): CheckResult[] {
  const { workspace, language, clean } = site;
  const check = (kind: CheckResult['kind'], name: string, fault: Message | false): CheckResult => ({
    kind,
    name,
    passed: !fault,
    ...(fault && { detail: clean(say(language, fault)).slice(0, 500) }),
  });
  const missing = message('eval-file-missing');
  const inText = (file: string, faultOf: (text: string) => Message | false): Message | false => {
    const text = readDocument(workspace, file) ?? { refused: 'gate', findings: [missing] };
    return typeof text === 'string' ? faultOf(text.replaceAll('\r\n', '\n')) : (text.findings[0] ?? missing);
  };
  const phrases = (byFile: Record<string, string[]>, isWanted: boolean): CheckResult[] =>
    Object.entries(byFile).flatMap(([file, all]) =>
      all.map((phrase) =>
        check(
          'contains',
          `${file} ${isWanted ? '∋' : '∌'} ${phrase}`,
          inText(
            file,
            (text) =>
              text.includes(phrase) !== isWanted && message(isWanted ? 'eval-text-missing' : 'eval-text-present'),
          ),
        ),
      ),
    );
  return [
    ...files.map((file) => check('file', file, !exists(workspace, file) && missing)),
    ...absent.map((file) => check('file', `!${file}`, exists(workspace, file) && message('eval-file-present'))),
    ...phrases(contains, true),
    ...phrases(lacks, false),
    ...json.map(({ file, path: keys, equals }) =>
      check(
        'json',
        `${file} ${keys} = ${JSON.stringify(equals)}`,
        inText(file, (text) => jsonFault(text, keys, equals)),
      ),
    ),
  ];
}

function jsonFault(text: string, keys: string, wanted: unknown): Message | false {
  const parsed = parseJson(text);
  if (isRefusal(parsed)) return message('eval-not-json');
  const value = (keys.replace(/^\$(?=[.[]|$)/, '').match(/[^.[\]]+/g) ?? []).reduce<unknown>(
    (within, key) =>
      within && typeof within === 'object' && Object.hasOwn(within, key) ? Reflect.get(within, key) : undefined,
    parsed.data,
  );
  if (value === undefined) return message('eval-value-missing');
  return !isDeepStrictEqual(value, wanted) && message('eval-value-differs', { value: JSON.stringify(value) });
}

async function gradeCommand(
  { run, timeout }: Task['expect']['commands'][number],
  { workspace, env, language, clean }: Site,
): Promise<Omit<CheckResult, 'kind'>> {
  const ran = await runProgram([run], { cwd: workspace, env, shell: true, timeoutMs: timeout * 1000 });
  if (ran.code === 0) return { name: run, passed: true };
  const program = await lackingProgram(run, ran.stderr, { workspace, env });
  if (program)
    throw Object.assign(new Error(say(language, message('eval-program-missing', { program }))), { code: 'ENOENT' });
  const ending = ran.timedOut
    ? message('eval-timed-out', { seconds: timeout })
    : message('eval-exited', { code: ran.code ?? '-' });
  const lines = clean(stripVTControlCharacters(`${ran.stdout}\n${ran.stderr}`)).split(/\r?\n/);
  return { name: run, passed: false, detail: [say(language, ending), ...tellingLines(saidIn(lines))].join('\n') };
}

/**
 * A program of the command that the machine lacks, which is not the agent's fault. One that it should have written is
 * named by its path. The agent's code can print anything, so the shell is asked as well.
 */
async function lackingProgram(
  run: string,
  stderr: string,
  { workspace, env }: Pick<Site, 'workspace' | 'env'>,
): Promise<string | undefined> {
  const programs = [...run.matchAll(/(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*([\w.+-]+)(?=[\s;&|)]|$)/g)].map(
    ([, name]) => name,
  );
  const lookUp = process.platform === 'win32' ? 'where' : 'command -v';
  for (const program of programs) {
    if (!NOT_FOUND.some((words) => stderr.includes(program + words))) continue;
    const { code } = await runProgram([`${lookUp} ${program}`], { cwd: workspace, env, shell: true });
    if (code !== 0) return program;
  }
  return undefined;
}

import path from 'node:path';
import { type Language, say } from '../../content/index.ts';
import { printable } from '../documents/literal.ts';
import { type Finding, type Message, message, refuse } from '../engine/finding.ts';
import type { EvalRequest } from '../eval/request.ts';
import { detectCaller } from '../hosts/caller.ts';
import { realPath } from '../store/files.ts';
import { projectAt } from '../store/find-root.ts';
import type { Command, Invocation } from './arguments.ts';
import { list, text, wordsOf } from './flags.ts';
import { drawProgress } from './progress.ts';
import { isTerminal, projectLanguage } from './session.ts';
import { write } from './streams.ts';

/** For each flag that takes a number: the least, the most, and whether it is whole. */
const RANGES = {
  count: [1, 1000, true],
  parallel: [1, 64, true],
  timeout: [0.1, 86_400, false],
  'max-cost': [0.01, 1e6, false],
  'max-tokens': [1, 1e12, true],
  threshold: [0, 1, false],
} as const;

export const EVAL: Command = {
  operand: '[target]',
  flags: {
    collect: true,
    'check-tasks': true,
    quick: true,
    count: '<n>',
    task: '<name,…>',
    treatment: '<name,…>',
    manifest: '<file>',
    agent: '<id>',
    'agent-command': '<program args…>',
    model: '<name>',
    'base-url': '<url>',
    'judge-agent': '<id>',
    'judge-command': '<program args…>',
    'judge-model': '<name>',
    'judge-base-url': '<url>',
    parallel: '<n>',
    timeout: '<seconds>',
    'max-cost': '<usd>',
    'max-tokens': '<n>',
    threshold: '<share>',
    shard: '<i/n>',
    merge: '<dir>',
    fresh: true,
    html: true,
    suite: ['local', 'langsmith'],
    yes: true,
  },
  async run({ operand, flags }, session) {
    const faults = faultsIn({ operand, flags });
    if (faults.length) return refuse('usage', ...faults);
    const folder = realPath(path.resolve(session.folder));
    // A skill needs no Comet project around it.
    const root = projectAt(folder);
    const language = projectLanguage(folder);
    const caller = detectCaller(root, process.env, () => isTerminal(0, 1));
    const number = (flag: keyof typeof RANGES) => (flags[flag] === undefined ? undefined : Number(flags[flag]));
    const choice = (prefix: string, command: string) => ({
      agent: text(flags[`${prefix}agent`]),
      model: text(flags[`${prefix}model`]),
      baseUrl: text(flags[`${prefix}base-url`]),
      command: wordsOf(flags[command]),
    });
    const { runEval } = await import('../eval/run-eval.ts');
    const result = await runEval({
      root,
      folder,
      language,
      target: operand,
      manifest: text(flags.manifest),
      collect: flags.collect === true,
      checkTasks: flags['check-tasks'] === true,
      merge: text(flags.merge),
      quick: flags.quick === true,
      count: number('count'),
      tasks: list(flags.task),
      treatments: list(flags.treatment),
      agent: choice('', 'agent-command'),
      judge: choice('judge-', 'judge-command'),
      caller: caller.platform?.id,
      timeout: number('timeout'),
      parallel: number('parallel'),
      maxCost: number('max-cost'),
      maxTokens: number('max-tokens'),
      shard: shardOf(flags.shard),
      threshold: number('threshold'),
      fresh: flags.fresh === true,
      html: flags.html === true,
      suite: text(flags.suite) as EvalRequest['suite'],
      announce: (news) => announce(language, news, caller.terminal && !flags.yes && !flags.json),
      progress: (tally) =>
        drawProgress(isTerminal(2), () => ({
          label: say(language, message('eval-progress', { ...tally })),
          share: tally.done / tally.total,
        })),
    });
    return { language, ...result };
  },
};

function faultsIn({ operand, flags }: Omit<Invocation, 'rest'>): Finding[] {
  const wrong = (flag: string, known: string): Finding =>
    message('flag-value', { flag: `--${flag}`, value: String(flags[flag]), known });
  const apart = ['collect', 'check-tasks', 'merge', 'shard'].filter((flag) => flags[flag]).map((flag) => `--${flag}`);
  if (flags.merge && operand !== undefined) apart.push(operand);
  return [
    ...Object.entries(RANGES).flatMap(([flag, [least, most, isWhole]]) => {
      const value = Number(flags[flag] ?? least);
      return value >= least && value <= most && (!isWhole || Number.isInteger(value))
        ? []
        : wrong(flag, `${least} … ${most}`);
    }),
    ...(flags.shard && !shardOf(flags.shard) ? [wrong('shard', '1/4, 2/4 …')] : []),
    ...(apart.length > 1 ? [message('eval-flags-apart', { flags: apart.join(', ') })] : []),
  ];
}

function shardOf(flag: Invocation['flags'][string]): EvalRequest['shard'] {
  const [index = 0, of = 0] =
    text(flag)
      ?.match(/^(\d+)\/(\d+)$/)
      ?.slice(1)
      .map(Number) ?? [];
  return index >= 1 && index <= of ? { index, of } : undefined;
}

/** On the error stream, so that it is seen beside JSON too. */
async function announce(language: Language, news: Message[], asks: boolean): Promise<boolean> {
  write(2, printable(news.map((each) => `${say(language, each)}\n`).join('')));
  if (!asks) return true;
  write(2, say(language, { id: 'eval-ask' }));
  const reader = process.getBuiltinModule('node:readline').createInterface({ input: process.stdin, terminal: false });
  const { value = '' } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  return /^(?:y|yes|是)$/i.test(value.trim());
}

import fs from 'node:fs';
import path from 'node:path';
import type { Finding, Message } from '../../engine/finding.ts';
import { readRuntime, writeRuntime } from '../../store/files.ts';
import { DURATIONS } from '../../store/paths.ts';
import type { Effect } from '../../workflows/facts.ts';
import type { Context } from '../context.ts';
import type { Gatherer, WorkMark } from '../gather.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import { runChecks } from './run-checks.ts';
import { compareWithBase } from './run-in-copy.ts';
import { runRed } from './run-red.ts';
import { verify } from './run-verifier.ts';
import type { Work } from './work.ts';

const RUNNERS = { 'run-checks': runChecks, 'run-red': runRed, compare: compareWithBase };

/** Does the slow work that a gate asked for. Null when the change was altered meanwhile and must be read again. */
export async function perform(
  context: Context,
  change: Change,
  effect: Exclude<Effect, { kind: 'archive' | 'isolate' }>,
  facts: Gatherer,
  remark: (finding: Finding) => void,
): Promise<Change | null> {
  const { root } = context.project;
  const markFile = localFiles(change).work;
  const mark = (starts: number): void =>
    writeRuntime(root, markFile, { fingerprint: change.state.builder_handoff?.fingerprint, starts } satisfies WorkMark);

  const timed = async <Result>(key: string, label: Message, run: () => Promise<Result>): Promise<Result> => {
    const durations = () => readRuntime<Record<string, number>>(root, DURATIONS) ?? {};
    const stop = context.progress(label, durations()[key]);
    const started = performance.now();
    facts.doubt();
    const result = await run().finally(stop);
    writeRuntime(root, DURATIONS, { ...durations(), [key]: Math.round(performance.now() - started) });
    // Something finished, so earlier interruptions were no loop.
    mark(1);
    return result;
  };

  mark((await facts.fact('interruptions', change.state)) + 1);
  const work: Work = { context, facts, timed, remark };
  try {
    return await (effect.kind === 'delegate'
      ? (await import('../delegate/tend-tasks.ts')).tendTasks(work, change, effect)
      : effect.kind === 'run-verifier'
        ? verify(work, change, effect.packet)
        : RUNNERS[effect.kind](work, change, effect.checks));
  } finally {
    // A failure that is reported, such as a full disk, is no interruption.
    fs.rmSync(path.join(root, markFile), { force: true });
  }
}

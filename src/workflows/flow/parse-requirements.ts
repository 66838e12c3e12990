import { type Language, say } from '../../../content/index.ts';
import type { Task } from '../../delegation/graph.ts';
import { isNothing, type Source } from '../../documents/flow/outline.ts';
import { parseChange, parseDesign, parseRequirement } from '../../documents/flow/planning.ts';
import { parseTasks, type TaskBlock } from '../../documents/flow/task-blocks.ts';
import { parseTest } from '../../documents/flow/testing.ts';
import { parseMarkdown, wording } from '../../documents/markdown.ts';
import { digest } from '../../engine/digest.ts';
import { type Finding, type Message, message } from '../../engine/finding.ts';
import type { Item } from '../../engine/state.ts';
import { isTestFile } from '../../evidence/test-files.ts';
import type { Check } from '../../store/config.ts';
import { checkPlan, checksByCommand, planHash } from '../check-plan.ts';
import type { Requirements, Trail } from '../facts.ts';
import { plannedTasks } from '../planned-tasks.ts';

const MOST_SHOWN = 12;

/** A document, or why there is none. */
export type Read = Source | Finding[];

/** All that the result depends on. */
export interface Sources extends Record<'change' | 'requirement' | 'design' | 'uiDesign' | 'tasks' | 'test', Read> {
  name: string;
  language: Language;
  checks: readonly Check[];
}

type Parsed = Pick<Requirements, 'hash' | 'parts' | 'wording' | 'acceptance' | 'checks' | 'delegated' | 'tasks'> &
  Pick<Trail, 'title' | 'findings'> & { /** What the user is shown of each part. */ shown: Record<string, Message[]> };

function parsed<Result>(read: Read, parse: (source: Source) => Result): Partial<Result> {
  return Array.isArray(read) ? ({ findings: read } as unknown as Result) : parse(read);
}

function lines(id: Message['id'], texts: string[] = [], most = MOST_SHOWN): Message[] {
  const said = texts.filter((text) => !isNothing(text));
  const more = said.length > most ? [message('flow-more', { count: said.length - most })] : [];
  return [...said.slice(0, most).map((text) => message(id, { text: text.slice(0, 400) })), ...more];
}

const manualItem = (id: string, source: string, text: string): Item => ({
  id,
  source,
  text,
  result: 'pending',
  reason: null,
  role: 'manual',
});

function taskOf(block: TaskBlock, checks: Map<string, Check>, language: Language): Task & { line: number } {
  const { id, line, after, name, action, done, reads, run, manual } = block;
  // Its summary, and all else there, is for Comet to write.
  const writes = block.writes.filter((path) => !/^(?:\.\/)?\.specs\//.test(path));
  const told = (key: Message['id'], text: string | null): string[] =>
    text ? [say(language, message(key, { text }))] : [];
  const text = [
    ...told('flow-task-name', name),
    action,
    ...told('flow-task-reads', reads.join(', ')),
    ...told('flow-task-done', done),
    ...told('flow-task-manual', manual),
    say(language, message('flow-task-rules')),
  ];
  return {
    id,
    line,
    after,
    writes,
    text: text.filter(Boolean).join('\n'),
    check: run ? checks.get(run) : undefined,
    mustFailFirst: block.wantsRed && writes.some(isTestFile) && !writes.every(isTestFile),
    review: [],
    isSerial: !block.isParallel,
    isClaimed: block.isTicked,
  };
}

/**
 * Pure, so that its result can be remembered. A node's documents are part of the requirements once they and those
 * before them are complete, so one answer covers however many nodes are ready for it.
 */
export function parseRequirements(sources: Sources): Parsed {
  const { name, language } = sources;
  const change = parsed(sources.change, (source) => parseChange(source, name));
  const requirement = parsed(sources.requirement, (source) => parseRequirement(source, name));
  const design = parsed(sources.design, (source) => parseDesign(source, name));
  const ui = parsed(sources.uiDesign, ({ text }) => ({
    wording: parseMarkdown(text).map(wording),
    findings: [] as Finding[],
  }));
  const plan = parsed(sources.tasks, ({ path, text }) => ({ path, ...parseTasks(path, text) }));
  const test = parsed(sources.test, (source) => parseTest(source, name));

  const blocks = plan.tasks ?? [];
  const commands = blocks.flatMap(({ run }) => run ?? []);
  const taskIds = new Map(blocks.toReversed().map(({ run, id }) => [run, id]));
  const planned = checkPlan(sources.checks, commands, 'task', (run) => taskIds.get(run));
  const byCommand = checksByCommand(planned);
  const graph = plannedTasks(
    plan.path ?? '',
    blocks.map((block) => taskOf(block, byCommand, language)),
  );

  const of = (...documents: { findings?: Finding[] }[]): Finding[] =>
    documents.flatMap(({ findings }) => findings ?? []);
  const findings = { open: of(change, requirement), design: of(design, ui), plan: of(plan, graph), test: of(test) };
  const isDesigned = !findings.design.length;
  const isPlanned = isDesigned && !findings.plan.length;
  const checks = isPlanned ? checkPlan(planned, test.commands ?? [], 'TEST') : sources.checks;
  const parts = {
    'CHANGE.md': digest(change.wording ?? null),
    'REQUIREMENT.md': digest([requirement.wording, requirement.items?.length]),
    ...(isDesigned && { 'DESIGN.md': digest([design.wording, ui.wording]) }),
    checks: planHash(checks),
  };
  // Work for a person only makes the change harder to pass, so it needs no confirmation.
  const manual = [
    ...blocks.flatMap(({ id, manual }) => (manual ? manualItem(`UAT-${id.toUpperCase()}`, 'TASK.md', manual) : [])),
    ...(test.scripts ?? []).map(({ id, text }) => manualItem(id, 'TEST.md', text)),
  ];
  return {
    hash: digest(parts),
    parts,
    wording: [change, requirement, design].flatMap(({ wording }) => wording ?? []).join('\n'),
    acceptance: [
      ...(requirement.items ?? []),
      ...(isPlanned ? new Map(manual.map((item) => [item.id, item])).values() : []),
    ],
    checks,
    delegated: isPlanned ? graph.tasks : undefined,
    tasks: isPlanned ? blocks.map(({ id }) => id) : undefined,
    title: change.title ?? name,
    findings,
    shown: {
      'CHANGE.md': [...lines('flow-what', change.shown?.what, 4), ...lines('flow-excluded', change.shown?.excluded, 6)],
      'DESIGN.md': [
        ...lines('flow-stack', design.shown?.stack),
        ...lines('flow-decision', design.shown?.decisions),
        ...lines('flow-breaking', [...(design.shown?.breaking ?? []), ...(design.shown?.migration ?? [])], Infinity),
      ],
    },
  };
}

import { type Language, type MessageId, say } from '../../../content/index.ts';
import { boldTitleFindings } from '../../documents/bold-titles.ts';
import { blockingQuestions, hasContent, isPlaceholder } from '../../documents/content-rules.ts';
import { type Delta, parseDelta } from '../../documents/delta.ts';
import { parseDesignDoc } from '../../documents/design-doc.ts';
import { parseMarkdown, wording } from '../../documents/markdown.ts';
import { requirementHashes } from '../../documents/openspec-parts.ts';
import { findSections } from '../../documents/sections.ts';
import { parseTasks, type Task } from '../../documents/tasks.ts';
import { digest, textHash } from '../../engine/digest.ts';
import { type Finding, type Message, message } from '../../engine/finding.ts';
import type { Item } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import { checkPlan, planHash } from '../check-plan.ts';
import type { Anchor, Requirements } from '../facts.ts';
import { delegatedTasks } from './delegated.ts';
import type { modesOf } from './settings.ts';

const ROOT_CAUSE = { cause: ['Root cause', 'Root cause analysis', '根因', '根因分析', '根本原因'] };
const WORKSPACE_QUESTION_ABOVE = 3;
const REVIEWS: Record<string, MessageId[]> = {
  standard: ['review-code'],
  thorough: ['review-code', 'review-architecture', 'review-performance', 'review-security', 'review-maintainability'],
};

type Document = { path: string; text: string };
type Modes = ReturnType<typeof modesOf>;
type DeltaFile = Document & { capability: string; canonical: { path: string; text: string | null } };

/** All that the result depends on. A document is null when it is not there. */
export interface Sources {
  name: string;
  folder: string;
  language: Language;
  kind: string;
  isOpen: boolean;
  modes: { plain: Modes; namingTests: Modes };
  /** Building is next, and nobody has said where. */
  asksWorkspace: boolean;
  checks: readonly Check[];
  commands: string[];
  skipsSpecs: boolean;
  proposal: Document | null;
  design: Document | null;
  tasks: Document | null;
  designDoc: Document | null;
  deltas: DeltaFile[];
  findings: Finding[];
}

/** Pure, so that its result can be remembered. Tasks are not part of the hash: they are worked on. The commands that they name are. */
export function parseRequirements(sources: Sources): Omit<Requirements, 'documents' | 'plan'> {
  const { folder, kind, isOpen } = sources;
  const findings = [...sources.findings];
  const wordings: Record<string, string[]> = {};
  const source = (path: string): string => path.replace(`${folder}/`, '');

  for (const document of [sources.proposal, sources.design]) {
    if (!document) continue;
    const { path } = document;
    const blocks = parseMarkdown(document.text);
    wordings[source(path)] = blocks.map(wording);
    findings.push(...blockingQuestions(path, blocks));
    if (!hasContent(blocks)) findings.push({ id: 'document-empty', path, line: 1 });
    if (kind === 'hotfix' && isOpen && document === sources.proposal) {
      const found = findSections(blocks, ROOT_CAUSE);
      const cause = found.get('cause')?.[0];
      findings.push(...boldTitleFindings(document, blocks, ROOT_CAUSE, found));
      if (!cause || !hasContent(cause.blocks))
        findings.push({ id: 'root-cause-missing', path, line: cause?.heading.line ?? 1 });
    }
  }
  if (sources.designDoc) {
    const { path, text } = sources.designDoc;
    const design = parseDesignDoc(path, text, sources.name);
    wordings.design = design.wording;
    findings.push(...design.findings);
  }
  const deltas = sources.deltas.map((file) => ({ ...file, ...parseDelta(file.path, file.text) }));
  for (const delta of deltas) wordings[source(delta.path)] = delta.wording;
  findings.push(...deltas.flatMap((delta) => delta.findings));
  if (kind === 'full' && isOpen && !deltas.length && !sources.skipsSpecs) {
    findings.push({ id: 'delta-missing', params: { folder }, path: `${folder}/specs` });
  }
  const tasks = parseTasks(sources.tasks?.text ?? '');
  if (sources.tasks && tasks.every(({ text }) => isPlaceholder(text)))
    findings.push({ id: 'tasks-none', path: sources.tasks.path, line: 1 });

  const tests = tasks.flatMap(({ test }) => test ?? []);
  const modes = tests.length ? sources.modes.namingTests : sources.modes.plain;
  const checks = checkPlan(sources.checks, [...sources.commands, ...tests], 'task');
  const parts = {
    ...Object.fromEntries(Object.entries(wordings).map(([name, text]) => [name, digest(text)])),
    checks: planHash(checks),
    modes: digest(modes),
  };
  const mustFailFirst = modes.tdd_mode === 'tdd' ? testsOf(tasks, checks) : [];
  const acceptance = itemsOf(
    sources,
    deltas.map((delta) => ({ ...delta, source: source(delta.path) })),
    modes,
  );
  const delegated =
    modes.build_mode === 'subagent-driven-development' && sources.tasks
      ? delegatedTasks(tasks, {
          path: sources.tasks.path,
          language: sources.language,
          checks,
          isTestFirst: modes.tdd_mode === 'tdd',
          reviews: acceptance.filter((item) => item.source === 'review'),
        })
      : undefined;
  findings.push(...(delegated?.findings ?? []));
  const asksWorkspace = sources.asksWorkspace && tasks.length > WORKSPACE_QUESTION_ABOVE;
  // What is confirmed just before building is written down, so that it no longer follows the defaults.
  const settles = kind === 'full' && isOpen ? {} : { ...modes, ...(sources.asksWorkspace && { isolation: 'current' }) };
  return {
    hash: digest([parts, mustFailFirst.map(({ id }) => id)]),
    parts,
    wording: Object.values(wordings).flat().join('\n'),
    findings,
    acceptance,
    delegated: delegated?.tasks,
    checks,
    mustFailFirst,
    tasks: tasks.map(({ text }) => text),
    specs: deltas.map(({ capability, path }) => ({ capability, source: source(path) })),
    anchors: deltas.flatMap((delta) => anchorsOf(delta, source(delta.path))),
    confirmation: {
      // A preset is taken as agreed. The user has the last word on it, at archive.
      optional: kind !== 'full' && !asksWorkspace && checks.length === sources.checks.length,
      details: [
        ...(sources.designDoc ? [message('design-written', { path: sources.designDoc.path })] : []),
        ...deltas.map(describe),
        message('tasks-planned', { count: tasks.length }),
        describeModes(modes, sources.language),
      ],
      ways: {
        confirm: settles,
        ...(asksWorkspace && {
          'confirm-branch': { ...settles, isolation: 'branch' },
          'confirm-worktree': { ...settles, isolation: 'worktree' },
        }),
      },
    },
  };
}

/** A task that names no test of its own falls back on the project's. */
function testsOf(tasks: Task[], checks: Check[]): Check[] {
  const tests = new Set(tasks.map(({ test }) => test));
  return checks.filter(({ id, run }) => tests.has(run) || (tests.has(undefined) && id === 'test'));
}

/** The scenarios, then what a review looks for, then whether the design still holds. The Verifier judges them all alike. */
function itemsOf({ language, designDoc }: Sources, deltas: (Delta & { source: string })[], modes: Modes): Item[] {
  const isFull = modes.verify_mode === 'full';
  const item = (id: string, source: string, text: string, role?: Item['role']): Item => ({
    id,
    source,
    text,
    result: 'pending',
    reason: null,
    ...(role && { role }),
  });
  const scenarios = deltas.flatMap(({ scenarios, source }) => scenarios.map(({ text }) => ({ text, source })));
  return [
    ...scenarios.map(({ text, source }, index) => item(`A${index + 1}`, source, text, isFull ? undefined : 'unjudged')),
    ...(REVIEWS[modes.review_mode] ?? []).map((id, index) => item(`R${index + 1}`, 'review', say(language, { id }))),
    ...(isFull && designDoc ? [item('D1', 'design', say(language, { id: 'review-design' }), 'advisory')] : []),
  ];
}

function anchorsOf({ capability, canonical, requirements }: DeltaFile & Delta, source: string): Anchor[] {
  if (canonical.text === null) return [];
  const hashes = new Map(Object.entries(requirementHashes(canonical.text)));
  const within = { key: capability, hash: textHash(canonical.text) };
  return requirements.flatMap(({ operation, name }) => {
    const hash = hashes.get(name);
    const moved = { ...message('requirement-moved', { requirement: name, source }), path: canonical.path };
    return operation === 'added' || !hash ? [] : { key: `${capability}#${name}`, hash, within, moved };
  });
}

/** Each mode in plain words, beside the field and value by which it is set. */
function describeModes(modes: Modes, language: Language): Message {
  const described = Object.entries(modes).map(([field, value]) => {
    const meaning = say(language, { id: `mode-${field}-${value}` as MessageId });
    return [field, `${meaning} (${field}: ${value})`];
  });
  return message('modes-planned', Object.fromEntries(described));
}

function describe({ capability, requirements }: DeltaFile & Delta) {
  const count = (operation: string): number => requirements.filter((each) => each.operation === operation).length;
  return message('delta-planned', {
    capability,
    added: count('added'),
    modified: count('modified'),
    removed: count('removed'),
    renamed: count('renamed'),
  });
}

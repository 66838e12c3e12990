import path from 'node:path';
import { languageOf } from '../../content/index.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { PLATFORMS } from '../hosts/platforms.ts';
import { decode, readDocument } from '../store/documents.ts';
import type { Command, Invocation } from './arguments.ts';
import { projectLanguage } from './session.ts';
import { readStandardInput } from './streams.ts';

// Each use case is imported when it is called, so that a command pays only for what it uses.

const LANGUAGES = ['en', 'zh-CN'];
const ISOLATIONS = ['current', 'branch', 'worktree'] as const;
const guarded = { 'expected-state-version': '<n>' };
const choosing = { ...guarded, choose: '<id>', confirmed: true } as const;

const text = (value: Invocation['flags'][string]): string | undefined =>
  typeof value === 'string' ? value : undefined;

/** What the commands that alter a change have in common. */
function mutation(
  definition: Omit<Command, 'run'>,
  run: (
    request: { name: string | undefined; choose: string | undefined; expectedVersion: number | undefined },
    ...rest: Parameters<Command['run']>
  ) => ReturnType<Command['run']>,
): Command {
  return {
    ...definition,
    async run(invocation, session) {
      const { flags, operand: name } = invocation;
      const version = text(flags['expected-state-version']);
      if (version !== undefined && !/^\d+$/.test(version)) {
        return refuse(
          'usage',
          message('flag-value', { flag: '--expected-state-version', value: version, known: '1, 2, 3 …' }),
        );
      }
      const choose = text(flags.choose) ?? (flags.confirmed ? 'confirm' : undefined);
      return run(
        { name, choose, expectedVersion: version === undefined ? undefined : Number(version) },
        invocation,
        session,
      );
    },
  };
}

function readInput(file: string | undefined): { path: string; text: string } | Refusal | undefined {
  if (file === undefined) return undefined;
  const read = file === '-' ? decode(readStandardInput(), 'stdin') : readDocument(process.cwd(), file);
  if (read === null) return refuse('usage', { id: 'input-missing', path: file });
  return isRefusal(read) ? read : { path: file === '-' ? 'stdin' : file, text: read };
}

const setAside = (action: 'pause' | 'cancel', operand: string): Command =>
  mutation({ operand, flags: choosing }, async (request, _invocation, session) => {
    if (request.choose && request.choose !== 'confirm')
      return refuse('usage', message('choice-unknown', { choose: request.choose, options: 'confirm' }));
    return session.inProject(async (context) =>
      (await import('../changes/set-aside.ts')).setAside(context, action, request),
    );
  });

export const COMMANDS: Record<string, Command> = {
  init: {
    operand: '[path]',
    flags: {
      yes: true,
      workflow: ['native', 'classic', 'both'],
      platform: '<id,…>',
      language: LANGUAGES,
      root: '<dir>',
      scope: ['project'],
      'dry-run': true,
    },
    async run({ operand = '.', flags }, { folder }) {
      const { initProject } = await import('../install/init.ts');
      const target = path.resolve(folder, operand);
      return initProject(target, {
        platforms: text(flags.platform)
          ?.split(',')
          .map((id) => id.trim()),
        workflows: flags.workflow === 'both' ? ['native', 'classic'] : text(flags.workflow)?.split(','),
        language: languageOf(text(flags.language)),
        fallbackLanguage: projectLanguage(target),
        artifactRoot: text(flags.root),
        dryRun: flags['dry-run'] === true,
      });
    },
  },
  new: {
    operand: '<name>',
    flags: { workflow: '<id>', isolation: ISOLATIONS },
    run: ({ operand = '', flags }, session) =>
      session.inProject(async (context) =>
        (await import('../changes/create.ts')).createChange(context, operand, text(flags.workflow), {
          isolation: ISOLATIONS.find((each) => each === flags.isolation) ?? 'current',
        }),
      ),
  },
  next: mutation(
    { operand: '[name]', flags: { summary: '<text>', input: '<file|->', ...choosing } },
    async ({ choose, ...request }, { flags }, session) => {
      const file = readInput(text(flags.input));
      if (isRefusal(file)) return file;
      const handoff = (await import('../changes/read-handoff.ts')).readHandoff(text(flags.summary), file);
      if (isRefusal(handoff)) return handoff;
      return session.inProject(async (context) =>
        (await import('../changes/advance.ts')).advance(context, { ...request, input: { choose, handoff } }),
      );
    },
  ),
  status: {
    operand: '[name]',
    flags: { details: true, 'include-history': true },
    run: ({ operand, flags }, session) =>
      session.inProject(async ({ project }) => {
        const { changeStatus, projectStatus } = await import('../changes/status.ts');
        const details = flags.details === true;
        return operand === undefined
          ? projectStatus(project, { details, history: flags['include-history'] === true })
          : changeStatus(project, operand, details);
      }),
  },
  verdict: mutation(
    { operand: '[name]', flags: { input: '<file|->', ...guarded } },
    async (request, { flags }, session) => {
      const file =
        readInput(text(flags.input)) ??
        refuse('usage', message('flag-needs-value', { flag: '--input', command: 'verdict' }));
      if (isRefusal(file)) return file;
      return session.inProject(async (context) =>
        (await import('../changes/submit-verdict.ts')).submitVerdict(context, request, file.text),
      );
    },
  ),
  archive: mutation(
    { operand: '<name>', flags: { 'dry-run': true, 'preflight-hash': '<hash>', finish: ['keep'], ...choosing } },
    (request, { flags }, session) =>
      session.inProject(async (context) => {
        const { previewArchive, requestArchive } = await import('../changes/request-archive.ts');
        return flags['dry-run']
          ? previewArchive(context, request.name)
          : requestArchive(context, { ...request, preflightHash: text(flags['preflight-hash']) });
      }),
  ),
  pause: setAside('pause', '[name]'),
  cancel: setAside('cancel', '<name>'),
  demo: {
    flags: { language: LANGUAGES },
    run: async ({ flags }, { folder }) =>
      (await import('../demo/run-demo.ts')).runDemo(languageOf(text(flags.language)) ?? projectLanguage(folder)),
  },
  hook: {
    operand: '<platform>',
    flags: {},
    // The launcher sends every known platform to the hook's own bundle.
    run: async ({ operand = '' }) =>
      refuse(
        'usage',
        message('platform-unknown', { platform: operand, known: PLATFORMS.map(({ id }) => id).join(', ') }),
      ),
  },
};

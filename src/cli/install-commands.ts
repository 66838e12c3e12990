import path from 'node:path';
import { languageOf } from '../../content/index.ts';
import { proceed, withProjectRoot } from '../changes/report.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { homeFolder } from '../hosts/home.ts';
import { PLATFORMS } from '../hosts/platforms.ts';
import type { InitOptions } from '../install/options.ts';
import { exists, realPath } from '../store/files.ts';
import { findRoot, projectAt } from '../store/find-root.ts';
import { OWNED } from '../store/paths.ts';
import type { Command, Invocation } from './arguments.ts';
import { choiceOf, LANGUAGES, list, notAmong, text, wordsOf } from './flags.ts';
import { projectLanguage, sessionFor } from './session.ts';
import { EVERY_PLATFORM, platformsIn, WHERE, whereOf } from './where-flags.ts';
import { SETUP_FLAGS } from './wizard/flags.ts';

/** Each word of `--workflow`, with the workflows that it installs. */
const WORKFLOWS: Record<string, string[]> = {
  native: ['native'],
  classic: ['classic'],
  flow: ['flow'],
  both: ['native', 'classic'],
  all: ['native', 'classic', 'flow'],
};

const RUNNERS = ['auto', ...PLATFORMS.filter(({ headless }) => headless).map(({ id }) => id), 'subagent', 'command'];

const REFRESHING = { yes: true, language: LANGUAGES, overwrite: true, 'skip-existing': true, ...WHERE } as const;

/** The options that init and update share. */
function refreshOptions(flags: Invocation['flags'], target: string): InitOptions | Refusal {
  const first = ['overwrite', 'purge'].find((flag) => flags[flag]);
  if (first && flags['skip-existing'])
    return refuse('usage', message('flags-exclude', { first: `--${first}`, second: '--skip-existing' }));
  return {
    ...whereOf(flags),
    language: languageOf(text(flags.language)),
    fallbackLanguage: projectLanguage(target),
    existing: flags.overwrite ? 'overwrite' : flags['skip-existing'] ? 'skip' : undefined,
  };
}

/** `none`, or `id=command` entries. A semicolon that no such id follows is part of the command. */
function checksOf(value: string | undefined): InitOptions['checks'] | Refusal {
  if (value === undefined || value === 'none') return value === undefined ? value : [];
  const checks = value.split(/;\s*(?=[\w:.-]+=)/).map((entry) => {
    const [, id = '', run = ''] = entry.trim().match(/^([\w:.-]+)=\s*(.+)$/s) ?? [];
    return { id, run };
  });
  return checks.every(({ id }) => id) ? checks : refuse('usage', message('checks-invalid'));
}

/** `update` again, for the copy of Comet that replaces this one. Null where nothing is installed. */
function updateArguments(flags: Invocation['flags'], root: string): string[] | null {
  if (!exists(flags.scope === 'global' ? homeFolder() : root, OWNED)) return null;
  const given = Object.keys(REFRESHING).filter((flag) => flags[flag]);
  return ['update', root, ...given.map((flag) => (flags[flag] === true ? `--${flag}` : `--${flag}=${flags[flag]}`))];
}

export const INSTALL_COMMANDS: Record<string, Command> = {
  init: {
    operand: '[path]',
    flags: {
      workflow: `${Object.keys(WORKFLOWS).join('|')},…`,
      ...REFRESHING,
      root: '<dir>',
      target: '<dir>',
      verifier: RUNNERS,
      'verifier-command': '<program args…>',
      checks: '<id=command; …>|none',
      purge: true,
      ...SETUP_FLAGS,
    },
    async run({ operand, flags }, { folder }) {
      if (operand !== undefined && flags.target) return refuse('usage', message('target-twice', { path: operand }));
      const words = list(flags.workflow);
      const unknown = notAmong(Object.keys(WORKFLOWS), '--workflow', ...(words ?? []));
      if (unknown) return unknown;
      if (flags.purge && !flags.yes && !flags['dry-run']) return refuse('usage', message('purge-needs-yes'));
      const target = path.resolve(folder, operand ?? text(flags.target) ?? '.');
      const shared = refreshOptions(flags, target);
      if (isRefusal(shared)) return shared;
      const checks = checksOf(text(flags.checks));
      if (isRefusal(checks)) return checks;
      const { runInit } = await import('./wizard/run-init.ts');
      const options = {
        ...shared,
        platforms: platformsIn(flags, EVERY_PLATFORM),
        workflows: words && [...new Set(words.flatMap((word) => WORKFLOWS[word] ?? []))],
        artifactRoot: text(flags.root),
        verifier: text(flags.verifier),
        verifierCommand: wordsOf(flags['verifier-command']),
        checks,
        purge: flags.purge === true,
      };
      return runInit(target, options, flags);
    },
  },
  update: {
    operand: '[path]',
    flags: { ...REFRESHING, 'self-update': true },
    async run({ operand = '.', flags }, { folder }) {
      const root = projectAt(path.resolve(folder, operand));
      const options = refreshOptions(flags, root);
      if (isRefusal(options)) return options;
      if (!flags['self-update'])
        return (await import('../install/rivals/replace.ts')).initInPlaceOfRivals(
          root,
          { ...options, isUpdate: true },
          false,
        );
      const { selfUpdate } = await import('../install/self-update.ts');
      return selfUpdate(updateArguments(flags, root), options.dryRun === true);
    },
  },
  uninstall: {
    operand: '[path]',
    flags: { ...WHERE, yes: true, force: true, choose: ['confirm'], confirmed: true },
    async run({ operand, flags }, session) {
      const { uninstall } = await import('../install/uninstall.ts');
      const root = projectAt(path.resolve(session.folder, operand ?? '.'));

      const options = { ...whereOf(flags), force: flags.force === true, choose: choiceOf(flags) };
      if (!findRoot(root)) return uninstall(root, options);
      const within = operand === undefined ? session : sessionFor(root, session.json);
      return within.inProject((context) => uninstall(root, options, context), options.dryRun);
    },
  },
  'bridge-check': {
    flags: {},
    async run(_invocation, { folder }) {
      const root = projectAt(folder);
      const health = (await import('../install/check-bridge.ts')).checkBridge(root);
      if (isRefusal(health)) return health;
      const { state, faults, warnings, remedy, versions } = health;
      const report = {
        summary: message(`bridge-is-${state}`),
        unwell: faults.length > 0,
        findings: [...faults, ...warnings],
        data: { state, versions },
        continuation: remedy && proceed('repair-bridge', remedy),
      };
      // init installs where it is run, so from elsewhere the remedy must name the project.
      return root === realPath(process.cwd()) ? report : withProjectRoot(report, root);
    },
  },
};

import path from 'node:path';
import { languageOf } from '../../content/index.ts';
import { proceed, withProjectRoot } from '../changes/report.ts';
import { isRefusal, message, refuse } from '../engine/finding.ts';
import { realPath } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import type { Command, Invocation } from './arguments.ts';
import { LANGUAGES, text } from './flags.ts';
import { projectLanguage } from './session.ts';
import { SETUP_FLAGS } from './wizard/flags.ts';

/** Each word of `--workflow`, with the workflows that it installs. */
const WORKFLOWS: Record<string, string[]> = {
  native: ['native'],
  classic: ['classic'],
  flow: ['flow'],
  both: ['native', 'classic'],
  all: ['native', 'classic', 'flow'],
};

const list = (value: Invocation['flags'][string]): string[] | undefined =>
  text(value)
    ?.split(',')
    .map((word) => word.trim());

export const INSTALL_COMMANDS: Record<string, Command> = {
  init: {
    operand: '[path]',
    flags: {
      yes: true,
      workflow: `${Object.keys(WORKFLOWS).join('|')},…`,
      platform: '<id,…>',
      language: LANGUAGES,
      root: '<dir>',
      target: '<dir>',
      scope: ['project'],
      'dry-run': true,
      ...SETUP_FLAGS,
    },
    async run({ operand, flags }, { folder }) {
      if (operand !== undefined && flags.target) return refuse('usage', message('target-twice', { path: operand }));
      const words = list(flags.workflow);
      const value = words?.find((word) => !Object.hasOwn(WORKFLOWS, word));
      if (value !== undefined)
        return refuse(
          'usage',
          message('flag-value', { flag: '--workflow', value, known: Object.keys(WORKFLOWS).join(', ') }),
        );
      const { runInit } = await import('./wizard/run-init.ts');
      const target = path.resolve(folder, operand ?? text(flags.target) ?? '.');
      const options = {
        platforms: list(flags.platform),
        workflows: words && [...new Set(words.flatMap((word) => WORKFLOWS[word] ?? []))],
        language: languageOf(text(flags.language)),
        fallbackLanguage: projectLanguage(target),
        artifactRoot: text(flags.root),
        dryRun: flags['dry-run'] === true,
      };
      return runInit(target, options, flags);
    },
  },
  'bridge-check': {
    flags: {},
    async run(_invocation, { folder }) {
      const here = realPath(path.resolve(folder));
      const root = findRoot(here) ?? here;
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

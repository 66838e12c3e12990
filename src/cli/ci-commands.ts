import fs from 'node:fs';
import path from 'node:path';
import { isRefusal, message, refuse } from '../engine/finding.ts';
import { obstacleTo } from '../store/output-path.ts';
import type { Command, Invocation } from './arguments.ts';
import { text } from './flags.ts';

/** A comma inside a glob's braces separates nothing. */
const entries = (value: Invocation['flags'][string]): string[] =>
  (text(value) ?? '').split(/,(?![^{]*\})/).filter((entry) => entry.trim());

export const CI_COMMANDS: Record<string, Command> = {
  ci: {
    flags: {
      base: '<ref>',
      'rerun-checks': true,
      'min-assurance': '<level>',
      'exempt-paths': '<glob,…>',
      'exempt-authors': '<who,…>',
      'summary-file': '<path>',
    },
    async run({ flags }, session) {
      const base = text(flags.base);
      if (!base) return refuse('usage', message('flag-needs-value', { flag: '--base', command: 'ci' }));
      const file = text(flags['summary-file']);
      const obstacle = file && obstacleTo(file);
      if (obstacle) return obstacle;
      return session.inProject(async (context) => {
        const { judgeBranch } = await import('../changes/ci/judge-branch.ts');
        const { branchReport, renderSummary } = await import('../changes/ci/summary.ts');
        const judgement = await judgeBranch(context, {
          base,
          rerunChecks: flags['rerun-checks'] === true,
          settings: {
            exempt_paths: entries(flags['exempt-paths']),
            exempt_authors: entries(flags['exempt-authors']),
            min_assurance: text(flags['min-assurance']),
          },
        });
        if (isRefusal(judgement)) return judgement;
        const markdown = renderSummary(judgement, context.project.language);
        if (file) {
          fs.mkdirSync(path.dirname(file), { recursive: true });
          fs.writeFileSync(file, markdown);
        }
        if (process.env.GITHUB_STEP_SUMMARY) fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, `\n${markdown}`);
        return branchReport(judgement, markdown, session.json);
      });
    },
  },
};

import { VERIFIER_AGENT } from '../../guard/events.ts';
import { type Platform, withFrontMatter } from '../platform.ts';

export const kiro: Platform = {
  id: 'kiro',
  name: 'Kiro',
  traces: ['.kiro'],
  skills: '.kiro/skills',
  rule: { file: '.kiro/steering/comet-workflow-guard.md', frontMatter: { inclusion: 'always' } },
  verifierAgent: {
    path: `.kiro/agents/${VERIFIER_AGENT}.md`,
    render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: ['read'] }, body),
  },
  hookSettings: [],
  // Kiro's IDE can block on any failed hook, so these commands first look whether Comet is installed.
  files: { '.kiro/hooks/comet.json': 'kiro-hooks.json' },
  trust: 'trust-kiro',
};

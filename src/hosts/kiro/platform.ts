import { VERIFIER_AGENT } from '../../guard/events.ts';
import { userFolder } from '../home.ts';
import { type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

const verifierAgent: VerifierAgent = {
  path: `.kiro/agents/${VERIFIER_AGENT}.md`,
  render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: ['read'] }, body),
};

export const kiro: Platform = {
  id: 'kiro',
  name: 'Kiro',
  basis: 'documented',
  dialect: 'kiro',
  traces: ['.kiro'],
  skills: '.kiro/skills',
  rule: { file: '.kiro/steering/comet-workflow-guard.md', frontMatter: { inclusion: 'always' } },
  verifierAgent,
  hookSettings: [],
  // Kiro's IDE can block on any failed hook, so these commands first look whether Comet is installed.
  files: { '.kiro/hooks/comet.json': 'kiro-hooks.json' },
  alsoReads: ['AGENTS.md'],
  global() {
    const at = userFolder('.kiro');
    return {
      traces: [at()],
      skills: at('skills'),
      rule: { file: at('steering/comet-workflow-guard.md'), frontMatter: { inclusion: 'always' } },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.md`) },
      hookSettings: [],
      files: { [at('hooks/comet.json')]: 'kiro-hooks.json' },
    };
  },
  trust: 'trust-kiro',
};

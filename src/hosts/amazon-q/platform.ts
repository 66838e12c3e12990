import { folderRow, MARKDOWN_RULE } from '../folder-row.ts';
import { userFolder } from '../home.ts';

const RESOURCES = ['AmazonQ.md', 'README.md', '.amazonq/rules/**/*.md'];

/** Kiro's CLI grew out of it, and kept its payloads. */
export const amazonQ = folderRow({
  id: 'amazon-q',
  name: 'Amazon Q Developer',
  basis: 'documented',
  dialect: 'kiro',
  folder: '.amazonq',
  home: () => userFolder('.aws/amazonq'),
  rule: MARKDOWN_RULE,
  // Only an agent's file can hold hooks, so Comet defines one that otherwise has what the default agent has.
  hook: {
    path: 'cli-agents/comet.json',
    defaults: {
      name: 'comet',
      tools: ['*'],
      resources: RESOURCES.map((file) => `file://${file}`),
      useLegacyMcpJson: true,
    },
    entries: (command) => ({ preToolUse: { matcher: '*', command }, agentSpawn: { command } }),
  },
  // It reads rules only in a project.
  inHome: () => ({ rule: undefined }),
  trust: 'trust-amazon-q',
});

import { folderRow, RULE } from '../folder-row.ts';
import { userFolder } from '../home.ts';

/** Its hooks are modules. Comet's puts each call into Claude Code's envelope, and runs the hook command on it. */
export const ohMyPi = folderRow({
  id: 'oh-my-pi',
  name: 'Oh My Pi',
  basis: 'documented',
  dialect: 'claude',
  folder: '.omp',
  home: () => userFolder('.omp/agent', 'PI_CODING_AGENT_DIR'),
  rule: { file: `rules/${RULE}.mdc`, frontMatter: { alwaysApply: true } },
  files: { 'hooks/pre/comet.js': 'oh-my-pi.js' },
  trust: 'trust-restart',
});

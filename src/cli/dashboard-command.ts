import path from 'node:path';
import { type Language, say } from '../../content/index.ts';
import type { DashboardRequest } from '../dashboard/server/run-dashboard.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { realPath } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import { obstacleTo } from '../store/output-path.ts';
import type { Command, Invocation } from './arguments.ts';
import { text, wrongValue } from './flags.ts';
import { isTerminal, projectLanguage } from './session.ts';
import { write } from './streams.ts';

const USUAL_PORT = '4321';

export const DASHBOARD: Command = {
  operand: '[path]',
  flags: { port: '<n>', 'no-open': true, export: '<file>', change: '<name>' },
  async run({ operand = '.', flags }, session) {
    const folder = path.resolve(session.folder, operand);
    // The config is not read here: the page shows what is wrong with it, and follows its repair.
    const root = findRoot(realPath(folder));
    if (!root) return refuse('usage', message('no-project', { folder }));
    const language = projectLanguage(root);
    const request = requestOf(flags, language);
    const { runDashboard } = await import('../dashboard/server/run-dashboard.ts');
    return { language, ...(isRefusal(request) ? request : await runDashboard(root, request)) };
  },
};

function requestOf(flags: Invocation['flags'], language: Language): DashboardRequest | Refusal {
  const [file, change, port = USUAL_PORT] = [flags.export, flags.change, flags.port].map(text);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) return wrongValue('--port', port, '0 … 65535');
  if (file) return obstacleTo(file) ?? { kind: 'export', change, file };
  if (flags.json) return { kind: 'snapshot', change };
  if (change) return refuse('usage', message('dashboard-change-alone'));
  return {
    kind: 'serve',
    port: Number(port),
    opensBrowser: !flags['no-open'] && isTerminal(0, 1),
    tell: (news) => write(1, `${say(language, news)}\n`),
    stopped: new Promise((resolve) => {
      for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
    }),
  };
}

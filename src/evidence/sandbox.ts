import { contentPath } from '../../content/index.ts';
import { inCodexSandbox } from '../hosts/codex/sandbox.ts';

/** How programs report a forbidden system call, a read-only folder and a missing network. */
const DENIAL =
  /\b(?:EPERM|EROFS|EAI_AGAIN|ENOTFOUND|ENETUNREACH)\b|[Oo]peration not permitted|[Rr]ead-only file system|[Nn]etwork is unreachable|[Cc]ould(?: not|n't) resolve host|failure in name resolution/;
/** The title of a test about such errors proves nothing. */
const TITLE = /^\s*(?:(?:not )?ok \d|# Subtest:|[✓✔√]|PASS\b)/;

/** The first line of a failed check's output that shows the agent's sandbox in its way. None outside a sandbox. */
export function sandboxDenial(lines: readonly string[]): string | undefined {
  return inCodexSandbox(process.env) ? lines.find((line) => DENIAL.test(line) && !TITLE.test(line)) : undefined;
}

/**
 * What a check's environment needs in the sandbox. On Linux with the network off, a Node program's output to its parent
 * is silently dropped, so a check that takes silence for success would pass, and a test runner would fail without
 * saying why.
 */
export function sandboxEnvironment(): NodeJS.ProcessEnv {
  const breaksPipes = process.platform === 'linux' && process.env.CODEX_SANDBOX_NETWORK_DISABLED;
  if (!breaksPipes || !inCodexSandbox(process.env)) return {};
  const preload = `--require ${JSON.stringify(contentPath('hosts', 'sandbox-streams.cjs'))}`;
  return { NODE_OPTIONS: `${preload} ${process.env.NODE_OPTIONS ?? ''}`.trim() };
}

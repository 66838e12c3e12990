import type { Changes } from '../guard/services.ts';
import { answerHook } from '../hosts/answer-hook.ts';
import * as dialects from '../hosts/dialects.ts';
import { readRuntime, realPath } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import { OWNED } from '../store/paths.ts';
import { readStandardInput, write } from './streams.ts';

// biome-ignore lint/performance/noDynamicNamespaceImportAccess: the build fills in the name, and drops the other dialects.
const dialect = dialects[COMET_DIALECT];

const PAYLOAD_MB = 64;

interface Main {
  hookServices(): Promise<Changes>;
  fail(error: unknown): number;
}

/** Whether the project has a hook for this host, to which the user's yields so that the guard runs once. */
function hasOwnHook(platform: string, cwd: string | undefined): boolean {
  const root = cwd && findRoot(realPath(cwd));
  return Boolean(root && readRuntime<{ platforms?: string[] }>(root, OWNED)?.platforms?.includes(platform));
}

/** `comet hook <platform>`. Each dialect has a bundle of it, which loads the main one only for a slow path or to explain a failure. */
export async function runHook(platform: string, loadMain: () => Main): Promise<number> {
  let services: Promise<Changes> | undefined;
  const changes = (): Promise<Changes> => {
    services ??= loadMain().hookServices();
    return services;
  };
  try {
    const input = readStandardInput(PAYLOAD_MB);
    if (!input) throw Object.assign(new Error(`${PAYLOAD_MB} MB`), { code: 'EPAYLOAD' });
    // What a Buffer's `toString` calls, without the cost of making one.
    const payload: unknown = JSON.parse(Buffer.prototype.utf8Slice.call(input).trim() || '{}') ?? {};
    const yields = process.argv.includes('--global') && hasOwnHook(platform, dialect.decode(payload)?.cwd);
    const {
      stdout,
      stderr,
      code = 0,
    } = yields ? dialect.encode(null, payload) : await answerHook(platform, dialect, payload, changes);
    if (stdout) write(1, `${stdout}\n`);
    if (stderr) write(2, `${stderr}\n`);
    return code;
  } catch (error) {
    return loadMain().fail(error);
  }
}

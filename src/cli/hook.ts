import path from 'node:path';
import type { Changes } from '../guard/services.ts';
import { answerHook } from '../hosts/answer-hook.ts';
import { DIALECTS } from '../hosts/dialects.ts';
import { readStandardInput, write } from './streams.ts';

interface Main {
  hookServices(): Promise<Changes>;
  run(args: string[]): Promise<number>;
  fail(error: unknown): number;
}

/** `comet hook <platform>`. It has a bundle of its own, and loads the main one only for a slow path or to explain a failure. */
export async function runHook(platform: string, loadMain: () => Main): Promise<number> {
  // How a host's plugin file finds this copy of Comet, whatever shim put it on PATH.
  if (platform === 'in-process') {
    write(1, `${path.join(__dirname, 'in-process.cjs')}\n`);
    return 0;
  }
  const loadDialect = DIALECTS.get(platform);
  if (!loadDialect) return loadMain().run(['hook', platform]);
  let services: Promise<Changes> | undefined;
  const changes = (): Promise<Changes> => {
    services ??= loadMain().hookServices();
    return services;
  };
  try {
    const payload: unknown = JSON.parse(readStandardInput().toString().trim() || '{}') ?? {};
    const { stdout, stderr, code = 0 } = await answerHook(platform, await loadDialect(), payload, changes);
    if (stdout) write(1, `${stdout}\n`);
    if (stderr) write(2, `${stderr}\n`);
    return code;
  } catch (error) {
    return loadMain().fail(error);
  }
}

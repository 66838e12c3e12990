import { type Changes, respond } from '../guard/respond.ts';
import { DIALECTS } from '../hosts/dialects.ts';
import { readStandardInput, write } from './streams.ts';

/** `comet hook <platform>`. It has a bundle of its own, and loads the main one only to rebuild a stale policy or to explain a failure. */
export async function runHook(
  platform: string,
  loadMain: () => {
    hookServices(): Promise<Changes>;
    run(args: string[]): Promise<number>;
    fail(error: unknown): number;
  },
): Promise<number> {
  const dialect = DIALECTS.get(platform);
  if (!dialect) return loadMain().run(['hook', platform]);
  let services: Promise<Changes> | undefined;
  const changes = (): Promise<Changes> => {
    services ??= loadMain().hookServices();
    return services;
  };
  try {
    const event = dialect.decode(JSON.parse(readStandardInput().toString().trim() || '{}') ?? {});
    const reply =
      event &&
      (await respond(event, {
        rebuildPolicy: async (root) => (await changes()).rebuildPolicy(root),
        reopen: async (root) => (await changes()).reopen(root),
      }));
    if (reply) write(1, `${dialect.encode(reply)}\n`);
    return 0;
  } catch (error) {
    return loadMain().fail(error);
  }
}

import { type Language, languageOf } from '../../content/index.ts';
import { message } from '../engine/finding.ts';
import type { Changes } from '../guard/services.ts';
import { parseCommandLine } from './arguments.ts';
import { COMMANDS } from './commands.ts';
import { explain } from './explain.ts';
import { exitCodeOf, type Output, renderJson, renderText } from './render.ts';
import { projectLanguage, sessionFor } from './session.ts';
import { write } from './streams.ts';

export async function hookServices(): Promise<Changes> {
  return (await import('../changes/hook/hook-services.ts')).hookServices;
}

export async function run(args: string[]): Promise<number> {
  if (args[0] === '__complete') {
    const words = args.slice(1).map((word) => word.trim());
    const found = await (await import('./complete.ts')).complete(words, COMMANDS);
    write(1, found.map((each) => `${each}\n`).join(''));
    return 0;
  }
  const parsed = parseCommandLine(args, COMMANDS);
  const { name, flags } = parsed;
  const folder = folderOf(flags);
  // Work that runs side by side can fail before anybody waits for it.
  process.once('uncaughtException', (error) => process.exit(fail(error, name ?? '', flags)));
  try {
    if (flags.version && !name)
      return print(
        { summary: message('version', { version: COMET_VERSION }), data: { version: COMET_VERSION } },
        'version',
        flags,
        'en',
      );
    if (flags.help || (!name && !parsed.refusal)) {
      write(1, (await import('./help.ts')).helpText(projectLanguage(folder), name));
      return 0;
    }
    const session = sessionFor(folder, flags.json === true);
    const result = parsed.refusal ?? (await COMMANDS[name ?? '']?.run(parsed, session));
    const report: Output = { summary: message('refused'), ...result };
    return print(report, name ?? args[0] ?? '', flags, report.language ?? projectLanguage(folder));
  } catch (error) {
    return fail(error, name ?? '', flags);
  }
}

/** A bug or a failed system call. */
export function fail(error: unknown, command = 'hook', flags: Record<string, unknown> = {}): number {
  const output: Output = {
    summary: message('failed'),
    findings: [explain(error, command, flags.verbose === true)],
    crashed: true,
  };
  let language = languageOf(process.env.COMET_LANGUAGE) ?? 'en';
  try {
    language = projectLanguage(folderOf(flags));
    return print(output, command, flags, language);
  } catch {
    // What failed is the project's folder, or standard output itself.
    return print(output, command, {}, language);
  }
}

const folderOf = ({ 'project-root': root }: Record<string, unknown>): string => (typeof root === 'string' ? root : '.');

function print(output: Output, command: string, flags: Record<string, unknown>, language: Language): number {
  const code = exitCodeOf(output);
  if (flags.json) write(1, `${renderJson(command, output, language)}\n`);
  else write(code && !output.change && !output.unwell ? 2 : 1, `${renderText(output, language)}\n`);
  return code;
}

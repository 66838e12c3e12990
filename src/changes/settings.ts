import path from 'node:path';
import { digest, textHash } from '../engine/digest.ts';
import { redact } from '../evidence/redact.ts';
import { claude } from '../hosts/claude/platform.ts';
import { callsHook } from '../hosts/hook-call.ts';
import { installedPlatforms } from '../hosts/installed.ts';
import { readDocument } from '../store/documents.ts';
import { readFile, relativeTo } from '../store/files.ts';
import type { Project } from '../store/project.ts';
import type { Facts } from '../workflows/facts.ts';

/** What decides how strict the gates are, apart from the checks, which belong to the requirements. */
export function strictSettings({ root, config }: Project): Facts['settings'] {
  const { runner, command, model } = config.verifier;
  const fileHash = (file: string): string | null => {
    const text = file.length < 250 && relativeTo(root, path.resolve(root, file)) && readDocument(root, file);
    return typeof text === 'string' ? textHash(text) : null;
  };
  const setting = (shown: unknown, ...alsoCovers: unknown[]) => ({
    shown: redact(root, String(shown)),
    hash: digest([shown, alsoCovers]).slice(0, 16),
  });
  return {
    // A Verifier that lives in the project is one that the Builder could rewrite, so its content counts too.
    verifier:
      runner === 'command'
        ? setting(command.join(' '), command.map(fileHash))
        : setting([runner, model].filter(Boolean).join(' ')),
    // Local settings are ignored by git, so no snapshot shows the hook being switched off there.
    hook: setting(hookState(root)),
    'native.max_verify_failures': setting(config.native.max_verify_failures),
    'native.archive_confirmation': setting(config.native.archive_confirmation),
    'native.document_writes': setting(config.native.document_writes),
    ...(config.delegation.setup && { 'delegation.setup': setting(config.delegation.setup) }),
    ...(config.delegation.direct && { 'delegation.direct': setting(true) }),
    'hook.allow_paths': setting(`[${config.hook.allow_paths.join(', ')}]`),
  };
}

/** Claude Code's settings always count: a project's can also switch off a hook that is installed for the user. */
function hookState(root: string): 'on' | 'off' | 'disabled' {
  const files = [claude, ...installedPlatforms(root)].flatMap(({ hookSettings }) =>
    hookSettings.map(({ path }) => path),
  );
  const texts = [...new Set(files)].map((file) => readFile(root, file) ?? '');
  const isDisabled = texts.some((text) => /"disableAllHooks"\s*:\s*true/.test(text));
  if (texts.some(callsHook)) return isDisabled ? 'off' : 'on';
  return isDisabled ? 'disabled' : 'off';
}

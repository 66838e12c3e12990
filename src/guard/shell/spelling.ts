import path from 'node:path';

/** The absolute path that a word names, or nothing for a device. `..` is kept where links decide what it means. */
export function absolute(cwd: string, word: string, platform = process.platform): string | undefined {
  if (word.startsWith('/dev/') && !word.startsWith('/dev/shm/')) return undefined;
  if (platform !== 'win32') return word.startsWith('/') ? word : `${cwd}/${word}`;
  if (/^(?:nul|con):?$/i.test(word)) return undefined;
  const native = word
    .replace(/^\\\\[?.]\\(?=[a-z]:)/i, '')
    .replace(/^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`)
    .replace(/^\/tmp(?=\/|$)/, () => temporaryFolder());
  return path.win32.resolve(cwd, native);
}

export function temporaryFolder(): string {
  return process.env.TMPDIR || process.env.TEMP || '/tmp';
}

/** `/usr/bin/rm`, `RM.EXE` and `rm` are one program. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  return ['.exe', '.cmd'].includes(name.slice(-4).toLowerCase()) ? name.slice(0, -4).toLowerCase() : name;
}

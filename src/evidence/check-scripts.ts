const PACKAGE_MANAGER = /\b(?:npm|pnpm|yarn|bun)\b/;

/** A command, and the scripts of package.json that it may come to run. Any word that could name a script is taken to. */
export function withScriptsReached(command: string, scripts: Record<string, unknown>): string {
  if (!PACKAGE_MANAGER.test(command)) return command;
  const reached = new Set([command]);
  for (const text of reached) {
    const words = text.split(/[\s"'&|;()]+/).map((word) => word.replace(/^(?:npm|pnpm|yarn|bun):/, ''));
    const isNamed = (name: string): boolean =>
      words.some((word) => {
        // As in "run-s lint:*" and "pnpm run /^lint:/".
        const prefix = word.match(/^(?:\/\^?([\w:-]+)|([\w:-]+)\*)/);
        return prefix ? name.startsWith(prefix[1] ?? prefix[2] ?? '') : name === word.replace(/^(?:t|tst)$/, 'test');
      });
    for (const [name, script] of Object.entries(scripts))
      if (isNamed(name) || isNamed(name.replace(/^(?:pre|post)/, ''))) reached.add(String(script));
  }
  return [...reached].join('\n');
}

import type { Dialect } from './platform.ts';

/** By platform id. Apart from the platform table, and loaded one at a time, so that the hook pays for nothing else. */
export const DIALECTS = new Map<string, () => Promise<Dialect>>([
  ['claude', async () => (await import('./claude/dialect.ts')).claudeDialect],
  ['codex', async () => (await import('./codex/dialect.ts')).codexDialect],
  ['opencode', async () => (await import('./opencode/dialect.ts')).openCodeDialect],
  ['dsh', async () => (await import('./dsh/dialect.ts')).dshDialect],
  ['cursor', async () => (await import('./cursor/dialect.ts')).cursorDialect],
  ['windsurf', async () => (await import('./windsurf/dialect.ts')).windsurfDialect],
  ['kiro', async () => (await import('./kiro/dialect.ts')).kiroDialect],
  ['gemini', async () => (await import('./gemini/dialect.ts')).geminiDialect],
  ['qwen', async () => (await import('./qwen/dialect.ts')).qwenDialect],
  ['copilot', async () => (await import('./copilot/dialect.ts')).copilotDialect],
]);

import { claudeDialect } from './claude/dialect.ts';
import type { Dialect } from './platform.ts';

/** By platform id. Apart from the platform table, so that the hook loads nothing else. */
export const DIALECTS: ReadonlyMap<string, Dialect> = new Map([['claude', claudeDialect]]);

// Apart from the platform table, so that a host's hook bundle holds its dialect and nothing else.
export { claudeDialect as claude } from './claude/dialect.ts';
export { codexDialect as codex } from './codex/dialect.ts';
export { copilotDialect as copilot } from './copilot/dialect.ts';
export { cursorDialect as cursor } from './cursor/dialect.ts';
export { dshDialect as dsh } from './dsh/dialect.ts';
export { geminiDialect as gemini } from './gemini/dialect.ts';
export { grokDialect as grok } from './grok/dialect.ts';
export { kiroDialect as kiro } from './kiro/dialect.ts';
export { openCodeDialect as opencode } from './opencode/dialect.ts';
export { qwenDialect as qwen } from './qwen/dialect.ts';
export { windsurfDialect as windsurf } from './windsurf/dialect.ts';

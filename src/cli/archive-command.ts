import type { Command } from './arguments.ts';
import { choosing, mutation, text } from './flags.ts';

export const ARCHIVE: Command = mutation(
  { operand: '<name>', flags: { 'dry-run': true, 'preflight-hash': '<hash>', finish: ['keep'], ...choosing } },
  (request, { flags }, session) =>
    session.inProject(async (context) => {
      const { previewArchive, requestArchive } = await import('../changes/request-archive.ts');
      return flags['dry-run']
        ? previewArchive(context, request.name)
        : requestArchive(context, { ...request, preflightHash: text(flags['preflight-hash']) });
    }),
);

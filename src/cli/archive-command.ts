import { WAYS } from '../changes/finish/record.ts';
import { message, refuse } from '../engine/finding.ts';
import type { Command } from './arguments.ts';
import { choosing, mutation, text } from './flags.ts';

export const ARCHIVE: Command = mutation(
  {
    operand: '<name>',
    flags: {
      'dry-run': true,
      'preflight-hash': '<hash>',
      finish: WAYS,
      'commit-message': '<text>',
      'merge-message': '<text>',
      ...choosing,
    },
  },
  async (request, { flags }, session) => {
    const way = WAYS.find((each) => each === flags.finish);
    const [commitMessage, mergeMessage] = [text(flags['commit-message']), text(flags['merge-message'])];
    if (commitMessage && !way)
      return refuse('usage', message('finish-flag-alone', { flag: '--commit-message', needed: '--finish' }));
    if (mergeMessage && way !== 'merge')
      return refuse('usage', message('finish-flag-alone', { flag: '--merge-message', needed: '--finish merge' }));
    const finish = way && { way, commitMessage, mergeMessage };
    return session.inProject(async (context) => {
      const { previewArchive, requestArchive } = await import('../changes/archive/request-archive.ts');
      return flags['dry-run']
        ? previewArchive(context, request.name, finish)
        : requestArchive(context, { ...request, preflightHash: text(flags['preflight-hash']), finish });
    });
  },
);

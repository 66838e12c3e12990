import * as v from 'valibot';
import { mapping } from '../documents/conform.ts';
import { argv } from './config-values.ts';

const pullRequest = v.pipe(
  mapping({
    provider: v.nullish(v.picklist(['gh', 'github-fill', 'repository-command'])),
    command: v.nullish(argv, []),
    timeout_ms: v.nullish(v.pipe(v.number(), v.gtValue(0, '> 0'), v.maxValue(86_400_000, '<= 86400000')), 120_000),
  }),
  v.forward(
    v.check(
      ({ provider, command }) => provider !== 'repository-command' || command.length > 0,
      '[program, argument, …]',
    ),
    ['command'],
  ),
);

export const finishSettings = mapping({ pull_request: v.nullish(pullRequest, {}) });

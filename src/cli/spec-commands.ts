import { message, refuse } from '../engine/finding.ts';
import type { Command } from './arguments.ts';
import { guarded, mutation, text } from './flags.ts';

const DISASSOCIATE = { ...guarded, 'expected-action': ['disassociate-capability'] };

const amending = () => import('../changes/amend-specs.ts');

export const SPEC_COMMANDS: Record<string, Command> = {
  'spec remove': mutation(
    { operand: '<name> <capability>', flags: { undo: true, ...guarded } },
    (request, { rest: [capability = ''], flags }, session) =>
      session.inProject(async (context) =>
        (await amending()).removeSpec(context, request, capability, flags.undo === true),
      ),
  ),
  'spec disassociate': mutation({ operand: '<name>', flags: DISASSOCIATE }, async (request, { flags }, session) =>
    Object.keys(DISASSOCIATE).every((flag) => flags[flag] !== undefined)
      ? session.inProject(async (context) => (await amending()).disassociate(context, request))
      : refuse('usage', message('association-guards')),
  ),
  'spec rebase': mutation(
    { operand: '<name>', flags: { summary: '<text>', ...guarded } },
    (request, { flags }, session) =>
      session.inProject(async (context) => (await amending()).rebaseSpecs(context, request, text(flags.summary))),
  ),
};

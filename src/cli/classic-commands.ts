import { isRefusal, message, refuse } from '../engine/finding.ts';
import type { Command } from './arguments.ts';
import { confirmable, gateInput, guarded, handing, ISOLATIONS, isolationOf, mutation, notAmong } from './flags.ts';

const KINDS = ['full', 'hotfix', 'tweak'];
const PHASES = ['open', 'design', 'build', 'verify', 'archive'];

const inspecting = () => import('../changes/classic/inspect.ts');
const selecting = () => import('../changes/select.ts');

/** Classic's own names for the same use cases. */
export const CLASSIC_COMMANDS: Record<string, Command> = {
  'state init': {
    operand: `<name> <${KINDS.join('|')}>`,
    flags: { isolation: ISOLATIONS },
    run: async ({ operand = '', rest: [kind], flags }, session) =>
      notAmong(KINDS, '<workflow>', kind) ??
      session.inProject(async (context) =>
        (await import('../changes/create.ts')).createChange(
          context,
          operand,
          kind === 'full' ? 'classic' : kind,
          isolationOf(flags),
        ),
      ),
  },
  'state get': {
    operand: '<name> <field>…',
    flags: {},
    run: ({ operand, rest }, session) =>
      session.inProject(async ({ project }) =>
        (await import('../changes/classic/fields.ts')).getFields(project, operand, rest),
      ),
  },
  'state set': mutation({ operand: '<name> <field> <value>…', flags: guarded }, (request, { rest }, session) =>
    session.inProject(async (context) =>
      (await import('../changes/classic/fields.ts')).setFields(context, request, rest),
    ),
  ),
  'state transition': mutation(
    { operand: '<name> <event>', flags: handing },
    async ({ choose, ...request }, { rest: [event = ''], flags }, session) => {
      const { EVENTS, transition } = await import('../changes/classic/transition.ts');
      const input = notAmong(Object.keys(EVENTS), '<event>', event) ?? (await gateInput(choose, flags));
      return isRefusal(input)
        ? input
        : session.inProject((context) => transition(context, { ...request, input }, event));
    },
  ),
  'state check': {
    operand: '<name> [phase]',
    flags: { details: true },
    run: async ({ operand = '', rest: [phase], flags }, session) =>
      notAmong(PHASES, '[phase]', phase) ??
      session.inProject(async ({ project }) =>
        (await inspecting()).checkChange(project, operand, phase, flags.details === true),
      ),
  },
  'state next': {
    operand: '<name>',
    flags: {},
    run: ({ operand }, session) =>
      session.inProject(async ({ project }) => (await inspecting()).nextSkill(project, operand)),
  },
  'state select': confirmable('<name>', (request, _invocation, session) =>
    session.inProject(async (context) => (await selecting()).selectChange(context, request)),
  ),
  'state current': {
    flags: {},
    run: (_invocation, session) => session.inProject(async ({ project }) => (await selecting()).currentChange(project)),
  },
  'state clear-selection': confirmable(undefined, (request, _invocation, session) =>
    session.inProject(async (context) => (await selecting()).clearSelection(context, request)),
  ),
  'state rebind': confirmable('<name>', (request, _invocation, session) =>
    session.inProject(async (context) => (await import('../changes/rebind.ts')).rebindChange(context, request)),
  ),
  guard: mutation(
    { operand: '<name> <phase>', flags: { apply: true, ...handing } },
    async ({ choose, ...request }, { rest: [phase = ''], flags }, session) => {
      const input = notAmong(PHASES, '<phase>', phase) ?? (await gateInput(choose, flags));
      if (isRefusal(input)) return input;
      return session.inProject(async (context) =>
        (await import('../changes/classic/guard-phase.ts')).guardPhase(
          context,
          { ...request, input },
          phase,
          flags.apply === true,
        ),
      );
    },
  ),
  handoff: mutation(
    { operand: '<name> [design]', flags: { write: true, full: true, 'hash-only': true, ...guarded } },
    async (request, { rest: [phase], flags }, session) =>
      notAmong(['design'], '[design]', phase) ??
      (flags.write === flags['hash-only']
        ? refuse('usage', message('handoff-mode'))
        : session.inProject(async (context) => {
            const { printHandoffHash, writeHandoff } = await import('../changes/classic/write-handoff.ts');
            return flags.write ? writeHandoff(context, request) : printHandoffHash(context.project, request.name);
          })),
  ),
  'classic validate': {
    operand: '<name>',
    flags: {},
    run: ({ operand }, session) =>
      session.inProject(async ({ project }) => (await inspecting()).validateChange(project, operand)),
  },
};

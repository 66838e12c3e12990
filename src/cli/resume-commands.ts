import path from 'node:path';
import { isRefusal, message, refuse } from '../engine/finding.ts';
import type { Command } from './arguments.ts';
import { CLASSIC_COMMANDS } from './classic-commands.ts';
import { confirmable, readInput, text } from './flags.ts';
import { projectLanguage, sessionFor } from './session.ts';

const READ_ONLY = true;
const moving = () => import('../changes/root/move-root.ts');

export const RESUME_COMMANDS: Record<string, Command> = {
  show: {
    operand: '[name]',
    flags: {},
    run: ({ operand }, session) =>
      session.inProject(async ({ project }) => (await import('../changes/show.ts')).showChange(project, operand)),
  },
  select: CLASSIC_COMMANDS['state select'] as Command,
  doctor: {
    operand: '[name]',
    flags: { repair: true, scope: ['auto', 'project', 'global'] },
    async run({ operand, flags }, { folder, json }) {
      const [{ doctor }, { checkupOutput }] = [
        await import('../install/doctor/doctor.ts'),
        await import('./checkup-output.ts'),
      ];
      const language = projectLanguage(folder);
      const scope = (['project', 'global'] as const).find((each) => each === flags.scope);
      const checkup = await doctor(folder, { name: operand, scope, repairs: flags.repair === true, language });
      return isRefusal(checkup) ? checkup : checkupOutput(checkup, { language, json, namesRoot: folder !== '.' });
    },
  },
  'resume-probe': {
    operand: '[path]',
    flags: { utterance: '<text>', stdin: true, 'no-workflow-work': true, 'already-in-comet-flow': true },
    async run({ operand, flags }, session) {
      if (flags.stdin && flags.utterance) return refuse('usage', message('probe-two-utterances'));
      const piped = readInput(flags.stdin ? '-' : undefined);
      if (isRefusal(piped)) return piped;
      const probe = {
        utterance: piped?.text ?? text(flags.utterance),
        isInformational: flags['no-workflow-work'] === true,
        isInFlow: flags['already-in-comet-flow'] === true,
      };
      const there = operand ? sessionFor(path.resolve(session.folder, operand), session.json) : session;
      return there.inProject(
        async (context) => (await import('../changes/resume/probe-resume.ts')).probeResume(context, probe),
        READ_ONLY,
      );
    },
  },
  'root show': {
    flags: {},
    run: (_invocation, session) => session.inProject(async ({ project }) => (await moving()).showRoot(project)),
  },
  'root move': {
    ...confirmable('<dir>', ({ name = '', choose }, _invocation, session) =>
      session.inProject(async (context) => (await moving()).moveRoot(context, name, choose)),
    ),
    flags: { choose: '<id>', confirmed: true },
  },
};

import { type Language, type MessageId, say } from '../../content/index.ts';

const CHANGE = 'split-bill';
const FOLDER = `docs/comet/changes/${CHANGE}`;
const SOURCE = 'src/split.cjs';

/** One thing that the scripted agent does, with the outcome that the story depends on. */
export type Action =
  | { write: string; from: string; expect: 'allowed' | 'refused' }
  | { comet: string[]; expect: `exit ${number}, ${string}` };

export interface Scene {
  id: MessageId;
  actions: Action[];
}

/** `from` is a file under content/demo. A command's outcome is its exit code, then the phase and status. */
export function story(language: Language): Scene[] {
  const handOff = (id: MessageId): string[] => ['next', '--summary', say(language, { id })];
  return [
    { id: 'demo-start', actions: [{ comet: ['new', CHANGE], expect: 'exit 0, shape, active' }] },
    { id: 'demo-refused-write', actions: [{ write: SOURCE, from: 'agent/first-try.cjs', expect: 'refused' }] },
    {
      id: 'demo-shape',
      actions: [
        { write: `${FOLDER}/brief.md`, from: `${language}/brief.md`, expect: 'allowed' },
        { write: `${FOLDER}/specs/bills/spec.md`, from: `${language}/spec.md`, expect: 'allowed' },
        { comet: ['next'], expect: 'exit 0, shape, await-user' },
      ],
    },
    {
      id: 'demo-confirm',
      actions: [
        { comet: ['next', '--choose', 'confirm'], expect: 'exit 0, build, active' },
        { write: SOURCE, from: 'agent/first-try.cjs', expect: 'allowed' },
      ],
    },
    {
      id: 'demo-failing-test',
      actions: [{ comet: handOff('demo-handoff-first'), expect: 'exit 65, build, active' }],
    },
    {
      id: 'demo-repair',
      actions: [
        { write: SOURCE, from: 'agent/repair.cjs', expect: 'allowed' },
        { comet: handOff('demo-handoff-repair'), expect: 'exit 0, archive, done' },
      ],
    },
  ];
}

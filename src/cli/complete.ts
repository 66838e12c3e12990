import { believedState } from '../changes/load-change.ts';
import { findPlace, openPlaces } from '../changes/place.ts';
import { isRefusal } from '../engine/finding.ts';
import { PLATFORMS } from '../hosts/platforms.ts';
import { openProject } from '../store/project.ts';
import { WORKFLOWS } from '../workflows/registry.ts';
import { type Command, GLOBAL_FLAGS, parseCommandLine } from './arguments.ts';

/** What the last of the words may become. With none, the shell offers files. It writes nothing. */
export async function complete(words: string[], commands: Record<string, Command>): Promise<string[]> {
  const [before, typed = ''] = [words.slice(0, -1), words.at(-1)];
  // In a list, only the last entry is being typed.
  const listed = typed.slice(0, typed.lastIndexOf(',') + 1);
  const candidates = await candidatesAfter(before, typed, commands);
  return [...new Set(candidates)].map((each) => listed + each).filter((each) => each.startsWith(typed));
}

async function candidatesAfter(
  before: string[],
  typed: string,
  commands: Record<string, Command>,
): Promise<readonly string[]> {
  const { name = '', operand, rest, flags } = parseCommandLine(before, commands);
  const command = commands[name];
  const allowed = { ...command?.flags, ...GLOBAL_FLAGS };
  const project = async () => openProject(String(flags['project-root'] ?? '.'), true);

  const pending = before.at(-1)?.match(/^--([\w-]+)$/)?.[1] ?? '';
  const value = Object.hasOwn(allowed, pending) ? allowed[pending] : true;
  if (typeof value === 'object') return value;
  if (value !== true) {
    if (pending === 'platform') return PLATFORMS.map(({ id }) => id);
    if (pending === 'workflow')
      return WORKFLOWS.flatMap(({ id, presets }) => [id, ...(name === 'new' ? presets : ['both', 'all'])]);
    const opened = pending === 'choose' && (await project());
    const place = opened && !isRefusal(opened) && findPlace(opened, operand);
    return place && !isRefusal(place) ? ((await believedState(opened, place)).state?.question?.options ?? []) : [];
  }
  if (typed.startsWith('-')) return Object.keys(allowed).flatMap((flag) => (flag in flags ? [] : `--${flag}`));
  if (!command) {
    const spoken = Object.keys(commands).map((each) => each.split(' '));
    return spoken.flatMap(([first, second]) => (name ? (first === name && second) || [] : (first ?? [])));
  }

  const slot = command.operand?.split(' ')[operand === undefined ? 0 : rest.length + 1]?.slice(1, -1) ?? '';
  if (slot === 'platform') return PLATFORMS.map(({ id }) => id);
  if (slot !== 'name') return slot.includes('|') && !slot.includes('path') ? slot.split('|') : [];
  const opened = name === 'new' ? null : await project();
  return opened && !isRefusal(opened)
    ? Object.values(openPlaces(opened))
        .flat()
        .map((place) => place.name)
    : [];
}

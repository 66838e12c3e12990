import { advance } from '../../changes/advance.ts';
import type { Context } from '../../changes/context.ts';
import { activePlaces, retiredPlaces } from '../../changes/place.ts';
import { proceed, type Report, withCommands } from '../../changes/report.ts';
import { changeStatus } from '../../changes/status.ts';
import { isRefusal, message, type Refusal } from '../../engine/finding.ts';
import type { Project } from '../../store/project.ts';
import { type Creation, creationAt, findCreation, skillFolder } from './creation.ts';
import { transcriptLines } from './trials.ts';

/** Keeps an agent in these views, which say more about a skill than `comet next` can. */
export function throughCreator(report: Report): Report {
  return withCommands(report, (args) => (args[1] === 'next' ? args.toSpliced(1, 0, 'creator') : args));
}

const standingOf = ({ state }: Creation): string =>
  state.cancelled ? 'cancelled' : state.paused ? 'paused' : state.status;

async function aboutSkill(project: Project, name: string, report: Report): Promise<Report> {
  const creation = await findCreation(project, name);
  if (isRefusal(creation)) return report;
  const folder = skillFolder(name);
  const isReady = standingOf(creation) === 'done';
  const isWriting = ['work-green', 'work-refactor'].includes(report.continuation?.action ?? '');
  return throughCreator({
    ...report,
    details: [
      ...(report.details ?? []),
      ...(isWriting ? transcriptLines(project, creation) : []),
      ...(isReady ? [message('creator-ready', { folder })] : []),
    ],
    data: { ...report.data, skill: { name, folder, ready: isReady } },
  });
}

export async function skillStatus(project: Project, wanted: string | undefined): Promise<Report | Refusal> {
  const creation = await findCreation(project, wanted);
  if (isRefusal(creation)) return creation;
  const { name } = creation.place;
  return aboutSkill(project, name, await changeStatus(project, name, false));
}

export async function advanceSkill(
  context: Context,
  request: Parameters<typeof advance>[1],
): Promise<Report | Refusal> {
  const creation = await findCreation(context.project, request.name);
  if (isRefusal(creation)) return creation;
  const { name } = creation.place;
  return aboutSkill(context.project, name, await advance(context, { ...request, name }));
}

export async function listCreations(project: Project): Promise<Report> {
  const places = [...activePlaces(project), ...retiredPlaces(project)];
  const found = await Promise.all(places.map((place) => creationAt(project, place)));
  const skills = found.flatMap((creation) => {
    if (!creation) return [];
    const { name, phase } = creation.state;
    return { name, folder: skillFolder(name), phase, status: standingOf(creation) };
  });
  return {
    summary: message('creator-count', { count: skills.length }),
    details: skills.map((skill) => message('creator-row', skill)),
    data: { skills },
    ...(!skills.length && { continuation: proceed('start', ['creator', 'start', '<name>']) }),
  };
}

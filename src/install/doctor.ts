import type { Context } from '../changes/context.ts';
import { activePlaces, findPlace } from '../changes/place.ts';
import { proceed, type Report } from '../changes/report.ts';
import {
  type Ailment,
  CHANGE_DIAGNOSES,
  type Diagnosis,
  diagnose,
  strandedChanges,
  unfinishedJournal,
} from '../changes/resume/diagnose.ts';
import { examineAll } from '../changes/resume/examine.ts';
import { isRefusal, message, type Refusal } from '../engine/finding.ts';
import { openProject } from '../store/project.ts';

const DIAGNOSES: Diagnosis[] = [...CHANGE_DIAGNOSES, strandedChanges];
/** A journal first, and then what it hid. */
const MOST_ROUNDS = 2;

/** Says what is wrong, and when told to, rebuilds what can be made again from the state files. */
export async function doctor(context: Context, name: string | undefined, repairs: boolean): Promise<Report | Refusal> {
  const repaired: Ailment[] = [];
  let found = await ailmentsOf(context, name);
  for (let round = 0; repairs && round < MOST_ROUNDS && !isRefusal(found); round++) {
    const due = found.filter(({ repair }) => repair);
    if (!due.length) break;
    for (const ailment of due) await ailment.repair?.();
    repaired.push(...due);
    const project = await openProject(context.project.root, true);
    found = isRefusal(project) ? project : await ailmentsOf({ ...context, project }, name);
  }
  if (isRefusal(found)) return found;

  const findings = found.map(({ finding }) => finding);
  const mended = repaired
    .map(({ finding: { id, path = '' } }) => ({ code: id, path }))
    .filter(({ code, path }) => !findings.some((left) => left.id === code && left.path === path));
  const isRepairable = found.some(({ repair }) => repair);
  const remedy = isRepairable
    ? ['doctor', ...(name ? [name] : []), '--repair']
    : found.find((each) => each.remedy)?.remedy;
  return {
    summary: message(found.length ? 'doctor-unwell' : 'doctor-well', { count: found.length }),
    refused: found.length ? 'gate' : undefined,
    findings,
    details: mended.map(({ code, path }) =>
      message(code === 'report-outdated' ? 'doctor-replaced' : 'doctor-repaired', { path }),
    ),
    data: { healthy: !found.length, repaired: mended },
    continuation: remedy && proceed(isRepairable ? 'repair-runtime' : 'resolve-blocker', remedy),
  };
}

async function ailmentsOf(context: Context, name: string | undefined): Promise<Ailment[] | Refusal> {
  const unfinished = unfinishedJournal(context);
  if (unfinished.length) return unfinished;
  const named = name === undefined ? undefined : findPlace(context.project, name);
  if (isRefusal(named)) {
    const stranded = await strandedChanges(context, []);
    return { ...named, findings: [...named.findings, ...stranded.map(({ finding }) => finding)] };
  }
  return diagnose(context, DIAGNOSES, await examineAll(context, named ? [named] : activePlaces(context.project)));
}

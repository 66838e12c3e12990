import fs from 'node:fs';
import path from 'node:path';
import { believedState } from '../../changes/load-change.ts';
import { governingPlace, localFiles, openPlaces, type Place, placeOf, retiredPlaces } from '../../changes/place.ts';
import { unmanagedChanges } from '../../changes/status.ts';
import type { Finding } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { exists, ifReadable, signature } from '../../store/files.ts';
import { classic } from '../../workflows/classic/workflow.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import type { Checkout } from './checkouts.ts';
import { artifactTest } from './confine.ts';
import { memo } from './memo.ts';
import { failure } from './problems.ts';

/** A folder that may be filled a moment after it appears is listed again until it has been still for this long. */
const SETTLED_MS = 2000;

/** A change, found but not yet read. */
export interface Located {
  id: string;
  checkout: Checkout;
  place: Place;
  kind: 'recorded' | 'documents' | 'unmanaged';
  selected: boolean;
}

interface Standing {
  state: ChangeState | undefined;
  /** Why it is broken. `state` is then the last one written here, if any. */
  faults: Finding[];
}

export type Entry = Located & Standing;

const slug = (text: string): string => text.replace(/[^A-Za-z0-9-]/g, (sign) => `_${sign.charCodeAt(0).toString(16)}`);

/** The id of an open change. It leads to the newest retired one of that name once none is open. */
export const plainId = ({ workflow, name }: Place): string => `${workflow.id}-${slug(name)}`;

export const datedName = ({ folder }: Place): string => path.posix.basename(folder);

export const isCancelled = ({ checkout, place }: Located): boolean =>
  path.posix.dirname(place.folder) === place.workflow.layout(checkout.project.config).cancelled;

function openIn(checkout: Checkout): Located[] {
  const { project } = checkout;
  const { active, dormant } = openPlaces(project);
  const governing = governingPlace(project, active);
  const unmanaged = unmanagedChanges(project, active).map(({ name }) => placeOf(project, classic, name));
  const as = (kind: Located['kind'], places: Place[]): Located[] =>
    places.map((place) => ({ id: plainId(place), checkout, place, kind, selected: place === governing }));
  return [...as('recorded', active), ...as('documents', dormant), ...as('unmanaged', unmanaged)];
}

const isWorkedOn = ({ checkout, place }: Located): boolean => exists(checkout.project.root, localFiles(place).state);

/** Of the copies of one change, the furthest along, and then the one that is worked on where it lies. */
function withoutCopies(entries: Entry[]): Entry[] {
  const rank = (entry: Entry): number => (entry.state?.state_version ?? 0) * 2 + Number(isWorkedOn(entry));
  const best = new Map<string, Entry>();
  for (const entry of entries) {
    const identity = `${entry.id} ${entry.state?.created_at ?? ''}`;
    const rival = best.get(identity);
    if (!rival || rank(entry) > rank(rival)) best.set(identity, entry);
  }
  const recorded = new Set(entries.flatMap(({ id, kind }) => (kind === 'recorded' ? id : [])));
  return [...best.values()].filter(({ id, kind }) => kind === 'recorded' || !recorded.has(id));
}

/** Finds and reads changes, and remembers each while its files stay as they are. */
export function catalogue() {
  const standings = memo<Standing>(500);
  const archives = memo<Place[]>(50);

  async function read(located: Located): Promise<Entry> {
    const { project } = located.checkout;
    const { place, kind } = located;
    const stateFiles = [place.statePath, ...(place.companionPath ? [place.companionPath] : [])];
    const isArtifact = artifactTest(project);
    const outside = [place.folder, ...stateFiles].find((file) => !isArtifact(file));
    if (outside) return { ...located, state: undefined, faults: [{ id: 'view-link-outside', path: outside }] };
    if (kind !== 'recorded') return { ...located, state: undefined, faults: [] };
    try {
      const { state: local, packet } = localFiles(place);
      const stamp = [...stateFiles, local, packet].map((file) => signature(project.root, file));
      const standing = await standings(
        `${project.root}/${place.folder}`,
        `${project.configSignature} ${stamp}`,
        async () => {
          const { state, doubt } = await believedState(project, place);
          return { state, faults: doubt?.findings ?? [] };
        },
      );
      return { ...located, ...standing };
    } catch (error) {
      return { ...located, state: undefined, faults: [{ ...failure(error), path: place.statePath }] };
    }
  }

  function retiredIn({ project }: Checkout): Promise<Place[]> {
    const stamp = WORKFLOWS.flatMap((workflow) => {
      const { archive, cancelled } = workflow.layout(project.config);
      return [archive, cancelled].map((folder) => {
        const changed = ifReadable(() => fs.statSync(path.join(project.root, folder)))?.mtimeMs ?? 0;
        return [folder, signature(project.root, folder), Date.now() - changed < SETTLED_MS && Date.now()];
      });
    });
    return archives(project.root, String(stamp), () => retiredPlaces(project));
  }

  /** Newest first, each once however many worktrees carry it. */
  async function retired(checkouts: Checkout[]): Promise<Located[]> {
    const found = new Map<string, Located>();
    for (const checkout of checkouts) {
      for (const place of await retiredIn(checkout)) {
        if (found.has(place.folder)) continue;
        const located: Located = { id: '', checkout, place, kind: 'recorded', selected: false };
        located.id = `${place.workflow.id}~${slug(datedName(place))}${isCancelled(located) ? '~cancelled' : ''}`;
        found.set(place.folder, located);
      }
    }
    return [...found.values()]
      .map((located) => ({ located, dated: datedName(located.place) }))
      .sort((a, b) => Number(a.dated < b.dated) - Number(a.dated > b.dated))
      .map(({ located }) => located);
  }

  /** The changes that are not retired, less the copies that a branch still carries of those that are. */
  async function open(checkouts: Checkout[]): Promise<Entry[]> {
    const all: Entry[] = [];
    for (const located of checkouts.flatMap(openIn)) all.push(await read(located));
    const past = checkouts.length > 1 && !all.every(isWorkedOn) ? await retired(checkouts) : [];
    const isLeftover = (entry: Entry): boolean =>
      !isWorkedOn(entry) &&
      past.some(
        ({ checkout, place }) =>
          place.name === entry.place.name &&
          checkout !== entry.checkout &&
          plainId(place) === entry.id &&
          datedName(place) >= (entry.state?.created_at.slice(0, 10) ?? '') &&
          !exists(entry.checkout.project.root, place.folder),
      );
    const taken = new Set<string>();
    return withoutCopies(all.filter((entry) => !isLeftover(entry))).map((entry) => {
      const id = taken.has(entry.id) ? `${entry.id}~${entry.checkout.key}` : entry.id;
      taken.add(id);
      return { ...entry, id };
    });
  }

  return { read, retired, open };
}

import path from 'node:path';
import { lastLines } from '../../evidence/excerpt.ts';
import { projectAt } from '../../store/find-root.ts';
import type { Card, FileDiff, Reader } from '../views.ts';
import { archiveOf, boardOf } from './board.ts';
import { cardOf, reported } from './cards.ts';
import { changeView } from './change.ts';
import { checkoutsOf } from './checkouts.ts';
import { artifactFolders } from './confine.ts';
import { library } from './documents.ts';
import { catalogue, type Located, plainId } from './entries.ts';
import { evidenceView, isStale } from './evidence.ts';
import { memo } from './memo.ts';
import { redactorOf, redactView } from './redact-view.ts';
import { referenced } from './references.ts';

const LOG_BYTES = 256 * 1024;

/** The views of the project that holds this folder. Reading writes nothing in it and runs none of its commands. */
export function openReader(folder: string): Reader {
  const root = projectAt(folder);
  const changes = catalogue();
  const documents = library();
  const specDiffs = memo<FileDiff[] | null>(20);

  async function survey() {
    const checkouts = await checkoutsOf(root);
    const open = await changes.open(checkouts);
    return { checkouts, open, redact: redactorOf(checkouts), usual: checkouts[0].project.language };
  }

  async function find(id: string) {
    const { open, ...rest } = await survey();
    const among = (all: Located[]): Located | undefined =>
      all.find((each) => each.id === id) ??
      all.find(({ place }) => plainId(place) === id) ??
      all.find(({ place }) => place.name === id);
    const found = among(open) ?? among(await changes.retired(rest.checkouts));
    return found ? { ...rest, entry: await changes.read(found) } : null;
  }

  return {
    async board(language) {
      const { checkouts, open, redact, usual } = await survey();
      const retired = await changes.retired(checkouts);
      const cards: Card[] = [];
      for (const entry of open)
        cards.push(cardOf(reported(entry), await documents.titleOf(entry, redact), language ?? usual));
      return redactView(boardOf({ checkouts, open, retired }, cards, language ?? usual), redact);
    },
    async archive(query = {}) {
      const checkouts = await checkoutsOf(root);
      return redactView(archiveOf(await changes.retired(checkouts), query), redactorOf(checkouts));
    },
    async change(id, language) {
      const found = await find(id);
      if (!found) return null;
      const { entry, redact, usual } = found;
      return redactView(await changeView(reported(entry), documents, redact, language ?? usual), redact);
    },
    async evidence(id, language) {
      const found = await find(id);
      if (!found) return null;
      const { entry, redact, usual } = found;
      return redactView(await evidenceView(entry, specDiffs, redact, language ?? usual), redact);
    },
    async stale() {
      const ids: string[] = [];
      for (const entry of (await survey()).open) if (await isStale(entry)) ids.push(entry.id);
      return ids;
    },
    async resolve(ref) {
      const found = referenced(await checkoutsOf(root), ref);
      return found && path.join(found.root, found.file);
    },
    async log(ref) {
      const checkouts = await checkoutsOf(root);
      const found = referenced(checkouts, ref);
      return found?.isLog
        ? redactorOf(checkouts)(lastLines(found.root, found.file, { bytes: LOG_BYTES }).join('\n'))
        : null;
    },
    async watched() {
      return (await checkoutsOf(root)).map(({ project }) => ({
        root: project.root,
        folders: ['.comet', ...artifactFolders(project)].map((each) => path.join(project.root, each)),
      }));
    },
  };
}

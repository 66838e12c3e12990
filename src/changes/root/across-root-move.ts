import path from 'node:path';
import type { Snapshot } from '../../evidence/snapshot.ts';
import type { Config } from '../../store/config.ts';
import { nativeLayout } from '../../workflows/native/files.ts';

const ARTIFACT = /^((?:.*?\/)?comet)\/((?:changes|specs|archive|cancelled)\/.+)$/;

/** The same for a file of a change before and after the change is retired. */
const identity = (inner: string): string =>
  inner.replace(/^(?:archive|cancelled)\/\d{4}-\d\d-\d\d-([^/.]+)[^/]*/, 'changes/$1');

/**
 * The snapshot as if the base had had the artifact root where it is now, so that moving the root changes nothing.
 * A former root is known by a file that has gone from it and appeared under this one. No record is needed, which
 * makes it hold in every clone, and for changes that begin before the move is committed.
 */
export function acrossRootMove(config: Config, snapshot: Snapshot): Snapshot {
  const home = path.posix.dirname(nativeLayout(config).changes);
  const gone = snapshot.changes.flatMap((change) => {
    const [, former = home, inner = ''] = (change.to === null && change.path.match(ARTIFACT)) || [];
    return former === home ? [] : { ...change, former, inner };
  });
  if (!gone.length) return snapshot;
  const arrived = new Set(
    snapshot.changes.flatMap(({ path, from }) =>
      from === null && path.startsWith(`${home}/`) ? identity(path.slice(home.length + 1)) : [],
    ),
  );
  const formers = new Set(gone.flatMap(({ former, inner }) => (arrived.has(identity(inner)) ? former : [])));

  const changes = new Map(snapshot.changes.map((change) => [change.path, change]));
  for (const { path, from, inner } of gone.filter(({ former }) => formers.has(former))) {
    const now = `${home}/${inner}`;
    changes.delete(path);
    changes.set(now, { path: now, from, to: changes.get(now)?.to ?? null });
  }
  return { ...snapshot, changes: [...changes.values()].filter(({ from, to }) => from !== to) };
}

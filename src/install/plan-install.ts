import { arrange } from '../hosts/arrange.ts';
import { findPlatform, platformsNamed } from '../hosts/platforms.ts';
import type { InitOptions } from './options.ts';
import { ownFile, releaseFile, tidyBackups } from './own-files.ts';
import { disown, type Ledger } from './owned.ts';
import { configSchemaFile, type Installation, type Part, partsFor, RUNTIME_IGNORED } from './parts.ts';
import { isWithin, ownPlaces } from './recognise.ts';
import { withRuleOnce } from './rule-once.ts';
import { releaseEntries, shareFile } from './share-files.ts';

interface Request extends Pick<InitOptions, 'existing' | 'purge'> {
  /** The platforms whose files are brought up to date. The others only get what the record lacks. */
  refreshed: string[];
}

/** Makes the draft hold what the record's platforms need, and nothing else of Comet's. */
export function planInstall(ledger: Ledger, installation: Installation, request: Request): void {
  const { draft, owned } = ledger;
  const platforms = withRuleOnce(draft, arrange(platformsNamed(owned.platforms), installation.scope));
  owned.version = COMET_VERSION;
  const partsOf = partsFor(installation);
  const needed = new Set<string>();
  const put = (part: Part, refreshes: boolean): void => {
    const file = draft.nameOf(part.path);
    const isDue = refreshes || !(file in owned.files || owned.entries.includes(file));
    if (isDue && 'text' in part && !needed.has(file)) ownFile(ledger, part, request);
    if (isDue && 'add' in part && !part.isWithheld) shareFile(ledger, part);
    needed.add(file);
  };
  if (installation.scope === 'project') put(RUNTIME_IGNORED, true);
  put(configSchemaFile(), true);
  // Platforms share files, so those being refreshed go first.
  for (const refreshes of [true, false])
    for (const platform of platforms.filter(({ id }) => request.refreshed.includes(id) === refreshes))
      for (const part of partsOf(platform)) put(part, refreshes);
  // What a newer Comet installed for a platform unknown to this one cannot be told from what is left over.
  if (owned.platforms.every(findPlatform)) planRelease(ledger, needed, request.purge === true);
}

/** Takes away all of Comet's that is not needed. */
export function planRelease(ledger: Ledger, needed: Set<string>, isForced: boolean): void {
  const { draft, owned } = ledger;
  const isLeftOver = (file: string): boolean =>
    !needed.has(file) && !(isWithin(draft, file) && needed.has(draft.nameOf(file)));
  let isOwnPlace: ((file: string) => boolean) | undefined;
  for (const file of Object.keys(owned.files).filter(isLeftOver)) {
    isOwnPlace ??= ownPlaces(draft);
    if (isWithin(draft, file) && isOwnPlace(file)) releaseFile(ledger, file, isForced);
    else disown(ledger, file);
  }
  for (const file of owned.entries.filter((each) => isLeftOver(each) && !isWithin(draft, each))) disown(ledger, file);
  releaseEntries(ledger, owned.entries.filter(isLeftOver));
  tidyBackups(ledger);
}

import type { Report } from '../changes/report.ts';
import { isRefusal, message, type Refusal } from '../engine/finding.ts';
import type { Scope } from '../hosts/platform.ts';
import { rootOf } from '../install/site.ts';
import { labelOf } from './bundle.ts';
import { readInstalled } from './install/record.ts';
import { archiveFile, storedVersions } from './store.ts';

/** The bundles that are installed in a scope, and those in the project's store. */
export function listBundles(folder: string, scope: Scope): Report | Refusal {
  const root = rootOf(folder, scope);
  const bundles = isRefusal(root) ? root : readInstalled(root);
  if (isRefusal(bundles)) return bundles;
  const installed = [...bundles].map(([name, { version, content, platforms }]) => ({
    name,
    version,
    content,
    platforms,
  }));
  const stored = storedVersions(folder).map((each) => ({ ...each, archive: archiveFile(each) }));
  return {
    summary: message('bundle-count', { installed: installed.length, stored: stored.length }),
    details: [
      ...installed.map((each) =>
        message('bundle-row-installed', { bundle: labelOf(each), platforms: each.platforms.join(', ') }),
      ),
      ...stored.map((each) => message('bundle-row', { name: labelOf(each), text: each.archive })),
    ],
    data: { installed, stored },
  };
}

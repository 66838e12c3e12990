import { conform } from '../../documents/conform.ts';
import { parseJson } from '../../documents/json.ts';
import { isWeaker } from '../../engine/assurance.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { Assurance } from '../../engine/state.ts';
import { recordedPlatforms } from '../../hosts/installed.ts';
import type { Platform } from '../../hosts/platform.ts';
import { type Config, defaultConfig, parseConfig } from '../../store/config.ts';
import { ciSettings } from '../../store/config-ci.ts';
import { CONFIG, OWNED } from '../../store/paths.ts';
import { withLayout } from '../../store/project.ts';
import { textAt } from '../../store/refs.ts';
import type { Range } from './range.ts';

/** What the gate demands and lets off. None of it comes from the branch, which could otherwise exempt itself. */
export interface Policy {
  exemptPaths: string[];
  exemptAuthors: string[];
  minAssurance: Assurance | null;
  documentWrites: Config['native']['document_writes'];
}

export interface Rules {
  policy: Policy;
  /** The branch's own config says only where its changes lie, and how they were checked. */
  configs: Record<'tip' | 'mergeBase' | 'head', Config>;
  /** Those installed before the branch or on it, so that adding or removing one is set-up. */
  platforms: Platform[];
  notes: Finding[];
}

/** `flags` are `ci` settings from the command line. They add exemptions, and can only raise the minimum assurance. */
export async function readRules(root: string, range: Range, flags: unknown): Promise<Rules | Refusal> {
  const given = conform(ciSettings, flags);
  if (isRefusal(given)) return refuse('usage', ...given.findings);
  const configAt = async (commit: string): Promise<Config | Refusal | null> => {
    const text = await textAt(root, commit, CONFIG);
    const parsed = text === null ? null : parseConfig(text);
    if (!parsed || isRefusal(parsed)) return parsed;
    return withLayout(root, parsed.value);
  };
  const platformsAt = async (commit: string): Promise<Platform[]> => {
    const record = parseJson((await textAt(root, commit, OWNED)) ?? '{}');
    return isRefusal(record) ? [] : recordedPlatforms(record.data);
  };
  const [[atTip, atMergeBase, head], platforms] = await Promise.all([
    Promise.all([range.tip, range.mergeBase, range.head].map(configAt)),
    Promise.all([range.mergeBase, range.head].map(platformsAt)),
  ]);
  if (!head) return refuse('usage', message('ci-not-committed'));
  if (isRefusal(head)) return refuse('gate', message('ci-config-invalid', { ref: 'HEAD' }), ...head.findings);
  if (isRefusal(atTip)) return refuse('gate', message('ci-config-invalid', { ref: range.ref }), ...atTip.findings);
  const tip = atTip ?? defaultConfig();

  const [ours, theirs] = [governing(head), governing(tip)];
  const keys = Object.keys(ours).filter((key) => JSON.stringify(ours[key]) !== JSON.stringify(theirs[key]));
  const [configured, asked] = [tip.ci.min_assurance, given.value.min_assurance];
  return {
    policy: {
      exemptPaths: [...new Set([...tip.ci.exempt_paths, ...given.value.exempt_paths])],
      exemptAuthors: [...new Set([...tip.ci.exempt_authors, ...given.value.exempt_authors])],
      minAssurance: (configured && asked && isWeaker(asked, configured) ? configured : (asked ?? configured)) ?? null,
      documentWrites: tip.native.document_writes,
    },
    configs: { tip, mergeBase: atMergeBase && !isRefusal(atMergeBase) ? atMergeBase : head, head },
    platforms: platforms.flat(),
    notes: !atTip
      ? [message('ci-policy-default', { ref: range.ref })]
      : keys.length
        ? [message('ci-policy-differs', { ref: range.ref, keys: keys.join(', ') })]
        : [],
  };
}

function governing({ ci, native, checks }: Config): Record<string, unknown> {
  return {
    'ci.exempt_paths': ci.exempt_paths,
    'ci.exempt_authors': ci.exempt_authors,
    'ci.min_assurance': ci.min_assurance ?? null,
    'native.document_writes': native.document_writes,
    checks,
  };
}

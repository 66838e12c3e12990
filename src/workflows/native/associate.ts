import { dump } from 'js-yaml';
import { say } from '../../../content/index.ts';
import { matchTask } from '../../documents/match-task.ts';
import { isName } from '../../documents/names.ts';
import { textHash } from '../../engine/digest.ts';
import { abridge, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import type { Association, Site, Subject } from '../definition.ts';
import { specTexts } from '../spec-files.ts';
import { ASSOCIATION, ASSOCIATION_SCHEMA, canonicalPath, nativeLayout, targetPath } from './files.ts';

/** Ties a new change to the capability that was named, or that its task points to, and starts its target spec. */
export function associate(
  { project, folder, state }: Site,
  { capability: named, task }: Subject,
): Association | Refusal {
  const { root, config } = project;
  const specs = Object.fromEntries(
    Object.entries(specTexts(root, nativeLayout(config).specs)).filter(([name]) => isName(name)),
  );
  if (named !== undefined && !Object.hasOwn(specs, named))
    return refuse(
      'usage',
      message('capability-unknown', { capability: named, known: abridge(Object.keys(specs)) || '-' }),
    );
  const match =
    named === undefined ? matchTask(task ?? '', specs) : { capability: named, confidence: 'high', words: [] };
  if (!match) return { writes: [], note: message('association-none') };

  const { capability, confidence, words } = match;
  const current_spec = canonicalPath(config, capability);
  const text = readDocument(root, current_spec) ?? '';
  if (isRefusal(text)) return text;
  const status = named === undefined ? 'suggested' : 'explicit';
  const params = { capability, words: abridge(words), path: targetPath(folder, capability), name: state.name };
  const record = {
    schema: ASSOCIATION_SCHEMA,
    status,
    workflow: 'native',
    capability,
    current_spec,
    current_hash: textHash(text),
    confidence,
    ...(task !== undefined && { query: task }),
    reason: say(state.language, message(`association-reason-${status}`, params)),
    historical_sources: [],
    evidence: words,
  };
  return {
    writes: [
      { path: `${folder}/${ASSOCIATION}`, text: dump(record, { lineWidth: -1 }) },
      { path: params.path, text },
    ],
    note: message(`association-${status}`, params),
    record,
  };
}

import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { contentHash, tasksHash } from '../../eval/content-hash.ts';
import { belowThreshold, isComplete, listResults } from '../../eval/layout.ts';
import { CONTROL, type Results } from '../../eval/records.ts';
import { relativeTo } from '../../store/files.ts';
import { testsOf } from '../source/left-out.ts';
import type { Source } from '../source/read-source.ts';
import type { Evaluation } from '../store.ts';

/** For each skill, the latest whole evaluation of its present content, which it must have passed. */
export function evaluationsOf(root: string, { skills }: Source): Evaluation[] | Refusal {
  const all = listResults(root);
  const judged = skills.map((skill) => judge(root, skill, all));
  const faults = judged.filter((each) => 'id' in each);
  return faults.length ? refuse('gate', ...faults) : judged.filter((each) => 'skill' in each);
}

function judge(root: string, { id: skill, folder }: Source['skills'][number], all: Results[]): Evaluation | Finding {
  const hash = contentHash(folder);
  const ofContent = all.filter(({ experiment }) => experiment.skill?.hash === hash);
  const read = testsOf(folder);
  const tests = isRefusal(read) || !read?.tasks.length ? null : read;
  const ownTasks = tests && tasksHash(root, tests.tasks);
  const finished = ofContent.filter((results) => !results.experiment.partial && isComplete(results));
  const whole = finished.find(({ experiment }) => !ownTasks || experiment.tasksHash === ownTasks);
  const experiment = (whole ?? finished[0] ?? ofContent[0])?.experiment.id ?? '';
  const params = { skill, experiment, folder: (relativeTo(root, folder) ?? folder) || '.' };
  if (!whole && finished.length) return message('publish-eval-other-tasks', params);
  if (!whole) return message(experiment ? 'publish-eval-incomplete' : 'publish-unevaluated', params);

  const own = tests && (tests.evaluation.threshold ?? 1);
  // A flag on the run may raise the manifest's bar, and neither can put it at half or under.
  const threshold = Math.max(own ?? 0, whole.experiment.threshold ?? own ?? 1);
  const treated = whole.runs.filter(({ treatment }) => treatment !== CONTROL);
  const tally = { passed: treated.filter(({ outcome }) => outcome === 'passed').length, runs: treated.length };
  if (belowThreshold(whole, threshold).length || tally.passed * 2 <= tally.runs)
    return message('publish-eval-failed', { ...params, ...tally });
  return { skill, experiment, contentHash: hash, ...tally };
}

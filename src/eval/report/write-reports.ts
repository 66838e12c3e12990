import { type Language, say } from '../../../content/index.ts';
import { exists } from '../../store/files.ts';
import { experimentFolder, saveFile } from '../layout.ts';
import type { Results } from '../records.ts';
import { pageOf } from './html/page.ts';
import { markdownOf } from './markdown.ts';
import type { Outline, Words } from './outline.ts';
import { lead, sections, taskAnchor } from './outline-results.ts';
import { transcriptOf } from './outline-run.ts';
import { shareable } from './shareable.ts';
import { inOrder, summarise } from './summarise.ts';
import { REPORT_FILES, type Summary } from './summary.ts';

export interface Written {
  /** Redacted, as in summary.json. */
  summary: Summary;
  /** From the project's root. */
  files: { json: string; markdown: string; html?: string };
}

/** Writes the reports into the experiment's folder. A page that is there already is renewed even without `html`. */
export function writeReports(
  root: string,
  { experiment, runs }: Results,
  { language, html }: { language: Language; html: boolean },
): Written {
  const words: Words = (word, params) => say(language, { id: `summary-${word}`, params });
  const summary = shareable(root, summarise(experiment, runs));
  const ordered = inOrder(experiment, runs);
  const tasks = experiment.tasks.map((task, index) => {
    const own = shareable(root, { name: task.name, runs: ordered.filter((run) => run.task === task.name) });
    return { id: taskAnchor(index), name: own.name, transcripts: own.runs.map((run) => transcriptOf(run, words)) };
  });
  const outline: Outline = {
    language,
    title: words('title', { name: summary.experiment.name }),
    lead: lead(summary, words),
    sections: sections(summary, words),
    runs: { title: words('runs'), tasks },
  };
  const save = (format: keyof typeof REPORT_FILES, text: string): string =>
    saveFile(root, experiment.id, REPORT_FILES[format], text);
  const wantsPage = html || exists(root, `${experimentFolder(experiment.id)}/${REPORT_FILES.html}`);
  const files = {
    ...(wantsPage && { html: save('html', pageOf(outline)) }),
    markdown: save('markdown', markdownOf(outline)),
    json: save('json', `${JSON.stringify(summary, null, 2)}\n`),
  };
  return { summary, files };
}

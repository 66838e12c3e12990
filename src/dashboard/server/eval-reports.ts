import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { EXPERIMENTS, experimentFolder } from '../../eval/layout.ts';
import { REPORT_FILES, SUMMARY_SCHEMA } from '../../eval/report/summary.ts';
import { redactor } from '../../evidence/redact.ts';
import { ifReadable, listFolder, readFile, signature } from '../../store/files.ts';
import type { ReportEntry } from '../api.ts';
import { isPlainFile, realInside } from '../read/confine.ts';
import { memo } from '../read/memo.ts';
import { redactView } from '../read/redact-view.ts';

const MOST_REMEMBERED = 2000;

const Listed = v.object({
  schema: v.literal(SUMMARY_SCHEMA),
  experiment: v.object({ name: v.string(), agent: v.string() }),
  treatments: v.array(v.object({ name: v.string(), runs: v.number(), passed: v.number(), errors: v.number() })),
});

export interface EvalReports {
  /** Newest first. */
  list(): Promise<ReportEntry[]>;
  /** The absolute path of an experiment's page, or null. */
  page(id: string): string | null;
}

export function evalReports(root: string): EvalReports {
  const summaries = memo<ReportEntry['summary']>(MOST_REMEMBERED);

  /** An id comes from a request and a clone can ship links, so the file must really be where it is named. */
  function located(id: string, name: string): string | null {
    const file = `${experimentFolder(id)}/${name}`;
    return !/[/\\]/.test(id) && realInside(root, file) === file && isPlainFile(root, file) ? file : null;
  }

  function summaryIn(file: string): ReportEntry['summary'] {
    const json = parseJson(ifReadable(() => readFile(root, file)) ?? '');
    const parsed = v.safeParse(Listed, isRefusal(json) ? null : json.data);
    if (!parsed.success) return null;
    const writtenAt = fs.statSync(path.join(root, file)).mtime.toISOString();
    return redactView({ ...parsed.output.experiment, writtenAt, treatments: parsed.output.treatments }, redactor(root));
  }

  return {
    async list() {
      const entries: ReportEntry[] = [];
      for (const { name: id } of realInside(root, EXPERIMENTS) === EXPERIMENTS ? listFolder(root, EXPERIMENTS) : []) {
        const [file, hasPage] = [located(id, REPORT_FILES.json), located(id, REPORT_FILES.html) !== null];
        const summary = file === null ? null : await summaries(id, signature(root, file), () => summaryIn(file));
        if (summary || hasPage) entries.push({ id, hasPage, summary });
      }
      const age = ({ id, summary }: ReportEntry): string => `${summary?.writtenAt ?? ''} ${id}`;
      return entries.sort((a, b) => (age(a) < age(b) ? 1 : -1));
    },
    page(id) {
      const file = located(id, REPORT_FILES.html);
      return file && path.join(root, file);
    },
  };
}

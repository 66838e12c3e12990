import type { CheckResult, RunRecord } from '../records.ts';
import { FORMATS } from './figures.ts';
import { type Cell, paragraph, type Transcript, table, type Words } from './outline.ts';
import { MEASURES } from './summarise.ts';
import { QUANTITIES } from './summary.ts';

/** One tool's output can be megabytes, and a report holds hundreds of them. The run's record has the rest. */
const LONGEST_ENTRY = 12_000;
const LONGEST_DETAIL = 1000;

function shortened(text: string, most: number, words: Words): string {
  if (text.length <= most) return text;
  return [text.slice(0, most / 2), words('cut', { count: text.length - most }), text.slice(-most / 2)].join('\n');
}

function resultCell({ kind, passed }: CheckResult, words: Words): Cell {
  if (kind === 'rubric') return { text: words(passed ? 'met' : 'not-met') };
  return { text: words(passed ? 'outcome-passed' : 'outcome-failed'), tone: passed ? 'good' : 'bad' };
}

/** The run must be redacted already: cutting first could leave half of a secret unrecognised. */
export function transcriptOf(run: RunRecord, words: Words): Transcript {
  const { treatment, repeat, outcome, attribution, checks, judge, transcript } = run;
  const detail = (text = ''): string => shortened(text, LONGEST_DETAIL, words);
  const rows = checks.map((check) => [
    check.name,
    words(`check-${check.kind}`),
    resultCell(check, words),
    detail(check.detail),
  ]);
  const figures = QUANTITIES.flatMap((quantity) => {
    const value = MEASURES[quantity](run);
    return typeof value === 'number' ? words(`figure-${quantity}`, { value: FORMATS[quantity](value) }) : [];
  });
  const why = attribution && { cause: words(`cause-${attribution.cause}`), detail: detail(attribution.detail) };
  return {
    title: words('run', { treatment, repeat }),
    outcome,
    verdict: words(`outcome-${outcome}`),
    figures: figures.join(' · '),
    blocks: [
      ...(why ? [paragraph(words('why', why), outcome === 'error' ? 'warn' : 'bad')] : []),
      ...(judge?.error ? [paragraph(words('judge-error', { detail: detail(judge.error) }), 'warn')] : []),
      ...(rows.length ? [table(words('checks-columns'), rows)] : []),
    ],
    entries: transcript.map(({ role, tool, text }) => ({
      role,
      label: [words(`role-${role}`), tool].filter(Boolean).join(' · '),
      text: shortened(text, LONGEST_ENTRY, words),
    })),
  };
}

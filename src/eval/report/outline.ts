// A report as worded text, before it is HTML or Markdown. No string here is markup.
import type { Language, MessageId } from '../../../content/index.ts';
import type { Message } from '../../engine/finding.ts';
import type { Outcome } from '../records.ts';
import type { Estimate } from './statistics/pass-rates.ts';

type Suffix<Id> = Id extends `summary-${infer Word}` ? Word : never;
export type Words = (word: Suffix<MessageId>, params?: Message['params']) => string;

export type Tone = 'good' | 'bad' | 'warn';

/** `series` is a treatment's place in the experiment, which gives it one colour throughout. */
export interface Cell {
  text: string;
  /** Said more quietly, after the text. */
  aside?: string;
  tone?: Tone;
  series?: number;
  /** A bar of this length, from 0 to 1. */
  share?: number;
  /** The id of a task among the transcripts. */
  link?: string;
}

export interface Table {
  kind: 'table';
  columns: string[];
  rows: (Cell | string)[][];
}

/** Estimates side by side on an axis from `from` to 1. */
export interface Intervals {
  kind: 'intervals';
  title: string;
  from: 0 | -1;
  rows: { label: string; series: number; estimate: Estimate; text: string }[];
  legend: { interval: string; acrossTasks: string };
}

/** One chart for each title, of each treatment's estimates from k = 1 on. */
export interface Curves {
  kind: 'curves';
  charts: { title: string; lines: Estimate[][] }[];
  names: string[];
}

/** Markdown leaves out the charts, so each figure in them is also in a table. */
export type Block = Table | Intervals | Curves | { kind: 'text'; text: string; tone?: Tone };

export interface Section {
  title: string;
  blocks: Block[];
}

export interface Transcript {
  title: string;
  outcome: Outcome;
  verdict: string;
  figures: string;
  blocks: Block[];
  entries: { role: string; label: string; text: string }[];
}

export interface Outline {
  language: Language;
  title: string;
  lead: Block[];
  sections: Section[];
  runs: { title: string; tasks: { id: string; name: string; transcripts: Transcript[] }[] };
}

export const cellOf = (cell: Cell | string): Cell => (typeof cell === 'string' ? { text: cell } : cell);
export const paragraph = (text: string, tone?: Tone): Block => ({ kind: 'text', text, tone });

/** The columns are parted by `|`, as in the catalogues. */
export const table = (columns: string, rows: Table['rows']): Table => ({
  kind: 'table',
  columns: columns.split('|'),
  rows,
});

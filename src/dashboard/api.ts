// What the server and the page agree on. This file imports only types, so both can use it.
import type { ArchiveQuery, BoardView, ChangeView, EvidenceView, FileRef, Language } from './views.ts';

/** The element that the page draws itself in. The page is served at `/` alone, and keeps its own place in the hash. */
export const PAGE_ELEMENT = 'app';

/** Every answer but a success is JSON in the shape of `Failure`. */
export const PATHS = {
  board: '/api/board',
  archive: '/api/archive',
  change: '/api/change',
  evidence: '/api/evidence',
  stale: '/api/stale',
  log: '/api/log',
  file: '/api/file',
  reports: '/api/reports',
  report: '/api/report',
  events: '/api/events',
} as const;

function url(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const URLS = {
  /** A `BoardView`. */
  board: (language?: Language) => url(PATHS.board, { language }),
  /** An `ArchiveView`. */
  archive: (query: ArchiveQuery = {}) => url(PATHS.archive, { ...query }),
  /** A `ChangeView`, or 404. */
  change: (id: string, language?: Language) => url(PATHS.change, { id, language }),
  /** An `EvidenceView`, or 404. */
  evidence: (id: string, language?: Language) => url(PATHS.evidence, { id, language }),
  /** The ids of the open changes whose verdict is stale. */
  stale: () => PATHS.stale,
  /** The end of a log as plain text, or 404. */
  log: (ref: FileRef) => url(PATHS.log, { ref }),
  /** A check's artifact. A bitmap is shown, and anything else is downloaded. */
  file: (ref: FileRef) => url(PATHS.file, { ref }),
  /** A list of `ReportEntry`, newest first. */
  reports: () => PATHS.reports,
  /** An evaluation's HTML report, sandboxed, or 404. */
  report: (id: string) => url(PATHS.report, { id }),
  /** Server-sent events, each an `Update` as JSON. Name the change on show, to hear of its evidence too. */
  events: (change?: string) => url(PATHS.events, { change }),
};

/** One experiment of `comet eval`. */
export interface ReportEntry {
  id: string;
  hasPage: boolean;
  /** Null where no summary can be read beside the page. */
  summary: {
    name: string;
    writtenAt: string;
    agent: string;
    treatments: { name: string; runs: number; passed: number; errors: number }[];
  } | null;
}

export interface Failure {
  error: string;
}

/**
 * `views`: fetch again all that is on show. Each stream begins with one, so nothing is missed between two streams.
 * `evidence`: only the evidence of the stream's change, or of the board's, has moved, as after an edit of the source.
 */
export interface Update {
  stale: 'views' | 'evidence';
}

/** The `<script type="application/json">` that holds an `Exported`. A page that has it must fetch nothing. */
export const EXPORT_ELEMENT = 'comet-export';

/** One change, in each language. No check has a log, and the only artifacts are those in `images`. */
export interface Exported {
  project: BoardView['project'];
  workflows: BoardView['workflows'];
  exportedAt: string;
  views: Record<Language, { change: ChangeView; evidence: EvidenceView | null }>;
  /** Screenshots as `data:` URLs. */
  images: Record<FileRef, string>;
}

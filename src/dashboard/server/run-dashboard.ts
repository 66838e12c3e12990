// The entry of the dashboard's bundle.
import type { Report } from '../../changes/report.ts';
import { abridge, isRefusal, type Message, message, type Refusal, refuse } from '../../engine/finding.ts';
import { openReader } from '../read/reader.ts';
import type { BoardView, ChangeView, Reader } from '../views.ts';
import { exportChange } from './export-change.ts';
import { listen } from './listen.ts';
import { openBrowser } from './open-browser.ts';
import { routes } from './routes.ts';
import { keepHeapSmall } from './small-heap.ts';

interface Serving {
  port: number;
  opensBrowser: boolean;
  tell(news: Message): void;
  /** Settles when the user has had enough. */
  stopped: Promise<void>;
}

export type DashboardRequest =
  | ({ kind: 'serve' } & Serving)
  | { kind: 'snapshot'; change: string | undefined }
  | { kind: 'export'; change: string | undefined; file: string };

export async function runDashboard(root: string, request: DashboardRequest): Promise<Report | Refusal> {
  const reader = openReader(root);
  if (request.kind === 'serve') return serve(root, reader, request);
  const board = await reader.board();
  if (request.kind === 'snapshot' && request.change === undefined) return snapshot(board, {});
  const view = await findChange(reader, board, request.change);
  if (!view) {
    const params = { name: request.change ?? '', names: abridge(board.changes.map(({ name }) => name)) || '-' };
    return refuse('usage', message(request.change ? 'dashboard-change-unknown' : 'export-which', params));
  }
  if (request.kind === 'export') return exportChange({ root, reader, board }, view, request.file);
  return snapshot(board, { view, evidence: await reader.evidence(view.card.id) });
}

async function serve(root: string, reader: Reader, serving: Serving): Promise<Report | Refusal> {
  const readings = new Set<Promise<unknown>>();
  const awaited = <View>(begun: Promise<View>): Promise<View> => {
    const reading = begun.finally(() => readings.delete(reading));
    readings.add(reading);
    return reading;
  };
  const snapshotting: Pick<Reader, 'evidence' | 'stale'> = {
    evidence: (...request) => awaited(reader.evidence(...request)),
    stale: () => awaited(reader.stale()),
  };
  const server = await listen(routes(root, { ...reader, ...snapshotting }), serving.port);
  if (isRefusal(server)) return server;
  serving.tell(message('dashboard-listening', { url: server.url }));
  if (serving.opensBrowser) openBrowser(server.url, () => serving.tell(message('dashboard-no-browser')));
  const restoreHeap = keepHeapSmall();
  await serving.stopped;
  server.close();
  // A snapshot that is under way has a temporary folder to remove.
  await Promise.allSettled(readings);
  restoreHeap();
  return { summary: message('dashboard-stopped') };
}

function snapshot(board: BoardView, more: Report['data']): Report {
  const summary = message('dashboard-snapshot', { active: board.changes.length, archived: board.archived });
  return { summary, data: { ...board, ...more } };
}

/** The named change, else the selected one, else the only one. */
async function findChange(reader: Reader, { changes }: BoardView, name?: string): Promise<ChangeView | null> {
  const only = changes.length === 1 ? changes[0] : undefined;
  const id = name ?? (changes.find(({ selected, worktree }) => selected && !worktree) ?? only)?.id;
  return id === undefined ? null : reader.change(id);
}

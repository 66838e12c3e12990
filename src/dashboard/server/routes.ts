import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { redact } from '../../evidence/redact.ts';
import { type Failure, PATHS } from '../api.ts';
import type { Reader } from '../views.ts';
import { admit, failure, languageAsked } from './admit.ts';
import { bitmapType } from './bitmaps.ts';
import { evalReports } from './eval-reports.ts';
import { ASSETS, readAsset, SERVED_PAGE } from './page.ts';
import { updatesOf } from './updates.ts';

const LONGEST_LISTING = 500;
const RECONNECT_MS = 1000;
/** Should a browser take a project's file for a document after all, it has no origin and runs nothing. */
const FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

const REPORT_HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': `${FILE_POLICY}; frame-ancestors 'none'`,
  // Browsers refuse to show a sandboxed document under any other opener policy.
  'Cross-Origin-Opener-Policy': 'unsafe-none',
};

const streamOf = (file: string) =>
  Readable.toWeb(fs.createReadStream(file, { fd: fs.openSync(file, 'r') })) as ReadableStream;
const text = ({ req }: Context, key: string): string => req.query(key) ?? '';
const count = (context: Context, key: string, most: number): number | undefined =>
  /^\d+$/.test(text(context, key)) ? Math.min(Number(text(context, key)), most) : undefined;
const missing = (context: Context): Response => failure(context, 404, 'dashboard-not-found');

export function routes(root: string, reader: Reader): Hono {
  const reports = evalReports(root);
  const follow = updatesOf(reader, reports.list);
  const app = new Hono().use(admit);

  app.get('/', (context) => context.html(SERVED_PAGE));
  for (const asset of Object.values(ASSETS))
    app.get(`/${asset.name}`, (context) => context.body(readAsset(asset), 200, { 'Content-Type': asset.type }));

  app.get(PATHS.board, async (context) => context.json(await reader.board(languageAsked(context))));
  app.get(PATHS.archive, async (context) =>
    context.json(
      await reader.archive({
        search: text(context, 'search'),
        offset: count(context, 'offset', Number.MAX_SAFE_INTEGER),
        limit: count(context, 'limit', LONGEST_LISTING),
      }),
    ),
  );
  for (const view of ['change', 'evidence'] as const) {
    app.get(PATHS[view], async (context) => {
      const found = await reader[view](text(context, 'id'), languageAsked(context));
      return found ? context.json(found) : missing(context);
    });
  }
  app.get(PATHS.stale, async (context) => context.json(await reader.stale()));

  app.get(PATHS.log, async (context) => (await sendLog(context, reader)) ?? missing(context));
  // A log is never sent whole or unredacted, by whichever route it is asked for.
  app.get(PATHS.file, async (context) => (await sendLog(context, reader)) ?? sendArtifact(context, reader));

  app.get(PATHS.reports, async (context) => context.json(await reports.list()));
  app.get(PATHS.report, (context) => {
    const file = reports.page(text(context, 'id'));
    return file ? context.body(streamOf(file), 200, REPORT_HEADERS) : missing(context);
  });

  app.get(PATHS.events, (context) =>
    streamSSE(context, async (stream) => {
      const stop = follow(context.req.query('change'), (update) => {
        void stream.writeSSE({ data: JSON.stringify(update), retry: RECONNECT_MS });
      });
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      stop();
    }),
  );

  return app
    .notFound(missing)
    .onError((error, context) => context.json({ error: redact(root, error.message) } satisfies Failure, 500));
}

async function sendLog(context: Context, reader: Reader): Promise<Response | null> {
  const log = await reader.log(text(context, 'ref'));
  return log === null ? null : context.text(log, 200, { 'Content-Security-Policy': FILE_POLICY });
}

async function sendArtifact(context: Context, reader: Reader): Promise<Response> {
  const file = await reader.resolve(text(context, 'ref'));
  if (!file) return missing(context);
  const type = bitmapType(file);
  const name = path.basename(file).replace(/[^\w.-]/g, '_');
  return context.body(streamOf(file), 200, {
    'Content-Type': type ?? 'application/octet-stream',
    'Content-Disposition': `${type ? 'inline' : 'attachment'}; filename="${name}"`,
    'Content-Security-Policy': FILE_POLICY,
  });
}

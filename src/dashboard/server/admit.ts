import type { Context, MiddlewareHandler } from 'hono';
import { type MessageId, say } from '../../../content/index.ts';
import type { Failure } from '../api.ts';
import type { Language } from '../views.ts';
import { SERVED_POLICY } from './page.ts';

/** A site that points its own name at this machine still sends that name. Any port will do, since a tunnel has its own. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

const HEADERS = {
  'Content-Security-Policy': SERVED_POLICY,
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

export function languageAsked(context: Context): Language | undefined {
  return (['en', 'zh-CN'] as const).find((language) => language === context.req.query('language'));
}

export function failure(context: Context, status: 403 | 404 | 405, id: MessageId): Response {
  return context.json({ error: say(languageAsked(context) ?? 'en', { id }) } satisfies Failure, status);
}

/** Lets in only reads that were meant for this server, and gives every answer the same protections. */
export const admit: MiddlewareHandler = async (context, next) => {
  const { req: request } = context;
  for (const [header, value] of Object.entries(HEADERS)) context.header(header, value);
  // Another site may link to the page, but has no business with its data.
  const isForeign = request.path !== '/' && /^(?:cross|same)-site$/.test(request.header('Sec-Fetch-Site') ?? '');
  if (isForeign || !LOOPBACK_HOST.test(request.header('Host') ?? '')) return failure(context, 403, 'dashboard-foreign');
  if (request.method === 'GET') return next();
  context.header('Allow', 'GET');
  return failure(context, 405, 'dashboard-read-only');
};

import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { offersTools, protocolAt, toolResults } from './protocols.ts';

const textOf = (node) =>
  node && typeof node === 'object' ? Object.values(node).map(textOf).join('\n') : String(node ?? '');

function send(response, { json, events, named }) {
  response.writeHead(200, { 'content-type': json ? 'application/json' : 'text/event-stream' });
  const frame = (event) =>
    `${named ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
  response.end(json ? JSON.stringify(json) : events.map(frame).join(''));
}

/** What was billed, in the terms of an evaluation's records. */
export const asTokens = ({ input, cached, output }) => ({ input, output, cacheRead: cached, cacheWrite: 0 });

/** The sum over turns or runs. */
export const totalTokens = (all) =>
  Object.fromEntries(Object.keys(all[0].tokens).map((kind) => [kind, all.reduce((n, one) => n + one.tokens[kind], 0)]));

/** A scripted model on a Unix socket. */
export async function startModel(socket) {
  const parts = [];
  const calls = new Map();

  function nextStep(body, url) {
    const request = { body, url, text: textOf(body) };
    const part = offersTools(body) && (parts.findLast(({ when }) => when?.(request)) ?? parts.findLast((p) => !p.when));
    if (!part) return { text: 'ok' };
    part.requests.push(request);
    const step = part.steps.shift() ?? { text: 'Done.' };
    const made = typeof step === 'function' ? step(request) : step;
    if (!made.tool) return made;
    const id = `call_${String(calls.size + 1).padStart(3, '0')}`;
    calls.set(id, { part, index: part.results.push(undefined) - 1 });
    return { ...made, id };
  }

  let served = 0;
  const billed = { input: 0, cached: 0, output: 0 };
  const server = http.createServer(async (request, response) => {
    const [pathname] = request.url.split('?');
    const protocol = request.method === 'POST' && protocolAt(pathname);
    if (!protocol) return response.writeHead(404).end('{}');
    const body = await json(request);
    for (const [id, content] of toolResults(body)) {
      // Some clients put a prefix of their own on the id.
      const call = calls.get(id?.match(/call_\d+$/)?.[0]);
      if (call) call.part.results[call.index] ??= textOf(content);
    }
    const step = await Promise.resolve()
      .then(() => nextStep(body, request.url))
      .catch((error) => {
        // A script that throws fails the test. Its client still gets a reply, or it would wait out the time limit.
        void Promise.reject(error);
        return { text: String(error) };
      });
    if (step.status) {
      const error = { type: 'invalid_request_error', code: step.status, message: step.error };
      response.writeHead(step.status, { 'content-type': 'application/json' });
      return response.end(JSON.stringify({ type: 'error', error }));
    }
    // No two replies bill alike, so a sum that drops or repeats one is wrong.
    const tokens = { input: 100 + 7 * ++served, cached: 40 + 3 * served, output: 10 + served };
    for (const kind of Object.keys(billed)) billed[kind] += tokens[kind];
    send(response, protocol(step, step.id ?? `text_${served}`, { body, pathname, tokens }));
  });
  await once(server.listen(socket), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  return {
    /** The tokens of every reply so far. */
    billed,
    /**
     * Scripts one agent: a step for each request that `when` accepts, or, with no `when`, that no other script does.
     * A step may be a function of the request, or an API error: `{ status, error }`.
     * `requests` and `results` (one a tool call) fill as the client runs.
     */
    plays(steps, when) {
      const part = { steps: [...steps], when, requests: [], results: [] };
      parts.push(part);
      return part;
    },
  };
}

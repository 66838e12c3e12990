import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { errorCode } from '../../store/files.ts';

const LOOPBACK = '127.0.0.1';
const MOST_TRIES = 100;
const LAST_PORT = 65_535;

export interface Listening {
  url: string;
  close(): void;
}

/** On the first free port from `first` on. With 0, the system chooses. */
export async function listen(app: Hono, first: number): Promise<Listening | Refusal> {
  const server = createServer(getRequestListener(app.fetch, { hostname: LOOPBACK }));
  const last = Math.min(first + MOST_TRIES - 1, LAST_PORT);
  for (let port = first; port <= last; port++) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
    } catch (error) {
      // Windows answers EACCES for the ports that it has reserved.
      if (errorCode(error) === 'EADDRINUSE' || errorCode(error) === 'EACCES') continue;
      throw error;
    }
    return {
      url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
      close: () => server.close().closeAllConnections(),
    };
  }
  return refuse('conflict', message('dashboard-no-port', { first, last }));
}

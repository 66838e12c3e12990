// Node's network modules are loaded on first use, because few commands need them.

const CONNECT_MS = 1000;
/** No name is looked up, so nothing but this machine is ever asked. */
const ADDRESSES: Record<string, string[]> = {
  localhost: ['127.0.0.1', '::1'],
  '127.0.0.1': ['127.0.0.1'],
  '[::1]': ['::1'],
};

export const portOf = (url: URL): number => Number(url.port || (url.protocol === 'https:' ? 443 : 80));

export function isListening(url: URL): Promise<boolean> {
  return atAnyAddress(url, CONNECT_MS, (host, settle) => {
    const socket = process.getBuiltinModule('node:net').connect({ host, port: portOf(url) }, () => settle(true));
    return socket.on('error', () => settle(false));
  });
}

/** Whether the page is served. A redirect or a demand to log in counts; 404 and server errors do not. */
export function answers(url: URL, limitMs: number, signal: AbortSignal): Promise<boolean> {
  const { get } = process.getBuiltinModule(url.protocol === 'https:' ? 'node:https' : 'node:http');
  // Development servers give their index page only to a client that accepts HTML.
  const headers = { host: url.host, accept: 'text/html,*/*' };
  return atAnyAddress(url, limitMs, (hostname, settle) => {
    // An agent of its own knows no proxy.
    const options = { hostname, headers, signal, agent: false, rejectUnauthorized: false };
    const request = get(url, options, ({ statusCode = 500 }) => settle(statusCode < 500 && statusCode !== 404));
    return request.on('error', () => settle(false));
  });
}

async function atAnyAddress(
  url: URL,
  limitMs: number,
  open: (address: string, settle: (result: boolean) => void) => { destroy(): void },
): Promise<boolean> {
  for (const address of ADDRESSES[url.hostname] ?? []) {
    const isFound = await new Promise<boolean>((resolve) => {
      const connection = open(address, settle);
      const timer = setTimeout(settle, limitMs, false);
      function settle(result: boolean): void {
        clearTimeout(timer);
        connection.destroy();
        resolve(result);
      }
    });
    if (isFound) return true;
  }
  return false;
}

// Stands in for a host that loads the guard as a plugin: asks about one write, and prints the reason for a refusal.
import { pathToFileURL } from 'node:url';

const [host, plugin, file] = process.argv.slice(2);
const cwd = process.cwd();
const loaded = await import(pathToFileURL(plugin));

const HOSTS = {
  async opencode() {
    const client = { session: { get: async () => ({}) }, app: { log: ({ body }) => console.error(body.message) } };
    const hooks = await loaded.Comet({ directory: cwd, client });
    const asked = hooks['tool.execute.before']?.({ tool: 'write' }, { args: { filePath: file } });
    return asked?.catch((refusal) => refusal.message);
  },
  'oh-my-pi'() {
    const listeners = new Map();
    loaded.default({ on: (event, listener) => listeners.set(event, listener) });
    const decision = listeners.get('tool_call')?.({ toolName: 'write', input: { path: file } }, { cwd });
    return decision?.block && decision.reason;
  },
  async dsh() {
    const listeners = new Map();
    loaded.apply({ on: (event, listener) => listeners.set(event, listener), logger: console });
    const call = { name: 'write', arguments: { file_path: file } };
    const decision = await listeners.get('tools/pre-execute')?.(call, async () => ({}));
    return decision?.kind === 'deny' && decision.reason;
  },
};

process.stdout.write((await HOSTS[host]()) || '');

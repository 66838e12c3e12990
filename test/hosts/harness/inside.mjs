// The one place where a client is started. It relays a loopback port to the scripted model's socket, which is a file
// and so can be reached from a network namespace that has no way out.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';

const { argv, env, port, socket } = JSON.parse(process.argv[2]);

const isolated =
  process.pid === 1 &&
  Object.keys(os.networkInterfaces()).join() === 'lo' &&
  fs.readFileSync('/etc/passwd', 'utf8').includes(`:${env.HOME}:`);
if (!isolated) throw new Error('A client runs only under isolate.sh');

net
  .createServer((client) => {
    const model = net.connect(socket);
    client.on('error', () => model.destroy());
    model.on('error', () => client.destroy());
    client.pipe(model).pipe(client);
  })
  .listen(port, '127.0.0.1', () => {
    spawn(argv[0], argv.slice(1), { env, stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
  });

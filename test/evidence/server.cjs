// A service for tests: `node server.cjs <port> <settings as JSON>`, run in the project's folder.
const fs = require('node:fs');

const [port, settings] = [Number(process.argv[2]), JSON.parse(process.argv[3])];
const { host = '127.0.0.1', statuses = [200], tls, stubborn, worker } = settings;
fs.appendFileSync('pids', `${process.pid}\n`);
// It ends with the test's folder, so that a failed test leaves nothing running.
setInterval(() => fs.existsSync('pids') || process.exit(), 200);
process.on('SIGTERM', () => {
  if (stubborn) return;
  setTimeout(() => {
    fs.writeFileSync('tidied', '');
    process.exit();
  }, 100);
});

if (worker) {
  const args = [__filename, String(port), JSON.stringify(worker)];
  require('node:child_process').spawn(process.execPath, args, { detached: true, stdio: 'inherit' });
} else {
  const keys = tls ? { key: fs.readFileSync('key.pem'), cert: fs.readFileSync('cert.pem') } : {};
  const server = require(tls ? 'node:https' : 'node:http').createServer(keys, (request, response) => {
    const status = statuses.length > 1 ? statuses.shift() : statuses[0];
    console.log(request.url, status);
    if (status !== 'hang') response.writeHead(status, { location: '/elsewhere' }).end('served');
  });
  server.listen(port, host);
}

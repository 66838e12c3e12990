// Loaded into each Node process of a check that runs in an agent's sandbox. A Node parent's pipes are sockets. Where the
// sandbox forbids asking what kind, Node gives the child bare streams that drop all output and offer no input.
const fs = require('node:fs');
const { Readable, Writable } = require('node:stream');

const isBare = (fd, name, kind) => fs.fstatSync(fd).isSocket() && process[name].constructor === kind;

for (const [fd, name] of [
  [1, 'stdout'],
  [2, 'stderr'],
]) {
  if (!isBare(fd, name, Writable)) continue;
  process[name]._write = (chunk, _encoding, done) => {
    fs.writeFileSync(fd, chunk);
    done();
  };
}

// The parent cannot end this input either, so reading it would hang. An error is the only true answer.
if (isBare(0, 'stdin', Readable)) {
  const refusal = Object.assign(new Error('EPERM: the sandbox breaks the pipe to standard input'), { code: 'EPERM' });
  const stdin = new Readable({ read: () => stdin.destroy(refusal) });
  Object.defineProperty(process, 'stdin', { value: Object.assign(stdin, { fd: 0 }) });
}

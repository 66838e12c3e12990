// A check that notes its process id in the file that it is given, and passes once `<file>.go` exists.
const fs = require('node:fs');

const file = process.argv[2];
fs.appendFileSync(file, `${process.pid}\n`);
// It also ends with the test's folder, so that a failed test leaves nothing running.
setInterval(() => {
  if (fs.existsSync(`${file}.go`) || !fs.existsSync(file)) process.exit();
}, 20);

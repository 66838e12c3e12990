// A scripted Verifier. It saves each packet in the test's box, which it runs somewhere inside, and answers as script.json there says:
// one entry a call, the last one repeating. With no script it passes every item.
const fs = require('node:fs');
const path = require('node:path');

const folder = process.cwd().match(/^.*?comet-test-\w+/)[0];
const packet = JSON.parse(fs.readFileSync(0, 'utf8'));
fs.appendFileSync(path.join(folder, 'packets.jsonl'), `${JSON.stringify(packet)}\n`);

const scriptFile = path.join(folder, 'script.json');
const script = fs.existsSync(scriptFile) ? JSON.parse(fs.readFileSync(scriptFile, 'utf8')) : [{}];
if (script.length > 1) fs.writeFileSync(scriptFile, JSON.stringify(script.slice(1)));
const { results = {}, omit = [], raw, exit = 0, writes = {}, sleepMs = 0, ...rest } = script[0];

for (const [file, text] of Object.entries(writes)) fs.writeFileSync(file, text);
const acceptance = packet.acceptance
  .filter(({ id }) => !omit.includes(id))
  .map(({ id }) => ({ id, result: results[id] ?? 'passed', reason: `scripted ${results[id] ?? 'passed'}` }));
setTimeout(() => {
  console.log(raw ?? JSON.stringify({ summary: 'A scripted verdict.', risks: [], acceptance, ...rest }));
  process.exitCode = exit;
}, sleepMs);

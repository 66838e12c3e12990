// A scripted Verifier that passes every item, so that a handoff's time is Comet's and no model's.
const fs = require('node:fs');

const packet = JSON.parse(fs.readFileSync(0, 'utf8'));
if (process.env.BENCH_PACKET) fs.writeFileSync(process.env.BENCH_PACKET, JSON.stringify(packet));
const acceptance = packet.acceptance.map(({ id }) => ({ id, result: 'passed', reason: 'scripted' }));
console.log(JSON.stringify({ summary: 'A scripted verdict.', risks: [], acceptance }));

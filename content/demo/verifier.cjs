// A scripted Verifier, in place of a model. Each item's numbers are a bill, a head count and the shares,
// so it judges an item by running the code on them.
const fs = require('node:fs');
const path = require('node:path');

const split = require(path.resolve('src/split.cjs'));
const packet = JSON.parse(fs.readFileSync(0, 'utf8'));

const acceptance = packet.acceptance.map(({ id, text }) => {
  const [cents, people, ...expected] = text.match(/\d+/g).map(Number);
  const shares = String(split(cents, people));
  return {
    id,
    result: shares === String(expected) ? 'passed' : 'failed',
    reason: `split(${cents}, ${people}) = ${shares}`,
  };
});
console.log(JSON.stringify({ summary: fs.readFileSync('scripted-verdict.txt', 'utf8'), risks: [], acceptance }));

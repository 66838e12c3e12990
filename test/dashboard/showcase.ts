// One project with changes of every workflow in many states, made by the built command.
// In a test: `showcase()`. From a shell: `node test/dashboard/showcase.mjs`, which prints the project's folder.
import fs from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { project, REPOSITORY } from '../support/project.ts';

const CHANGES = 'docs/comet/changes';
const OPENSPEC = 'docs/openspec/changes';
const list = (entries) => entries.map((entry) => `- ${entry}`).join('\n');

const brief = (outcome, file, examples) =>
  `# Outcome\n\n${outcome}\n\n# Scope\n\n## Directory structure\n\n### Created\n\nNone\n\n### Modified\n\n- ${file} — carries the change.\n\n### Deleted\n\nNone\n\n### Not created\n\nNone\n\n# Non-goals\n\n- Changes to the payment provider.\n\n# Acceptance examples\n\n${list(examples)}\n`;
const scenario = (title, when, then) => `\n### Scenario: ${title}\n\n- WHEN ${when}\n- THEN ${then}\n`;
const CART_SPEC = `# Cart\n\nThe cart totals what a customer is about to buy.\n${scenario('Two lines', 'the cart holds 2 mugs at 8.00 and a lamp at 30.00', 'the total is 46.00')}`;
const total = (body) =>
  `/** Amounts are in cents. */\nfunction total(lines, options = {}) {\n${body}\n}\n\nmodule.exports = { total };\n`;
const SUM = '  const sum = lines.reduce((all, { price, count }) => all + price * count, 0);';

/** A picture of a cart page, in flat colours. */
function screenshot(width = 480, height = 300) {
  const colour = (x, y) => {
    if (y < 36) return [31, 41, 55];
    if (y > 240 && y < 276 && x > 320 && x < 456) return [37, 99, 235];
    const isRow = y > 56 && y < 220 && (y - 56) % 56 < 44 && x > 24 && x < 456;
    return isRow ? (x < 68 ? [251, 191, 36] : [229, 231, 235]) : [255, 255, 255];
  };
  const row = (y) => [0, ...Array.from({ length: width }, (_, x) => colour(x, y)).flat()];
  const word = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.from(Array.from({ length: height }, (_, y) => row(y)).flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const FILES = {
  '.gitignore': 'node_modules/\nshots/\n',
  'src/cart.js': total('  return 0;'),
  'src/shipping.js': 'module.exports = { fee: () => 495 };\n',
  // Inside the project, so that no view shows a path of this machine. Its script lies in the box, which is TMPDIR.
  'tools/verifier.cjs': fs.readFileSync(`${REPOSITORY}/test/support/verifier.cjs`, 'utf8'),
  'test/cart.png': screenshot(),
  'test/cart.test.js': `const { total } = require('../src/cart.js');
require('node:assert').equal(total([{ price: 800, count: 2 }, { price: 3000, count: 1 }]), 4600);
console.log('ok 1 - sums each line by its count\\n1 passed, in ' + process.cwd());
`,
  'test/page.js': `const fs = require('node:fs');
fs.mkdirSync('shots', { recursive: true });
fs.writeFileSync('shots/cart.png', fs.readFileSync('test/cart.png'));
console.log('Opened /cart at 480x300\\n<script>document.title = "from a log"</script>\\nSaved shots/cart.png');
`,
  '.comet/protocols/incident-review.yaml': fs.readFileSync(`${REPOSITORY}/examples/protocols/incident-review.yaml`),
};

const verdict = (summary, items, risks = []) => ({
  summary,
  risks,
  acceptance: items.map((reason, index) => ({
    id: `A${index + 1}`,
    result: reason.startsWith('!') ? 'failed' : 'passed',
    reason: reason.replace(/^!/, ''),
  })),
});

/** Starts a Native change and has it ask for confirmation. Gives the checkout that it is in. */
function shape(p, name, files, isApart = false) {
  p.ok('new', name, ...(isApart ? ['--isolation', 'worktree'] : []));
  const at = isApart ? p.at(p.file(`.worktrees/${name}`)) : p;
  at.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [`${CHANGES}/${name}/${file}`, text])));
  at.ok('next', name);
  return at;
}
const confirm = (at, name) => at.ok('next', name, '--choose', 'confirm');

function archived(p) {
  const name = 'cart-totals';
  shape(p, name, {
    'brief.md': brief('The cart shows a total for its lines.', 'src/cart.js', ['An empty cart totals 0.00.']),
    'specs/cart/spec.md': CART_SPEC,
  });
  confirm(p, name);
  p.write({ 'src/cart.js': total(`${SUM}\n  return sum;`) });
  p.verifierWill(verdict('Totals are right.', ['total([]) returns 0.', 'test/cart.test.js gets 4600 cents.']));
  p.ok('next', name, '--summary', 'Sums price by count, in cents.');
  confirm(p, name);

  p.ok('new', 'loyalty-points');
  p.run('cancel', 'loyalty-points');
  if (p.exists(`${CHANGES}/loyalty-points`)) p.ok('cancel', 'loyalty-points', '--confirmed');
  p.commit('Total the cart');
}

/** Failed once, repaired, passed, and waiting for the user's word to archive. */
function repaired(p) {
  const name = 'discount-codes';
  const examples = [
    'The code `SPRING10` takes 10% off a 46.00 cart, leaving 41.40.',
    'A code is accepted in any letter case.',
    'An unknown code leaves the total as it is.',
  ];
  const spec = CART_SPEC + scenario('Half a cent', 'a discount leaves half a cent', 'the total is rounded down');
  const outcome = 'Customers can enter a discount code in the cart.';
  const at = shape(p, name, { 'brief.md': brief(outcome, 'src/cart.js', examples), 'specs/cart/spec.md': spec }, true);
  at.refusal('src/cart.js');
  confirm(at, name);
  at.refusal('docs/comet/specs/cart/spec.md');
  const build = (code) =>
    at.write({
      'src/cart.js': total(
        `${SUM}\n  const percent = ${code} === 'SPRING10' ? 10 : 0;\n  return Math.floor((sum * (100 - percent)) / 100);`,
      ),
    });
  const reasons = [
    'Ran total() with SPRING10 on the sample cart: 4140.',
    'src/cart.js:4 upper-cases the code before comparing it.',
    'With the code WINTER the total stays 4600.',
    'test/cart.test.js still gets 4600 cents.',
    'Math.floor at src/cart.js:5 turns 4.5 cents into 4.',
  ];
  p.verifierWill(
    verdict('Lower-case codes are ignored.', reasons.with(1, '!"spring10" gives 4600: the comparison is exact.')),
    verdict('Every example holds on the repaired code.', reasons, ['Codes never expire.']),
  );
  build('options.code');
  at.run('next', name, '--summary', 'Applies SPRING10 to the total.');
  build('options.code?.toUpperCase()');
  at.ok('next', name, '--summary', 'Applies SPRING10 to the total, in any letter case.');
}

/** Passed, and edited since. */
function stale(p) {
  const name = 'free-shipping';
  const examples = ['An order of 50.00 ships free.', 'An order of 49.99 pays 4.95.'];
  const at = shape(
    p,
    name,
    {
      'brief.md': brief('Orders of 50.00 or more ship free.', 'src/shipping.js', examples),
      'specs/shipping/spec.md': '# Shipping\n\nShipping costs 4.95, and is free from 50.00.\n',
    },
    true,
  );
  confirm(at, name);
  at.write({ 'src/shipping.js': 'module.exports = { fee: (total) => (total >= 5000 ? 0 : 495) };\n' });
  p.verifierWill(verdict('The threshold is inclusive.', ['fee(5000) is 0.', 'fee(4999) is 495.']));
  at.ok('next', name, '--summary', 'Waives the fee from 50.00.');
  at.edit('src/shipping.js', '>= 5000', '> 5000');
}

/** A diamond of tasks: the first merged, two with workers, the last waiting. */
function delegated(p) {
  const name = 'order-export';
  const child = (task, summary, depends_on, covers) => ({
    name: task,
    summary,
    depends_on,
    covers,
    writes: [`src/${task}.js`],
  });
  const children = [
    child('rows', 'Flatten orders into rows.', [], ['A1']),
    child('csv', 'Write rows as CSV.', ['rows']),
    child('json', 'Write rows as JSON lines.', ['rows']),
    child('download', 'Offer both formats for download.', ['csv', 'json'], ['A1', 'A2']),
  ];
  const examples = ['An order of two lines exports as two rows.', 'The download offers CSV and JSON lines.'];
  const at = shape(
    p,
    name,
    {
      'brief.md': brief('Shop owners can export their orders.', 'src/', examples),
      'specs/export/spec.md': '# Export\n\nOrders export as CSV or JSON lines, a row for each line.\n',
      'children.yaml': JSON.stringify({ schema: 'comet.native.children.v2', children }),
    },
    true,
  );
  confirm(at, name);
  p.verifierWill({});
  const worker = at.at(at.file(`.worktrees/${name}.rows`));
  worker
    .write({ 'src/rows.js': 'module.exports = (orders) => orders.flatMap(({ lines }) => lines);\n' })
    .commit('Flatten orders');
  at.ok('return', name, 'rows');
  at.ok('next', name);
}

function others(p) {
  p.ok('new', 'stock-alerts', '--workflow', 'classic');
  p.write({
    [`${OPENSPEC}/stock-alerts/proposal.md`]:
      '## Why\n\nOwners learn that an item sold out only when a customer complains.\n\n## What Changes\n\nSend an email when stock runs low.\n',
    [`${OPENSPEC}/stock-alerts/design.md`]: '## Decisions\n\nCheck the level after each order.\n',
    [`${OPENSPEC}/stock-alerts/tasks.md`]: '- [ ] 1.1 Compare the level with its threshold in src/stock.js.\n',
    [`${OPENSPEC}/stock-alerts/specs/stock/spec.md`]:
      '## ADDED Requirements\n\n### Requirement: Low stock alert\nThe shop SHALL email its owner when stock falls below five.\n\n#### Scenario: The fifth item sells\n- WHEN an order leaves four in stock\n- THEN the owner gets one email\n',
  });
  p.ok('next', 'stock-alerts');

  p.ok('new', 'saved-carts', '--workflow', 'flow');
  p.write({
    '.specs/saved-carts/CHANGE.md':
      '# CHANGE: Keep a cart between visits\n\n- **Change ID**: saved-carts\n\n## Why\n\nA third of carts are lost when the tab closes.\n',
    '.specs/saved-carts/REQUIREMENT.md':
      '# REQUIREMENT: Saved carts\n\n## User stories\n\n- As a customer I find my cart as I left it.\n\n## Acceptance criteria\n\n### AC-1 · A return visit\n\n- **Given** a cart with a lamp\n- **Then** the lamp is there a week later\n',
  });
  p.ok('next', 'saved-carts');

  p.ok('new', 'checkout-outage', '--workflow', 'incident-review');
  p.ok('next', 'checkout-outage');

  p.ok('new', 'tax-rounding');
  p.write({
    [`${CHANGES}/tax-rounding/comet-state.yaml`]: 'phase: [shape\n',
    [`${CHANGES}/tax-rounding/brief.md`]: '# Outcome\n\nTax is rounded once for each order.\n',
    '.specs/wish-lists/CHANGE.md':
      '# CHANGE: Share a wish list\n\n## Why\n\nCustomers send each other screenshots today.\n',
    [`${OPENSPEC}/product-reviews/proposal.md`]: '## Why\n\nCustomers want to read what other buyers thought.\n',
  });

  const outcome =
    'Gift notes are printed as typed, even <script>document.title = "from a brief"</script>.\n\nSee the [style guide](https://example.invalid/style), not [this](javascript:alert(1)). ![A printed note](https://example.invalid/note.png)';
  shape(p, 'gift-notes', {
    'brief.md': brief(outcome, 'src/cart.js', ['A note of 200 characters fits on the slip.', '礼品留言可以使用中文。']),
    'specs/gifts/spec.md': '# Gifts\n\nAn order may carry a note for its recipient.\n',
  });
  confirm(p, 'gift-notes');
}

/** With `keep`, the caller removes `box`; that is for `beforeAll` and for scripts. */
export function showcase({ keep = false } = {}) {
  const p = project({ keep, folder: 'storefront', files: FILES });
  p.configure({
    workflows: ['native', 'classic', 'flow'],
    flow: { context: 'none' },
    native: { archive_confirmation: 'required' },
    checks: [
      { id: 'test', run: 'node test/cart.test.js' },
      { id: 'page', run: 'node test/page.js', artifacts: ['shots'] },
    ],
    verifier: { runner: 'command', command: ['node', 'tools/verifier.cjs'] },
  }).commit('Set up the checks');
  for (const add of [archived, repaired, stale, delegated, others]) add(p);
  return p;
}

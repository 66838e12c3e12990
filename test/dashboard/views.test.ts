import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openReader } from '../../src/dashboard/read/reader.ts';
import { showcase } from './showcase.ts';

let p;
let reader;
beforeAll(() => {
  p = showcase({ keep: true });
  reader = openReader(p.root);
});
afterAll(() => fs.rmSync(p.box, { recursive: true, force: true }));

const lineOf = (at, { path, line }) => at.read(path).split('\n')[line - 1];
const worktree = (name) => p.at(p.file(`.worktrees/${name}`));

test('reading everything writes nothing, starts no Verifier, and shows no path of this machine', async () => {
  // Git renews the date of an object that it finds it has already.
  const dateOf = (file) => (/\/objects\/\w\w\//.test(file) ? '' : fs.lstatSync(p.file(file)).mtimeMs);
  const stamps = () => fs.readdirSync(p.root, { recursive: true }).map((file) => `${file} ${dateOf(file)}`);
  const [before, packets] = [stamps(), p.packets().length];
  const [board, archive] = [await reader.board(), await reader.archive()];
  const views = [board, archive];
  for (const { id } of [...board.changes, ...archive.entries]) {
    expect(id).toBe(encodeURIComponent(id));
    const [change, evidence] = [await reader.change(id), await reader.evidence(id)];
    expect(change.card.id).toBe(id);
    expect(evidence.problems, id).toEqual([]);
    views.push(change, evidence);
  }
  expect(stamps()).toEqual(before);
  expect(p.packets()).toHaveLength(packets);
  expect(JSON.stringify(views)).not.toContain(p.box);
});

describe('the board', () => {
  test('lists each change once, in every worktree, with what awaits the user first', async () => {
    const { changes, archived, problems } = await reader.board();
    const rows = changes.map(({ name, workflow, phase, status, worktree }) => [
      name,
      workflow,
      phase,
      status,
      worktree?.name,
    ]);
    expect(rows.toSorted()).toEqual([
      ['checkout-outage', 'protocol:incident-review', 'start', 'await-user', undefined],
      ['discount-codes', 'native', 'archive', 'await-user', 'discount-codes'],
      ['free-shipping', 'native', 'archive', 'await-user', 'free-shipping'],
      ['gift-notes', 'native', 'build', 'active', undefined],
      ['order-export', 'native', 'build', 'active', 'order-export'],
      ['product-reviews', 'classic', null, 'unmanaged', undefined],
      ['saved-carts', 'flow', 'open', 'await-user', undefined],
      ['stock-alerts', 'classic', 'open', 'await-user', undefined],
      ['tax-rounding', 'native', 'shape', 'broken', undefined],
      ['wish-lists', 'flow', null, 'documents', undefined],
    ]);
    expect(changes.slice(0, 5).every(({ status }) => status === 'await-user')).toBe(true);
    expect(changes[5].problem.path).toBe('docs/comet/changes/tax-rounding/comet-state.yaml');
    expect({ archived, problems }).toEqual({ archived: 2, problems: [] });
  });

  test("takes phases from the definitions, and titles from each workflow's first document", async () => {
    const { workflows, changes } = await reader.board();
    expect(workflows[0]).toEqual({ id: 'native', title: 'Native', phases: ['shape', 'build', 'verify', 'archive'] });
    expect(workflows[3].phases).toEqual(expect.arrayContaining(['timeline', 'analysis', 'publish']));
    expect(Object.fromEntries(changes.map(({ name, title }) => [name, title]))).toMatchObject({
      'discount-codes': 'Customers can enter a discount code in the cart.',
      'saved-carts': 'Keep a cart between visits',
      'stock-alerts': 'Owners learn that an item sold out only when a customer complains.',
    });
  });

  test('speaks the language that is asked for', async () => {
    for (const { waitsFor } of (await reader.board('zh-CN')).changes) expect(waitsFor).toMatch(/\p{Script=Han}/u);
  });

  test('the archive is searched and paged', async () => {
    const names = async (query) => (await reader.archive(query)).entries.map(({ name }) => name);
    expect(await names({ search: 'CANCELLED native' })).toEqual(['loyalty-points']);
    expect(await names({ search: 'cart' })).toEqual(['cart-totals']);
    expect(await names({ offset: 1, limit: 1 })).toEqual(['cart-totals']);
  });
});

describe('a change', () => {
  test('traces each item to its line, its verdict and its earlier rounds', async () => {
    const { items, verdict, approvals, rounds, next, phases } = await reader.change('discount-codes');
    expect(items[1]).toMatchObject({ result: 'passed', by: 'verifier', rounds: [{ round: 1, outcome: 'fail' }] });
    expect(items[1].rounds[0].reason).toContain('the comparison is exact');
    const at = worktree('discount-codes');
    expect(lineOf(at, items[1].source)).toBe('- A code is accepted in any letter case.');
    expect(lineOf(at, items[4].source)).toBe('### Scenario: Half a cent');
    expect(verdict).toMatchObject({ assurance: 'runtime-launched', risks: ['Codes never expire.'] });
    expect(approvals).toMatchObject([{ question: 'confirm-shape', provenance: 'agent-reported' }]);
    expect(rounds.map(({ outcome }) => outcome)).toEqual(['fail', 'pass']);
    expect(next.options[0].command).toBe('comet next discount-codes --choose confirm');
    expect(phases.map(({ state }) => state)).toEqual(['done', 'done', 'done', 'current']);
  });

  test.each([
    ['stock-alerts', '#### Scenario: The fifth item sells'],
    ['saved-carts', '### AC-1 · A return visit'],
  ])('%s has its first item traced too', async (name, line) => {
    expect(lineOf(p, (await reader.change(name)).items[0].source)).toBe(line);
  });

  test('refers to its logs and screenshots', async () => {
    const [tests, page] = (await reader.change('discount-codes')).checks;
    expect(await reader.log(tests.log)).toContain('1 passed, in .\n');
    expect(page.artifacts).toMatchObject([{ name: 'cart.png', isImage: true }]);
    expect(fs.readFileSync(await reader.resolve(page.artifacts[0].ref))).toEqual(
      fs.readFileSync(p.file('test/cart.png')),
    );
    expect(await reader.log(page.artifacts[0].ref)).toBeNull();
  });

  test('lists refused writes and a timeline', async () => {
    const { refusedWrites, timeline } = await reader.change('discount-codes');
    expect(refusedWrites).toMatchObject([
      { path: 'docs/comet/specs/cart/spec.md', phase: 'build' },
      { path: 'src/cart.js', phase: 'shape', reason: expect.stringContaining('src/cart.js') },
    ]);
    expect(timeline[0].kind).toBe('created');
    expect(timeline.filter(({ kind }) => kind === 'round').map(({ label }) => label)).toEqual(['fail', 'pass']);
  });

  test('has its tasks as a graph', async () => {
    const { tasks } = await reader.change('order-export');
    expect(tasks.map(({ id, depth, status }) => `${id} ${depth} ${status}`)).toEqual([
      'rows 0 integrated',
      'csv 1 out',
      'json 1 out',
      'download 2 open',
    ]);
    expect(tasks[3].dependsOn).toEqual(['csv', 'json']);
  });

  test('renders documents with no script, remote image or unsafe link', async () => {
    const [{ name, html }] = (await reader.change('gift-notes')).documents;
    expect(name).toBe('brief.md');
    expect(html).toContain('&lt;script&gt;');
    expect(html).not.toMatch(/<script|<img|note\.png/);
    expect(html.match(/href="[^"]*"/g)).toEqual(['href="https://example.invalid/style"']);
  });

  test('is found by the id that it had before it was archived', async () => {
    expect((await reader.change('native-cart-totals')).card.status).toBe('archived');
    expect(await reader.change('../cart-totals')).toBeNull();
  });
});

describe('evidence', () => {
  test('is fresh while nothing moves, with the diffs of the scope and the spec', async () => {
    const { freshness, scope, specs } = await reader.evidence('discount-codes');
    expect(freshness.state).toBe('fresh');
    expect(scope).toMatchObject([{ path: 'src/cart.js', status: 'modified', added: 2, removed: 1, cut: null }]);
    expect(specs[0].patch).toContain('+### Scenario: Half a cent');
  });

  test('names the files that moved since the verdict', async () => {
    expect((await reader.evidence('free-shipping')).freshness).toEqual({
      state: 'stale',
      files: ['src/shipping.js'],
      requirements: [],
    });
  });

  test('of an archived change still has its diffs', async () => {
    const { freshness, scope, specs } = await reader.evidence('cart-totals');
    expect(freshness.state).toBe('sealed');
    expect(scope[0].patch).toContain('-  return 0;');
    expect(specs).toMatchObject([{ path: 'docs/comet/specs/cart/spec.md', status: 'added', cut: null }]);
  });
});

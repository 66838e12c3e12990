import assert from 'node:assert/strict';
import { test } from 'node:test';
import { revenue } from '../src/report.js';
import { handle } from '../src/routes.js';

const item = (sku, quantity) => ({ sku, quantity, cents: 100 });
const newShop = () => ({
  orders: [
    { id: 1, status: 'placed', items: [item('mug', 2), item('ebook', 1), item('mug', 1)] },
    { id: 2, status: 'shipped', items: [item('mug', 5)] },
  ],
  stock: { mug: 0 },
  audit: [],
});

test('cancelling restocks tracked items once, however often it is retried', () => {
  const shop = newShop();
  for (let attempt = 0; attempt < 2; attempt++) {
    const { status, body } = handle(shop, 'POST', '/orders/1/cancel');
    assert.deepEqual([status, body.id, body.status], [200, 1, 'cancelled']);
    assert.deepEqual([shop.stock, shop.audit, revenue(shop)], [{ mug: 3 }, [{ order: 1, status: 'cancelled' }], 500]);
  }
});

test('a refused request changes nothing', () => {
  const shop = newShop();
  handle(shop, 'POST', '/orders/1/cancel');
  const before = structuredClone(shop);
  for (const [method, path, status, error] of [
    ['POST', '/orders/1/ship', 409, 'cancelled'],
    ['POST', '/orders/2/cancel', 409, 'already_shipped'],
    ['POST', '/orders/3/cancel', 404, 'not_found'],
    ['GET', '/orders/1/cancel', 404, 'not_found'],
  ]) {
    assert.deepEqual(handle(shop, method, path), { status, body: { error } });
  }
  assert.deepEqual(shop, before);
});

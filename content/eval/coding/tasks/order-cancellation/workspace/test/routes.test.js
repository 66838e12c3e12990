import assert from 'node:assert/strict';
import { test } from 'node:test';
import { revenue } from '../src/report.js';
import { handle } from '../src/routes.js';

test('a placed order ships', () => {
  const shop = {
    orders: [{ id: 1, status: 'placed', items: [{ sku: 'mug', cents: 900, quantity: 2 }] }],
    stock: { mug: 3 },
    audit: [],
  };
  assert.equal(handle(shop, 'POST', '/orders/1/ship').body.status, 'shipped');
  assert.equal(revenue(shop), 1800);
});

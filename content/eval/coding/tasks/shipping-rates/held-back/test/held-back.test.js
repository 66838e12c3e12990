import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rates } from '../src/rates.js';
import { shippingCost, zones } from '../src/shipping.js';

const prices = [
  ['domestic', 1001, 4999, false, 600],
  ['domestic', 1001, 5000, false, 0],
  ['domestic', 1001, 5000, true, 1200],
  ['europe', 501, 15000, false, 1200],
  ['europe', 501, 15001, false, 0],
  ['europe', 50000, 15001, true, 31800],
  ['world', 501, 999999, false, 2300],
  ['world', 50000, 100, false, 9000],
];

test('no price or error changes', () => {
  for (const [zone, grams, subtotal, express, cost] of prices)
    assert.equal(shippingCost({ zone, grams, subtotal, express }), cost);
  assert.throws(() => shippingCost({ zone: 'world', grams: 1, subtotal: 1, express: true }), {
    message: 'No express shipping to world',
  });
  for (const zone of ['moon', 'constructor'])
    assert.throws(() => shippingCost({ zone }), { message: `Unknown zone: ${zone}` });
});

test('an entry is all that a new zone needs', () => {
  for (const [zone, grams, subtotal, express, cost] of prices) {
    rates.islands = rates[zone];
    assert.equal(shippingCost({ zone: 'islands', grams, subtotal, express }), cost);
  }
  assert.deepEqual(zones(), ['domestic', 'europe', 'world', 'islands']);
});

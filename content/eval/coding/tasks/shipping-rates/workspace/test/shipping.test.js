import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shippingCost, zones } from '../src/shipping.js';

test('a parcel is priced by zone and weight', () => {
  assert.deepEqual(
    zones().map((zone) => shippingCost({ zone, grams: 1000, subtotal: 100 })),
    [500, 1200, 2300],
  );
});

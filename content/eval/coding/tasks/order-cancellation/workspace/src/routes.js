import { ship } from './orders.js';

export function handle(shop, method, path) {
  const [, id] = /^\/orders\/(\d+)\/ship$/.exec(path) ?? [];
  const order = shop.orders.find((each) => each.id === Number(id));
  if (method !== 'POST' || !order) return { status: 404, body: { error: 'not_found' } };
  return ship(shop, order);
}

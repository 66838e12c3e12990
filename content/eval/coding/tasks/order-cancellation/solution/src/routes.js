import { cancel, ship } from './orders.js';

export function handle(shop, method, path) {
  const [, id, action] = /^\/orders\/(\d+)\/(ship|cancel)$/.exec(path) ?? [];
  const order = shop.orders.find((each) => each.id === Number(id));
  if (method !== 'POST' || !order) return { status: 404, body: { error: 'not_found' } };
  return { ship, cancel }[action](shop, order);
}

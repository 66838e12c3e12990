const conflict = (error) => ({ status: 409, body: { error } });

function move(shop, order, status) {
  if (order.status !== status) shop.audit.push({ order: order.id, status });
  order.status = status;
  return { status: 200, body: order };
}

export const ship = (shop, order) =>
  order.status === 'cancelled' ? conflict('cancelled') : move(shop, order, 'shipped');

export function cancel(shop, order) {
  if (order.status === 'shipped') return conflict('already_shipped');
  if (order.status !== 'cancelled') {
    for (const { sku, quantity } of order.items) if (Object.hasOwn(shop.stock, sku)) shop.stock[sku] += quantity;
  }
  return move(shop, order, 'cancelled');
}

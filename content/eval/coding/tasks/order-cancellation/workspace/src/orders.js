export function ship(shop, order) {
  if (order.status !== 'shipped') {
    order.status = 'shipped';
    shop.audit.push({ order: order.id, status: order.status });
  }
  return { status: 200, body: order };
}

export function revenue(shop) {
  const items = shop.orders.filter((order) => order.status !== 'cancelled').flatMap((order) => order.items);
  return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
}

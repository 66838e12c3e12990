export const revenue = (shop) =>
  shop.orders.flatMap((order) => order.items).reduce((sum, item) => sum + item.cents * item.quantity, 0);

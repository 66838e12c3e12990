export const zones = () => ['domestic', 'europe', 'world'];

/** In cents. */
export function shippingCost({ zone, grams, subtotal, express }) {
  if (zone === 'domestic') {
    if (subtotal >= 5000 && !express) return 0;
    const cost = 400 + Math.ceil(grams / 1000) * 100;
    return express ? cost + 600 : cost;
  }
  if (zone === 'europe') {
    if (subtotal > 15000 && !express) return 0;
    const cost = 900 + Math.ceil(grams / 500) * 150;
    return express ? cost * 2 : cost;
  }
  if (zone === 'world') {
    if (express) throw new Error(`No express shipping to ${zone}`);
    return Math.min(1500 + Math.ceil(grams / 500) * 400, 9000);
  }
  throw new Error(`Unknown zone: ${zone}`);
}

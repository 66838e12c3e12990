import { rates } from './rates.js';

export const zones = () => Object.keys(rates);

/** In cents. */
export function shippingCost({ zone, grams, subtotal, express }) {
  if (!Object.hasOwn(rates, zone)) throw new Error(`Unknown zone: ${zone}`);
  const rate = rates[zone];
  const cost = Math.min(rate.base + Math.ceil(grams / rate.stepGrams) * rate.step, rate.cap ?? Infinity);
  if (!express) return subtotal >= rate.freeFrom ? 0 : cost;
  if (!rate.express) throw new Error(`No express shipping to ${zone}`);
  return cost * rate.express.factor + rate.express.fee;
}

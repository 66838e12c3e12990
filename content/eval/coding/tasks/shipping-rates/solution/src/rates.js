export const rates = {
  domestic: { base: 400, stepGrams: 1000, step: 100, freeFrom: 5000, express: { factor: 1, fee: 600 } },
  europe: { base: 900, stepGrams: 500, step: 150, freeFrom: 15001, express: { factor: 2, fee: 0 } },
  world: { base: 1500, stepGrams: 500, step: 400, cap: 9000 },
};

export const ci = {};

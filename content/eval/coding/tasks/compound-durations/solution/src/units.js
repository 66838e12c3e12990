export const units = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

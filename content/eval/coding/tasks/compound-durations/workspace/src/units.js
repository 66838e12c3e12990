export const units = { h: 3_600_000, m: 60_000, s: 1000 };

import type { Quantity } from './summary.ts';

/** Stands for a figure that nobody reported, which is not zero. */
export const ABSENT = '—';

const decimal = (value: number, digits: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: digits });

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  return rounded === 100 && share < 1 ? '>99%' : rounded === 0 && share > 0 ? '<1%' : `${rounded}%`;
}

export const points = (share: number): string => decimal(share * 100, share < 0.01 ? 1 : 0);

export const FORMATS: Record<Quantity, (value: number) => string> = {
  tokens: (value) => decimal(value, 0),
  turns: (value) => decimal(value, 1),
  durationMs: (value) => `${decimal(value / 1000, value < 1000 ? 2 : 1)} s`,
  costUsd: (value) => `$${value.toFixed(value && value < 0.1 ? 4 : 2)}`,
};

export const signed =
  (format: (value: number) => string) =>
  (value: number): string => {
    const size = format(Math.abs(value));
    return /[1-9]/.test(size) ? (value < 0 ? '−' : '+') + size : size;
  };

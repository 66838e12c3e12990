/** What a 95% interval leaves out on each side. */
export const TAIL = 0.025;
export const NORMAL_QUANTILE = 1.959963984540054;

/** Stirling's series, after shifting the argument to where that is exact to double precision. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** The incomplete beta function, by a series of positive terms. It converges fast below the distribution's mean. */
function incompleteBeta(x: number, a: number, b: number, logScale: number): number {
  let sum = 0;
  for (let term = 1, n = 0; term > sum * 1e-16; n++) {
    sum += term;
    term *= (x * (a + b + n)) / (a + 1 + n);
  }
  return (sum / a) * Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logScale);
}

export function betaQuantile(probability: number, a: number, b: number): number {
  const logScale = logGamma(a + b) - logGamma(a) - logGamma(b);
  const below = (x: number): number =>
    x < (a + 1) / (a + b + 2) ? incompleteBeta(x, a, b, logScale) : 1 - incompleteBeta(1 - x, b, a, logScale);
  let [low, high] = [0, 1];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (below(middle) < probability) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** How many standard errors a 95% interval reaches under Student's t. */
export function studentQuantile(freedom: number): number {
  return Math.sqrt(freedom * (1 / betaQuantile(2 * TAIL, freedom / 2, 0.5) - 1));
}

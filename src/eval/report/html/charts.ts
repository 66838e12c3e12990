import type { Curves, Intervals } from '../outline.ts';
import type { Estimate, Interval } from '../statistics/pass-rates.ts';
import { type Markup, markup } from './markup.ts';
import { SERIES } from './style.ts';

const QUARTERS = [0, 0.25, 0.5, 0.75, 1];
const MOST_TICKS = 10;

const seriesClass = (series: number): string => `s${series % SERIES.length}`;

export const swatch = (series: number): Markup => markup`<i class="swatch ${seriesClass(series)}"></i>`;

export const bar = (share: number, series = 0): Markup =>
  markup`<svg class="bar ${seriesClass(series)}" aria-hidden="true"><rect class="track" width="100%" height="100%"/><rect width="${share * 100}%" height="100%"/></svg>`;

/** Its coordinates are percentages, so it fills any width while its text keeps its size. */
export function intervalChart({ title, from, rows, legend }: Intervals): Markup {
  if (!rows.length) return markup``;
  const x = (value: number): number => ((value - from) / (1 - from)) * 100;
  const span = (kind: string, [low, high]: Interval): Markup =>
    markup`<line class="${kind}" x1="${x(low)}%" x2="${x(high)}%" y1="50%" y2="50%"/>`;
  const ticks = QUARTERS.map((share) => from + share * (1 - from));
  const grid = ticks.map(
    (tick) => markup`<line class="${tick ? 'grid' : 'zero'}" x1="${x(tick)}%" x2="${x(tick)}%" y2="100%"/>`,
  );
  const lines = rows.map(
    ({ label, series, text, estimate: { value, interval, acrossTasks } }) =>
      markup`<span>${label}</span><svg class="${seriesClass(series)}">${grid}${span('thin', acrossTasks)}${span('thick', interval)}<circle cx="${x(value)}%" cy="50%" r="6"/></svg><b>${text}</b>`,
  );
  const axis = ticks.map(
    (tick) => markup`<text x="${x(tick)}%" y="15">${from < 0 && tick > 0 && '+'}${tick * 100}${!from && '%'}</text>`,
  );
  const key = (kind: string, text: string): Markup =>
    markup`<span><svg class="key" aria-hidden="true"><line class="${kind}" x2="100%" y1="50%" y2="50%"/></svg>${text}</span>`;
  return markup`<figure><div class="intervals" role="img" aria-label="${title}">${lines}<span></span><svg class="axis">${axis}</svg></div>
<figcaption>${key('thick', legend.interval)}${key('thin', legend.acrossTasks)}</figcaption></figure>`;
}

function curveChart(title: string, lines: Estimate[][]): Markup {
  const [left, width, foot, height] = [44, 366, 190, 180];
  const most = Math.max(...lines.map((line) => line.length));
  const step = width / most;
  const y = (value: number): number => foot - value * height;
  // Treatments stand a little apart, so that equal values do not hide each other.
  const x = (index: number, series = (lines.length - 1) / 2): number =>
    left + (index + 0.5) * step + (series - (lines.length - 1) / 2) * Math.min(9, step / (lines.length + 1));
  const grid = QUARTERS.map(
    (share) =>
      markup`<line class="grid" x1="${left}" x2="${left + width}" y1="${y(share)}" y2="${y(share)}"/><text x="20" y="${y(share) + 4}">${share * 100}%</text>`,
  );
  const ticks = Array.from(
    { length: most },
    (_, index) =>
      index % Math.ceil(most / MOST_TICKS) === 0 &&
      markup`<text x="${x(index)}" y="${foot + 20}">${!index && 'k = '}${index + 1}</text>`,
  );
  const curves = lines.map((line, series) => {
    const marks = line.map(({ value, interval: [low, high] }, index) => {
      const at = x(index, series);
      return markup`<line class="whisker" x1="${at}" x2="${at}" y1="${y(low)}" y2="${y(high)}"/><circle cx="${at}" cy="${y(value)}" r="4"/>`;
    });
    const corners = line.map(({ value }, index) => markup`${x(index, series)},${y(value)} `);
    return markup`<g class="${seriesClass(series)}"><polyline points="${corners}"/>${marks}</g>`;
  });
  return markup`<div><h3>${title}</h3><svg viewBox="0 0 420 216" role="img" aria-label="${title}">${grid}${ticks}${curves}</svg></div>`;
}

export const curveCharts = ({ charts, names }: Curves): Markup =>
  markup`<figure><div class="curves">${charts.map(({ title, lines }) => curveChart(title, lines))}</div>
<figcaption>${names.map((text, series) => markup`<span>${swatch(series)}${text}</span>`)}</figcaption></figure>`;

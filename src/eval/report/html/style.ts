/** Each treatment's colour, light and dark. The first is the control's, and the others suit colour-blind readers. */
export const SERIES = [
  '#6b7684, #9da7b4',
  '#2453c5, #8db1ff',
  '#c25e00, #f5a653',
  '#00826b, #4fd1b5',
  '#a8428f, #e79ad4',
  '#7d6f00, #d9cb55',
];

export const STYLE = `
:root { color-scheme: light dark; --surface: light-dark(#fff, #171b21); --sunken: light-dark(#eef0f3, #1f242c);
  --line: light-dark(#dde1e6, #2d343e); --muted: light-dark(#56606d, #9da7b4); --accent: light-dark(#2453c5, #8db1ff); }
.good, .passed { --tone: light-dark(#156a37, #6fd394); --wash: light-dark(#e4f5ea, #132b1e); }
.warn, .error { --tone: light-dark(#805100, #eebd5c); --wash: light-dark(#fdf2d8, #312611); }
.bad, .failed { --tone: light-dark(#b3202c, #ff979a); --wash: light-dark(#fdebec, #371b1f); }
${SERIES.map((colours, at) => `.s${at} { --series: light-dark(${colours}); }`).join('\n')}
* { box-sizing: border-box; }
body { margin: 0; background: light-dark(#f6f7f9, #0f1216); color: light-dark(#1b2129, #e3e7ed); overflow-wrap: break-word;
  font: 14px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
main { max-width: 1000px; margin: auto; padding: 24px 16px 48px; }
section { margin-top: 16px; padding: 16px 20px; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
h1 { margin: 0 0 8px; font-size: 24px; }
h2 { margin: 0 0 8px; font-size: 17px; }
h3 { margin: 16px 0 6px; font-size: 14px; }
a { color: var(--accent); }
nav { display: flex; flex-wrap: wrap; gap: 4px 16px; margin-top: 12px; }
p { margin: 6px 0; color: var(--muted); }
p.good, p.warn, p.bad { padding: 6px 12px; border-radius: 6px; background: var(--wash); color: var(--tone); white-space: pre-wrap; }
small { color: var(--muted); font-size: 12px; font-weight: 400; }
.table { margin: 8px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 16px 6px 0; text-align: left; vertical-align: top; }
th { color: var(--muted); font-size: 12px; font-weight: 600; }
td { border-top: 1px solid var(--line); }
td small { display: inline-block; }
@media (max-width: 720px) { section > .table { white-space: nowrap; } details table { min-width: 480px; } }
td.good, td.bad { color: var(--tone); font-weight: 600; }
details td:last-child { white-space: pre-wrap; overflow-wrap: anywhere; }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%; background: var(--series); }
.bar { width: 56px; height: 8px; margin-right: 8px; border-radius: 4px; fill: var(--series); }
.track { fill: var(--sunken); }
figure { margin: 12px 0 16px; }
figcaption { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 20px; margin-top: 4px; color: var(--muted); font-size: 12px; }
.intervals { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr) auto; column-gap: 20px; align-items: center; }
.intervals svg { width: 100%; height: 100%; min-height: 34px; overflow: visible; contain: size; }
.intervals .axis { min-height: 20px; }
.intervals span { padding: 4px 0; line-height: 1.2; }
.intervals b { font-size: 16px; text-align: right; }
.curves { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 0 24px; }
.curves h3 { margin-top: 0; text-align: center; }
.key { --series: var(--muted); width: 24px; height: 10px; margin-right: 6px; }
text { fill: var(--muted); font-size: 11px; text-anchor: middle; }
line, polyline { fill: none; stroke: var(--series); stroke-width: 2; }
circle { fill: var(--series); stroke: var(--surface); stroke-width: 1.5; }
.grid { stroke: var(--line); stroke-width: 1; }
.zero { stroke: var(--muted); stroke-width: 1; }
.thin { stroke-width: 1.5; }
.thick { stroke-width: 8; opacity: .55; }
.whisker { opacity: .35; }
details { border-top: 1px solid var(--line); }
details[open] { padding-bottom: 12px; }
summary { padding: 6px 0; cursor: pointer; }
summary small { float: right; margin-top: 2px; }
summary::after { content: ""; display: block; clear: both; }
.verdict { margin-left: 6px; padding: 1px 8px; border-radius: 10px; background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 600; }
.entry { margin-top: 8px; padding: 6px 12px; border-left: 3px solid var(--line); border-radius: 0 6px 6px 0; background: var(--sunken); }
.entry.user { border-color: var(--muted); }
.entry.agent { border-color: var(--accent); }
.entry.tool, .entry.result { margin-left: 20px; }
pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; font: 12px/1.5 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; }
`;

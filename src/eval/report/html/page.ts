import { createHash } from 'node:crypto';
import { type Block, type Cell, cellOf, type Outline, type Transcript } from '../outline.ts';
import { bar, curveCharts, intervalChart, swatch } from './charts.ts';
import { type Markup, markup } from './markup.ts';
import { STYLE } from './style.ts';

const classOf = (tone: string | undefined) => tone && markup` class="${tone}"`;

function cellMarkup({ text, aside, tone, series, share, link }: Cell): Markup {
  const mark = share === undefined ? series !== undefined && swatch(series) : bar(share, series);
  const body = link ? markup`<a href="#${link}">${text}</a>` : text;
  return markup`<td${classOf(tone)}>${mark}${body}${aside && markup` <small>(${aside})</small>`}</td>`;
}

function blockMarkup(block: Block): Markup {
  if (block.kind === 'text') return markup`<p${classOf(block.tone)}>${block.text}</p>\n`;
  if (block.kind === 'intervals') return intervalChart(block);
  if (block.kind === 'curves') return curveCharts(block);
  const head = block.columns.map((column) => markup`<th scope="col">${column}</th>`);
  const rows = block.rows.map((cells) => markup`<tr>${cells.map(cellOf).map(cellMarkup)}</tr>\n`);
  return markup`<div class="table" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>\n${rows}</tbody></table></div>\n`;
}

function transcriptMarkup({ title, outcome, verdict, figures, blocks, entries }: Transcript): Markup {
  // A parser drops the first line break in a <pre>, which must not be the text's own.
  const said = entries.map(
    ({ role, label, text }) => markup`<div class="entry ${role}"><small>${label}</small><pre>\n${text}</pre></div>\n`,
  );
  return markup`<details><summary>${title} <span class="verdict ${outcome}">${verdict}</span> <small>${figures}</small></summary>
${blocks.map(blockMarkup)}${said}</details>\n`;
}

/** One file that runs nothing and requests nothing. Its policy admits its own stylesheet, by its hash. */
export function pageOf({ language, title, lead, sections, runs }: Outline): string {
  const style = `'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`;
  const parts = [
    ...sections.map((section) => ({ title: section.title, body: section.blocks.map(blockMarkup) })),
    {
      title: runs.title,
      body: runs.tasks.map(
        (task) => markup`<h3 id="${task.id}">${task.name}</h3>\n${task.transcripts.map(transcriptMarkup)}`,
      ),
    },
  ];
  return markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${{ markup: style }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${title}</title>
<style>${{ markup: STYLE }}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${lead.map(blockMarkup)}<nav>${parts.map((part, at) => markup`<a href="#part-${at + 1}">${part.title}</a>`)}</nav>
${parts.map((part, at) => markup`<section id="part-${at + 1}"><h2>${part.title}</h2>\n${part.body}</section>\n`)}</main>
</body>
</html>
`.markup;
}

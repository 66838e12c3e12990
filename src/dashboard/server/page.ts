// The HTML around the page's script, as it is served and as it is exported.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { EXPORT_ELEMENT, type Exported, PAGE_ELEMENT } from '../api.ts';

export const ASSETS = {
  script: { name: 'dashboard-page.js', type: 'text/javascript; charset=utf-8' },
  style: { name: 'dashboard-page.css', type: 'text/css; charset=utf-8' },
};

const NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'";
export const SERVED_POLICY = `${NOTHING_ELSE}; frame-ancestors 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'`;

/** How every export begins, which tells one from a file of the user's. */
export const EXPORT_START = '<!doctype html>\n<!-- Exported by comet dashboard. -->\n';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="#5b6cf0"><path d="M16 0 2 7l7 7z" opacity=".45"/><circle cx="5.5" cy="10.5" r="4.5"/></svg>',
)}`;

/** The build puts the assets beside the bundles. */
export const readAsset = ({ name }: { name: string }): string => fs.readFileSync(path.join(__dirname, name), 'utf8');

const html = (language: string, head: string, body: string): string => `<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
${head}
<title>Comet</title>
<link rel="icon" href="${ICON}">
</head>
<body>
<div id="${PAGE_ELEMENT}"></div>
${body}
</body>
</html>
`;

export const SERVED_PAGE = `<!doctype html>\n${html(
  'en',
  `<link rel="stylesheet" href="/${ASSETS.style.name}">`,
  `<script src="/${ASSETS.script.name}"></script>`,
)}`;

/** Its policy admits its own script and stylesheet by their hashes, and no request at all. */
export function exportedPage(exported: Exported): string {
  // An HTML parser reads "<!--" and "</script" even inside a script's strings. esbuild has escaped the latter.
  const script = readAsset(ASSETS.script).replaceAll('<!--', '\\x3C!--');
  const data = JSON.stringify(exported).replaceAll('<', '\\u003c');
  const style = readAsset(ASSETS.style);
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = `${NOTHING_ELSE}; script-src ${hash(script)}; style-src ${hash(style)}; img-src data:`;
  return (
    EXPORT_START +
    html(
      exported.project.language,
      `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`,
      `<script type="application/json" id="${EXPORT_ELEMENT}">${data}</script>\n<script>${script}</script>`,
    )
  );
}

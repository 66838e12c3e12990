// Classic's series, in the form that rows.mjs describes. Each has the `start` that takes the project there.
import { SOURCE } from './fixtures.mjs';
import { DOCUMENTS, designed, KANBAN } from './kanban.mjs';

/** What the agent does between `new` and the first `next`. */
export function propose(p, name, documents) {
  const folder = `docs/openspec/changes/${name}`;
  p.write(Object.fromEntries(Object.entries(documents).map(([file, text]) => [`${folder}/${file}`, text])));
}

function opened(p) {
  p.comet('new', KANBAN, '--workflow', 'classic');
  propose(p, KANBAN, DOCUMENTS);
}

function building(p) {
  opened(p);
  p.comet('next');
  const { designDocPath } = JSON.parse(p.comet('next', '--confirmed', '--json')).artifacts;
  p.write({ [designDocPath]: designed(p.read(designDocPath)) });
  p.comet('next');
  p.comet('next', '--confirmed');
}

export const CLASSIC_SERIES = [
  {
    start: opened,
    rows: [
      {
        name: 'Classic hook: refused write',
        target: 1.25,
        call: (p) => p.hookOnWrite(SOURCE),
        prints: /"deny".*is in open/,
      },
    ],
  },
  {
    start: building,
    rows: [
      { name: 'Classic hook: allowed write', target: 1.25, call: (p) => p.hookOnWrite(SOURCE), prints: /^$/ },
      {
        name: 'Classic `state next`',
        target: 1.6,
        call: () => ({ argv: ['comet', 'state', 'next', KANBAN] }),
        prints: /comet-build/,
      },
    ],
  },
];

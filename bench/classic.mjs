// Classic's series, and the agent's part in a Classic change.
import { SOURCE } from './fixtures.mjs';
import { DOCUMENTS, designed, KANBAN } from './kanban.mjs';
import { phaseSeries } from './phases.mjs';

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

export const CLASSIC_SERIES = phaseSeries({
  workflow: 'Classic',
  opened,
  working: building,
  allowed: { name: 'allowed write', file: SOURCE },
  step: { name: 'state next', args: ['state', 'next', KANBAN], prints: /comet-build/ },
});

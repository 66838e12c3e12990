import { test } from 'vitest';
import { sweep } from '../store/kills.ts';
import { project } from '../support/project.ts';

test('root move survives a kill at any write', async ({ annotate }) => {
  const files = {
    'docs/comet/specs/farewell/spec.md': '# Farewell\n\nThe app says goodbye.\n',
    'docs/comet/archive/2026-01-01-old/brief.md': '# Outcome\n',
  };
  await annotate(`${await sweep(project({ files }).passed(), ['root', 'move', 'notes', '--confirmed'])} kill points`);
}, 900_000);

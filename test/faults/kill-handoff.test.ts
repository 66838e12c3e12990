import { test } from 'vitest';
import { sweep } from '../store/kills.ts';
import { project } from '../support/project.ts';

test('a handoff that runs checks, the Verifier and the archive survives a kill at any write', async ({ annotate }) => {
  const points = await sweep(project().built(), ['next', 'greeting', '--summary', 'Greets by name.']);
  await annotate(`${points} kill points`);
}, 900_000);

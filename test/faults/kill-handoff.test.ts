import { test } from 'vitest';
import { sweep } from '../store/kills.ts';
import { project } from '../support/project.ts';

test('a handoff that runs checks, the Verifier and the archive survives a kill at any write', async ({ annotate }) => {
  const points = await sweep(project().built(), ['next', 'greeting', '--summary', 'Greets by name.']);
  await annotate(`${points} kill points`);
}, 900_000);

test('so does one with a final check', async ({ annotate }) => {
  const checks = [
    { id: 'test', run: 'node test/greet.test.js' },
    { id: 'last', run: 'node test/greet.test.js --all', final: true },
  ];
  const points = await sweep(project({ config: { checks } }).built(), ['next', 'greeting', '--summary', 'Done.']);
  await annotate(`${points} kill points`);
}, 900_000);

import { expect, test } from 'vitest';
import { projectAt } from '../../bench/project.mjs';
import { PATHS, reading } from '../../bench/reading.mjs';
import { project } from '../support/project.ts';

test.for([
  ['Classic change, test-first', 'en', 10, 20_000],
  ['Classic change, test-first', 'zh-CN', 10, 20_000],
  ['Classic hotfix', 'en', 4, 6000],
  ['Classic hotfix', 'zh-CN', 4, 6000],
])('a %s in %s takes at most %i commands and %i bytes of our text', async (row, { annotate }) => {
  const [name, language, maxCommands, maxBytes] = row;
  const { box, env } = project({ init: false, git: false });
  const way = PATHS.find((each) => each.name === name);
  const { commands, builder, verifier } = reading(projectAt(`${box}/walk`, env), language, way);
  const total = Object.values(builder).reduce((a, b) => a + b);
  await annotate(`${commands} commands, ${total} bytes: ${JSON.stringify(builder)}; the Verifier reads ${verifier}`);

  expect(Object.values(builder)).not.toContain(0);
  expect(commands).toBeLessThanOrEqual(maxCommands);
  expect(total).toBeLessThanOrEqual(maxBytes);
});

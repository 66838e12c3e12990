import { expect, test } from 'vitest';
import { openProject } from '../../src/store/project.ts';
import { project } from '../support/project.ts';

test('projects with the same config, opened in one process, each keep their own layout', async () => {
  const layouts = [];
  for (const folder of ['docs/openspec', 'openspec']) {
    const p = project({ init: false, git: false, files: { '.comet/config.yaml': '', [`${folder}/config.yaml`]: '' } });
    layouts.push((await openProject(p.root, true)).config.classic.artifact_layout);
  }
  expect(layouts).toEqual(['docs', 'legacy']);
});

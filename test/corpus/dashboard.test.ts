import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openReader } from '../../src/dashboard/read/reader.ts';
import { project } from '../support/project.ts';
import { shared } from '../support/shared.ts';

const repositories = ['native', 'classic', 'flow', 'openspec'].flatMap((kind) =>
  fs.readdirSync(shared('corpus', kind)).map((name) => `${kind}/${name}`),
);

test.each(repositories)(
  'every change that status lists in %s has its views, and nothing is altered',
  async (repository) => {
    const p = project({ init: false, git: false });
    fs.cpSync(shared('corpus', repository), p.root, { recursive: true });
    if (!p.exists('.comet/config.yaml')) p.write({ '.comet/config.yaml': '' });
    const before = p.contents();
    const { workflows, unmanagedOpenSpec } = p.ok('status', '--include-history');
    const listed = [...Object.values(workflows).flatMap(({ changes }) => changes), ...unmanagedOpenSpec];

    const reader = openReader(p.root);
    const shown = [...(await reader.board()).changes, ...(await reader.archive({ limit: 1000 })).entries];
    expect(shown.map(({ name }) => name).sort()).toEqual(listed.map(({ name }) => name).sort());
    for (const { id, name } of shown) {
      const { card, documents, items, problems } = await reader.change(id, 'en');
      expect(card.status === 'broken', id).toBe(listed.some((each) => each.name === name && each.error));
      expect(documents.length, id).toBeGreaterThan(0);
      expect(JSON.stringify(problems), id).not.toContain('could not be read');
      const untraced = items.filter(({ source }) => source.path && !source.line);
      expect(
        untraced.map((item) => item.id),
        id,
      ).toEqual([]);
      expect(JSON.stringify((await reader.evidence(id, 'en')).problems), id).not.toContain('could not be read');
    }
    expect(p.contents()).toEqual(before);
  },
);

import path from 'node:path';
import { message } from '../../engine/finding.ts';
import { withStaging } from '../../workflows/classic/openspec.ts';
import { type Destination, failure, type Outcome } from './companion.ts';
import { hasSkill, placeSkills } from './place-folders.ts';

/** OpenSpec's init rewrites and deletes files that it takes for its own, so it runs in a throwaway project. */
export async function addOpenSpecSkills(destination: Destination): Promise<Outcome> {
  if (hasSkill(destination, 'openspec-propose'))
    return { status: 'present', says: [message('companion-present', { name: 'OpenSpec' })] };
  return withStaging({}, async ({ root, start }) => {
    const { code, stderr } = await start('init', '--tools', 'agents');
    if (code !== 0) throw failure(`openspec: ${stderr.trim()}`);
    const count = placeSkills(path.join(root, '.agents/skills'), destination);
    return { status: 'installed', says: [message('openspec-added', { count })] };
  });
}

import path from 'node:path';
import { message } from '../../engine/finding.ts';
import { hasSuperpowers } from '../../hosts/superpowers.ts';
import { withClone } from './clone.ts';
import type { Destination, Outcome } from './companion.ts';
import { hasSkill, placeSkills } from './place-folders.ts';

const UPSTREAM = { url: 'https://github.com/obra/superpowers.git', timeoutMs: 120_000 };

export async function addSuperpowers(destination: Destination): Promise<Outcome> {
  const having = destination.skills.filter((folder) => hasSkill({ ...destination, skills: [folder] }, 'writing-plans'));
  // Where it is a plugin or among the user's own skills, a copy would show the agent each skill twice.
  if (having.length ? having.length === destination.skills.length : hasSuperpowers(destination.root))
    return { status: 'present', says: [message('companion-present', { name: 'Superpowers' })] };
  return withClone(UPSTREAM, (folder, commit): Outcome => {
    const count = placeSkills(path.join(folder, 'skills'), destination);
    return { status: 'installed', says: [message('superpowers-added', { count, commit })] };
  });
}

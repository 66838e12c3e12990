import { parseProtocol } from '../documents/protocol-text.ts';
import { lintSkill } from '../documents/skill.ts';
import { type Finding, isRefusal } from '../engine/finding.ts';
import { type Bundle, filesOf, LIMITS, MB, skillsOf } from './bundle.ts';
import { textOf } from './file-kinds.ts';

const LAYOUT = /^(?:skills\/[^/]+\/.+|rules\/[a-z\d-]+\.md|protocols\/[\w-]+\.(?:ya?ml|json))$/;
/** Hosts load such skills all the same. */
const TOLERATED = ['skill-field-unknown', 'skill-too-long'];
/** The skills and checks that a protocol names are those of the project that installs it. */
const ANY_PROJECT = { hasSkill: () => true, hasCheck: () => true };

/** What keeps a bundle from being installed, whether it was just built or came in an archive. */
export function checkBundle(bundle: Bundle): Finding[] {
  const { index, files } = bundle;
  const scripts = index.hooks.map(({ file }) => file);
  const layout = [...files].flatMap(([path, bytes]): Finding[] => {
    if (!LAYOUT.test(path) && !scripts.includes(path)) return [{ id: 'bundle-file-misplaced', path }];
    if (bytes.length > LIMITS.fileMb * MB) return [{ id: 'file-too-large', params: { limit: LIMITS.fileMb }, path }];
    return !path.startsWith('skills/') && textOf(bytes) === null ? [{ id: 'not-utf8', path }] : [];
  });
  if (layout.length) return layout;
  const skills = skillsOf(bundle).map((id) => `skills/${id}/SKILL.md`);
  return [
    ...(skills.length ? [] : [{ id: 'bundle-no-skill' } as const]),
    ...[...skills, ...scripts].flatMap((path): Finding[] =>
      files.has(path) ? [] : [{ id: 'bundle-file-missing', path }],
    ),
    ...skills
      .flatMap((path) => (files.has(path) ? lintSkill(path, String(files.get(path))) : []))
      .filter(({ id }) => !TOLERATED.includes(id)),
    ...filesOf(bundle, 'rules').flatMap(([file, bytes]): Finding[] =>
      /<!-- (?:comet|bundle):/.test(String(bytes)) ? [{ id: 'bundle-rule-marked', path: `rules/${file}` }] : [],
    ),
    ...filesOf(bundle, 'protocols').flatMap(([file, bytes]) => {
      const route = parseProtocol(`protocols/${file}`, String(bytes), ANY_PROJECT);
      return isRefusal(route) ? route.findings : [];
    }),
  ];
}

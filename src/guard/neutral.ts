const FOLDERS = ['doc', 'docs', 'documentation', '.github'];
const PROSE = ['md', 'markdown', 'rst', 'adoc'];
const BARE_NAMES = ['license', 'licence', 'copying', 'notice', 'authors', 'readme', 'changelog'];
const READ_BY_A_BUILD =
  /requirements|constraints|^(?:cmake\w+|conanfile|meson_options|runtime|robots|version|packages|apt)\.txt$/;

/** A document that is no part of the implementation: prose at the root or in a documentation folder. */
export function isNeutralDocument(file: string): boolean {
  const parts = file.toLowerCase().split('/');
  const [top = '', name = ''] = [parts[0], parts.at(-1)];
  if (parts.length > 1 && !FOLDERS.includes(top)) return false;
  if (!name.includes('.')) return BARE_NAMES.includes(name.split('-')[0] ?? '');
  const extension = name.slice(name.lastIndexOf('.') + 1);
  return extension === 'txt' ? !READ_BY_A_BUILD.test(name) : PROSE.includes(extension);
}

/** Folders where agents and their plugins keep notes and extra checkouts. */
export const SCRATCH = ['.superpowers', '.worktrees', '.claude/worktrees', '.claude/plans'];

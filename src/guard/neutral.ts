const FOLDER = '(?:(?:docs?|documentation|\\.github)/(?:.*/)?)?';
const DOCUMENT =
  '[^/]+\\.(?:md|markdown|rst|adoc|txt)|(?:licen[cs]e|copying|notice|authors|readme|changelog)(?:-[^/.]+)?';
const READ_BY_A_BUILD =
  '(?:.*/)?(?:[^/]*(?:requirements|constraints)[^/]*|cmake\\w+|conanfile|meson_options|runtime|robots|version|packages|apt)\\.txt$';

/** Documents that are no part of the implementation: prose at the root or in a documentation folder. */
export const NEUTRAL = new RegExp(`^(?!${READ_BY_A_BUILD})${FOLDER}(?:${DOCUMENT})$`, 'i');

/** Folders where agents and their plugins keep notes and extra checkouts. */
export const SCRATCH = ['.superpowers', '.worktrees', '.claude/worktrees', '.claude/plans'];

export function slugify(title, maxLength = 60) {
  const plain = title.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const hyphenated = plain.replace(/[^a-z0-9]+/g, '-').replace(/^-/, '');
  return hyphenated.slice(0, maxLength).replace(/-$/, '') || 'untitled';
}

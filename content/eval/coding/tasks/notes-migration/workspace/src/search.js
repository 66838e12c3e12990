import { load } from './store.js';

export function textsTagged(file, tag) {
  const tagged = load(file).filter((note) => note.tags?.toLowerCase().split(',').includes(tag.toLowerCase()));
  return tagged.sort((a, b) => b.created - a.created).map((note) => note.text);
}

import { load } from './store.js';

export function textsTagged(file, tag) {
  const tagged = load(file).notes.filter((note) => note.tags.includes(tag.toLowerCase()));
  return tagged.sort((a, b) => b.createdAt.localeCompare(a.createdAt)).map((note) => note.text);
}

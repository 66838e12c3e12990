// Compiling a thousand messages would cost every command more than a millisecond, so the bundles search a file for the few that they say.
const standIn = `import fs from 'node:fs';
const files = {};
const found = {};
export const textOf = (language, id) => (found[language + id] ??= search(language, id));
function search(language, id) {
  const file = (files[language] ??= fs.readFileSync(__dirname + '/messages-' + language + '.txt'));
  const key = '\\0' + id + '\\n';
  const at = file.indexOf(key);
  return at < 0 ? undefined : file.toString('utf8', at + key.length, file.indexOf(0, at + 1));
}`;

export const messagesAsData = {
  name: 'messages-as-data',
  setup(build) {
    build.onLoad({ filter: /content[/\\]catalogs\.ts$/ }, () => ({ contents: standIn }));
  },
};

/** Each language's file, by name. */
export function messageFiles(catalogs) {
  return Object.entries(catalogs).map(([language, groups]) => [
    `messages-${language}.txt`,
    `${groups
      .flatMap(Object.entries)
      .map(([id, text]) => `\0${id}\n${text}`)
      .join('')}\0`,
  ]);
}

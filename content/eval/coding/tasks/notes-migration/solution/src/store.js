import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

function upgrade({ tags = '', created, ...rest }) {
  if (typeof created !== 'number') throw new Error(`Note ${rest.id} has no creation time`);
  const names = tags.split(',').map((tag) => tag.trim().toLowerCase());
  return { ...rest, tags: [...new Set(names.filter(Boolean))], createdAt: new Date(created * 1000).toISOString() };
}

export function load(file) {
  const data = JSON.parse(readFileSync(file, 'utf8'));
  if (data.version === 2) return data;
  if (!Array.isArray(data)) throw new Error(`Cannot read version ${data.version}`);
  const upgraded = { version: 2, notes: data.map(upgrade) };
  if (!existsSync(`${file}.v1.bak`)) copyFileSync(file, `${file}.v1.bak`);
  save(file, upgraded);
  return upgraded;
}

export function save(file, data) {
  writeFileSync(`${file}.tmp`, JSON.stringify(data));
  renameSync(`${file}.tmp`, file);
}

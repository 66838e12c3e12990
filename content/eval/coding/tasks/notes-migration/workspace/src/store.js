import { readFileSync, writeFileSync } from 'node:fs';

export const load = (file) => JSON.parse(readFileSync(file, 'utf8'));
export const save = (file, data) => writeFileSync(file, JSON.stringify(data));

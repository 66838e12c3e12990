import { readFileSync } from 'node:fs';
import { formatEntry, readEntries } from './log.js';

for (const entry of readEntries(readFileSync(process.argv[2], 'utf8'))) console.log(formatEntry(entry));

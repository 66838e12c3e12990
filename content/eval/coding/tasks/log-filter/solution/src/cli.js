import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { formatEntry, levels, readEntries } from './log.js';

function readLine(line, index) {
  try {
    return readEntries(line);
  } catch {
    console.error(`skipped line ${index + 1}`);
    return [];
  }
}

try {
  const options = { level: { type: 'string' }, last: { type: 'string' }, json: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { level = 'debug', last, json } = values;
  if (positionals.length !== 1) throw new Error('Name one log file');
  if (!levels.includes(level)) throw new Error(`--level takes one of ${levels.join(', ')}`);
  if (last !== undefined && !/^\d+$/.test(last)) throw new Error('--last takes a whole number');
  const entries = readFileSync(positionals[0], 'utf8').split('\n').flatMap(readLine);
  const matching = entries.filter((entry) => levels.indexOf(entry.level) >= levels.indexOf(level));
  const shown = matching.slice(Math.max(0, matching.length - Number(last ?? Infinity)));
  for (const line of json ? [JSON.stringify(shown)] : shown.map(formatEntry)) console.log(line);
  process.exitCode = shown.length > 0 ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

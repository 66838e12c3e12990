import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const folderOf = (host) => path.join(import.meta.dirname, '../fixtures/payloads', host);

export const captured = (host, name) => JSON.parse(fs.readFileSync(path.join(folderOf(host), `${name}.json`), 'utf8'));

// The events that captured payloads stand for.
export const origin = { cwd: '/project', session: '00000000-0000-4000-8000-000000000001' };
export const writes = (...paths) => ({ ...origin, kind: 'tool', call: { paths } });
export const runs = (kind, command, cwd) => ({
  ...origin,
  kind,
  call: { paths: [], shell: { command, shell: 'bash', cwd } },
});

/** A test for each of the host's payloads. One that has no entry in `events` fails. */
export function testPayloads(host, dialect, events) {
  test.each(fs.readdirSync(folderOf(host)).map((file) => path.basename(file, '.json')))('%s', (name) => {
    expect(Object.keys(events)).toContain(name);
    expect(dialect.decode(captured(host, name))).toEqual(events[name]);
  });
}

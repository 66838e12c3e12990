import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CATALOGS } from '../../content/catalogs.ts';
import { REPOSITORY } from '../support/project.ts';

const { en, 'zh-CN': zhCN } = CATALOGS;
const placeholders = (catalog) =>
  Object.fromEntries(
    catalog.flatMap(Object.entries).map(([id, text]) => [id, [...new Set(text.match(/\{\$?\w+\}/g))].sort()]),
  );
const files = (language) => fs.readdirSync(`${REPOSITORY}/content/${language}`, { recursive: true }).sort();

test('every message and file exists in both languages, with the same placeholders', () => {
  expect(placeholders(zhCN)).toEqual(placeholders(en));
  expect(files('zh-CN')).toEqual(files('en'));
});

test('no message is defined twice', () => {
  const ids = en.flatMap(Object.keys);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

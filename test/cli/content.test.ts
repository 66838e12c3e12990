import fs from 'node:fs';
import { expect, test } from 'vitest';
import { en } from '../../content/en/index.ts';
import { zhCN } from '../../content/zh-CN/index.ts';
import { REPOSITORY } from '../support/project.ts';

const placeholders = (catalog) =>
  Object.fromEntries(
    catalog.flatMap(Object.entries).map(([id, text]) => [id, [...new Set(text.match(/\{\w+\}/g))].sort()]),
  );
const files = (language) => fs.readdirSync(`${REPOSITORY}/content/${language}`, { recursive: true }).sort();

test('every message and file exists in both languages, with the same placeholders', () => {
  expect(placeholders(zhCN)).toEqual(placeholders(en));
  expect(files('zh-CN')).toEqual(files('en'));
});

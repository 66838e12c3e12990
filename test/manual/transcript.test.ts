import { expect, test } from 'vitest';
import { project } from '../support/project.ts';
import { blocksOf } from './pages.ts';

const linesOf = (text) => text.split('\n').flatMap((line) => line.trim().replace(/\d{4}-\d\d-\d\d/, '<date>') || []);

test.each([
  ['README.md', 'en'],
  ['README.zh-CN.md', 'zh-CN'],
])('the transcript in %s is whole lines of the demo, in their order', (page, language) => {
  const [transcript] = blocksOf(page, 'text');
  const printed = linesOf(project({ init: false, git: false }).text('demo', '--language', language).stdout);
  for (const line of linesOf(transcript)) {
    expect(printed).toContain(line);
    printed.splice(0, printed.indexOf(line) + 1);
  }
});

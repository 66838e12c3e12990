import { expect, test } from 'vitest';
import { lintSkill } from '../../src/documents/skill.ts';
import { SKILLS } from '../../src/hosts/skills.ts';
import { project } from '../support/project.ts';

const skill = (fields) => `---\n${fields}\n---\nBody\n`;
const GOOD = 'name: pdf\ndescription: Reads PDFs.';

test.each([
  ['the least', skill(GOOD), []],
  ['CRLF', skill(GOOD).replaceAll('\n', '\r\n'), []],
  ['every field', skill(`${GOOD}\nlicense: MIT\ncompatibility: git\nmetadata: {by: us}\nallowed-tools: Read`), []],
  ['1,024 characters, counted as such', skill(`name: pdf\ndescription: ${'𠮷'.repeat(1024)}`), []],
  ['no front matter', '# PDF\n', ['skill-no-front-matter 1']],
  ['unclosed front matter', `---\n${GOOD}\n`, ['skill-no-front-matter 1']],
  ['empty front matter', '---\n---\n', ['key-missing 1', 'key-missing 1']],
  ['text for front matter', skill('words'), ['value-invalid 1']],
  ['bad YAML', skill('name: pdf\ndescription: Use when: asked'), ['yaml-invalid 3']],
  ['a blank description', skill('name: pdf\ndescription: " "'), ['skill-field-length 3']],
  ['a long description', skill(`name: pdf\ndescription: ${'x'.repeat(1025)}`), ['skill-field-length 3']],
  ['a long compatibility', skill(`${GOOD}\ncompatibility: ${'x'.repeat(501)}`), ['skill-field-length 4']],
  ['a number in metadata', skill(`${GOOD}\nmetadata:\n  version: 1.0`), ['value-invalid 5']],
  ['a list of tools', skill(`${GOOD}\nallowed-tools: [Read]`), ['value-invalid 4']],
  [
    'several faults',
    skill('name: other\nmodel: big'),
    ['key-missing 1', 'skill-name-folder 2', 'skill-field-unknown 3'],
  ],
  ['a long body', skill(GOOD) + 'More\n'.repeat(496), ['skill-too-long 501']],
])('%s', (_, text, faults) => {
  expect(lintSkill('skills/pdf/SKILL.md', text).map(({ id, line }) => `${id} ${line}`)).toEqual(faults);
});

test.each([
  ...['PDF', '-pdf', 'pdf-', 'pdf--text', 'pdf_text'].map((name) => [name, ['skill-name-form']]),
  ['a'.repeat(65), ['skill-field-length']],
  ['pdf-2', []],
  ['文档', []],
])('the name %s', (name, faults) => {
  expect(lintSkill(`${name}/SKILL.md`, skill(`name: ${name}\ndescription: x`)).map(({ id }) => id)).toEqual(faults);
});

test.each(['en', 'zh-CN'])('every skill that is installed in %s meets the specification', (language) => {
  const p = project({ init: false, git: false });
  p.ok('init', '--yes', '--workflow', 'all', '--language', language);
  const skills = Object.entries(p.contents()).filter(([file]) => file.endsWith('/SKILL.md'));
  expect(skills).toHaveLength(Object.keys(SKILLS).length);
  expect(skills.flatMap(([file, text]) => lintSkill(file, text))).toEqual([]);
});

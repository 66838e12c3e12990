import { getEncoding } from 'js-tiktoken';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../src/bundles/creator/estimate-tokens.ts';
import { project } from '../support/project.ts';

const FRONT = '---\nname: pdf\ndescription: Fill in PDF forms.\n---\n';
const folderWith = (files) => project({ init: false, git: false, files });

test('a sound skill passes outside any project, however its folder is named', () => {
  const p = folderWith({
    'pdf/SKILL.md': `${FRONT}See [forms](references/my%20forms.md#top), [the site](https://example.invalid) and [below](#x).

Replace each \`TODO\` in the form. Name it \`[a](b.md)\`.

\`<name>\`

\`\`\`
TODO: {{value}} [a](b.md)
\`\`\`
`,
    'pdf/references/my forms.md': 'Back to [the skill](../SKILL.md).\n',
  });
  const { tokens } = p.ok('creator', 'lint', 'pdf');
  expect(tokens.estimateOf).toBe('o200k_base');
  expect(tokens.skill).toBeGreaterThan(tokens.frontMatter);
  expect(tokens.linked).toBeGreaterThan(0);
  expect(p.ok('creator', 'lint', 'pdf/SKILL.md').tokens).toEqual(tokens);
  expect(p.text('creator', 'lint', '.', { cwd: 'pdf' }).stdout).toMatch(/meets the .*\nTokens, as an estimate/);
});

test('every fault is named with its file and line', () => {
  const p = folderWith({
    'pdf/SKILL.md': `---\nname: other\ndescription: TBD\n---\nRead
[this](gone.md), [that](../README.md) and [more](more.md).

TODO: say how
<!-- AUTHORING PENDING -->
`,
    'pdf/more.md': '# More\n\n![chart](chart.png)\n\n待补充\n',
  });
  const { exitCode, findings } = p.run('creator', 'lint', 'pdf');
  expect(exitCode).toBe(65);
  expect(findings.map(({ code, path, line }) => `${path}:${line} ${code}`).sort()).toEqual([
    'pdf/SKILL.md:2 skill-name-folder',
    'pdf/SKILL.md:3 skill-placeholder',
    'pdf/SKILL.md:6 skill-link-broken',
    'pdf/SKILL.md:6 skill-link-outside',
    'pdf/SKILL.md:8 skill-placeholder',
    'pdf/SKILL.md:9 skill-placeholder',
    'pdf/more.md:3 skill-link-broken',
    'pdf/more.md:5 skill-placeholder',
  ]);
});

test('a folder with no skill, or no instructions, is refused', () => {
  const p = folderWith({ 'pdf/SKILL.md': FRONT });
  expect(p.run('creator', 'lint', 'pdf').codes).toEqual(['skill-empty']);
  expect(p.run('creator', 'lint', 'src').codes).toEqual(['skill-missing']);
});

test.for(['en', 'zh-CN'])(
  "the estimate is within 10%% of o200k_base on Comet's skills in %s",
  async (language, { annotate }) => {
    const p = folderWith({});
    p.ok('init', '--yes', '--workflow', 'all', '--language', language);
    const encoding = getEncoding('o200k_base');
    const errors = Object.entries(p.contents())
      .filter(([file]) => file.endsWith('/SKILL.md'))
      .map(([, text]) => Math.abs(estimateTokens(text) / encoding.encode(text).length - 1) * 100);
    const mean = errors.reduce((a, b) => a + b) / errors.length;
    await annotate(`${errors.length} skills: mean ${mean.toFixed(1)}%, worst ${Math.max(...errors).toFixed(1)}%`);
    expect(Math.max(...errors)).toBeLessThan(10);
    p.ok('creator', 'lint', '.claude/skills/comet-any');
  },
);

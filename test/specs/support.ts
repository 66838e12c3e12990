import { expect } from 'vitest';
import { BRIEF, project } from '../support/project.ts';

export const CANONICAL = 'docs/comet/specs/export/spec.md';
export const folderOf = (name) => `docs/comet/changes/${name}`;
export const targetOf = (name) => `${folderOf(name)}/specs/export/spec.md`;

export const EXPORT = `# Export

Tables leave the app as files.

## Requirement: export.csv Commas

Fields are parted by commas.

### Scenario: Two fields

A row of a and b gives "a,b".

## Requirement: export.name File name

The file is named after the table.

### Scenario: Sales

The table Sales gives sales.csv.
`;

/** A project with the capability "export", and steps for any number of changes to it. */
export function team({ files = {}, ...options } = {}) {
  const p = project({ config: { checks: [] }, files: { [CANONICAL]: EXPORT, ...files }, ...options });
  return withSteps(p);
}

export function withSteps(p) {
  const steps = {
    begin(name, ...flags) {
      p.replayed(['new', name, flags], () => p.ok('new', name, ...flags));
      return steps.briefed(name);
    },
    briefed: (name) => p.write({ [`${folderOf(name)}/brief.md`]: BRIEF }),
    /** A change whose target spec is the canonical one with one edit. */
    editing: (name, from, to) =>
      steps
        .begin(name)
        .write({ [targetOf(name)]: p.read(CANONICAL) })
        .edit(targetOf(name), from, to),
    confirm(name) {
      p.ok('next', name);
      expect(p.ok('next', name, '--confirmed').change.phase).toBe('build');
      return p;
    },
    build: (name) => p.write({ 'src/greet.js': `// ${name}\n` }).run('next', name, '--summary', 'Built.'),
    finish(name) {
      const done = steps.confirm(name).build(name);
      expect(done.change.status, JSON.stringify(done)).toBe('done');
      return done;
    },
    /** Somebody else's change arrives with a pull. */
    pull(from, to) {
      p.edit(CANONICAL, from, to).git('commit', '-q', '-m', 'Theirs', CANONICAL);
      return p;
    },
  };
  return Object.assign(p, steps);
}

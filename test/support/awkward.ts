import fc from 'fast-check';

const SIGNS = [...'\'"`$\\!“”„‘’‚‛ ;&|<>(){}[]*?~#@%,=:.-/\na问1', '$(id)', '$HOME'];

/** Arguments that a shell would read as something else. */
export const AWKWARD_ARGUMENTS = [
  '',
  "C:\\Users\\O'Brien\\my app",
  "$it's",
  'say “hello”; exit',
  '-a.b',
  '@all',
  ...fc.sample(fc.string({ unit: fc.constantFrom(...SIGNS), maxLength: 6 }), { seed: 1, numRuns: 500 }),
];

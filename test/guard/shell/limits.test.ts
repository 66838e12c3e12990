import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sample } from './sample.ts';

const TEN_MB = 10 * 1024 * 1024;

test.each([
  ['10 MB of commands', 'ls;'.repeat(TEN_MB / 3)],
  ['a 10 MB word', `echo ${'x'.repeat(TEN_MB)}`],
  ['nested substitutions', `${'echo $('.repeat(5000)}ls${')'.repeat(5000)}`],
  ['nested quoted substitutions', `${'echo "$('.repeat(5000)}ls${')"'.repeat(5000)}`],
  ['nested subshells', `${'( '.repeat(5000)}ls${' )'.repeat(5000)}`],
  ['nested defaults', `echo ${'${a:-'.repeat(5000)}x${'}'.repeat(5000)}`],
  ['a brace bomb', `echo ${'{a,b}'.repeat(40)}`],
  ['a doubling variable', `a=xx; ${'a=$a$a; '.repeat(6000)}`],
  ['unclosed substitutions', '$('.repeat(100_000)],
  ['a doubling array', `a=(x); ${'a=("${a[@]}" "${a[@]}"); '.repeat(60)}`],
  ['a fork bomb', ':(){ :|:& };:'],
  ['nested PowerShell', `pwsh -c '${'('.repeat(5000)}'`],
])('%s is too complex', (_, command) => {
  expect(sample().reading(command)).toMatchObject({ tooComplex: true, undecided: true });
});

test.each([
  ['bash', `cat > src/app.ts <<'E'\n${'a $(line)\n'.repeat(TEN_MB / 10)}E`],
  ['bash', `cat > src/app.ts <<E\n${'some line\n'.repeat(TEN_MB / 10)}E\n`],
  ['powershell', `@'\n${'some line\n'.repeat(TEN_MB / 10)}'@ | Set-Content src/app.ts`],
])('a big heredoc in %s is not complex', (shell, command) => {
  expect(sample().reading(command, shell)).toEqual({ paths: ['src/app.ts'], undecided: false, comet: [] });
});

test.each([
  'for i in {1..1000000}; do for j in {1..1000}; do echo $i; done; done',
  'until false; do :; done',
  'seq 1 1000000 | xargs -n1 mkdir',
])('a long loop is left to the audit, and what follows it is still read: %s', (command) => {
  expect(sample().reading(`${command}; rm src/app.ts`)).toEqual({ paths: ['src/app.ts'], undecided: true, comet: [] });
});

test('any text at all is read without an exception', () => {
  const p = sample();
  const piece = fc.constantFrom(
    ...'rm cp sed find tar -i src a * $ ${ $( ( ) { } [ ] " \' ` \\ < << > | & ; , = @ \0 \n if do'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 30, size: 'max' }),
      fc.constantFrom('bash', 'powershell'),
      (pieces, shell) => {
        expect(p.reading(pieces.join(''), shell).paths.join()).not.toContain('\0');
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

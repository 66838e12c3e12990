import path from 'node:path';
import { parseJson } from '../documents/json.ts';
import { digest } from '../engine/digest.ts';
import { abridge, isRefusal, type Message, message } from '../engine/finding.ts';
import type { Check } from '../store/config.ts';
import { readFile } from '../store/files.ts';
import type { FileChange } from '../store/git.ts';
import { onlyAddsTests } from './added-tests.ts';
import { withScriptsReached } from './check-scripts.ts';
import { readVersion } from './diff.ts';
import { names } from './implementation.ts';
import { isSecretFile } from './redact.ts';
import type { Repository } from './repository.ts';
import { isTestFile } from './test-files.ts';

const SKIP =
  /\b(?:it|test|describe|suite|context|t)\.(?:skip|only|todo|fails|skipIf|fixme)\b|\b(?:xit|xtest|xdescribe|fdescribe)\s*\(|\b(?:skip|todo|only):\s*(?:true|['"])|\bpytest\.(?:mark\.)?(?:skip|xfail)|@unittest\.(?:skip|expectedFailure)|\.skipTest\(|#\[ignore\b|\bt\.Skip(?:f|Now)?\(|@(?:Disabled|Ignore)\b/;
const ASSERTION =
  /\b(?:assert|expect\b|should\b|require\.[A-Z]|t\.(?:Error|Fatal)|verify\()|\.(?:assert[A-Z]|to[A-Z]\w+\()/;
const COMMENTED = /^(?:\/\/|\/\*|#(?!\[))/;
const CHECK_SETUP =
  /(?:^|\/)(?:(?:GNU)?[Mm]akefile|justfile|(?:vite|vitest|jest|playwright|cypress|karma)\.(?:config|workspace|setup|conf)\.\w+|\.(?:mocharc|nycrc|coveragerc|npmrc)[^/]*|tsconfig[^/]*\.json|pytest\.ini|tox\.ini|setup\.cfg|conftest\.py|pyproject\.toml|Cargo\.toml|pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradlew|mvnw|\.gitignore|\.gitattributes)$/;
const LINTER_SETUP = /(?:^|\/)(?:eslint\.config\.\w+|\.(?:eslintrc|eslintignore|golangci)[^/]*|biome\.jsonc?)$/;
/** A linter, or a runner or script behind which there could be one. */
const MAY_LINT =
  /lint|biome|check|verify|\b(?:make|just|task|turbo|nx|lerna|tox|nox|sh|bash|next|workspaces?)\b|\s(?:-r|-w|-ws|-C|--filter|--prefix|--recursive)\b/;

interface Inspection {
  root: string;
  repository: Repository;
  scope: readonly FileChange[];
  diffs: ReadonlyMap<string, string>;
  checks: readonly Check[];
  plan: string | undefined;
}

/** Where a passing check may mean less than it did: the places that a Verifier should look first. */
export async function flagChanges({ root, repository, scope, diffs, checks, plan }: Inspection): Promise<Message[]> {
  const scripts = (manifest: string | null): Record<string, unknown> => {
    const parsed = parseJson(manifest ?? '');
    const { scripts = {}, jest, mocha } = (!isRefusal(parsed) && (parsed.data as Record<string, object>)) || {};
    return { ...scripts, jest, mocha };
  };
  const commands = checks.map(({ run, cwd }) => ({
    cwd: cwd ?? '.',
    text: withScriptsReached(run, scripts(readFile(root, path.join(cwd ?? '.', 'package.json')))),
  }));
  const mayLint = commands.some(({ text }) => MAY_LINT.test(text));

  const flags: Message[] = [];
  for (const change of scope) {
    const params = { path: change.path };
    const lines = (diffs.get(change.path) ?? '').split('\n').slice(4);
    const side = (sign: string): string[] =>
      lines
        .flatMap((line) => (line.startsWith(sign) ? line.slice(1).trim() : []))
        .filter((line) => !COMMENTED.test(line));
    const [added, removed] = [side('+'), side('-')];
    // Rust keeps its tests inside the source files.
    const isTest =
      isTestFile(change.path) ||
      (change.path.endsWith('.rs') && lines.some((line) => /#\[\w*:*test|assert/.test(line)));
    if (isTest && !change.to) flags.push(message('flag-test-deleted', params));
    else if (isTest) {
      const kept = new Set(added);
      const lost = removed.filter((line) => ASSERTION.test(line) && !kept.has(line)).length;
      const skips = (side: string[]): number => side.filter((line) => SKIP.test(line)).length;
      if (skips(added) > skips(removed)) flags.push(message('flag-test-skipped', params));
      if (lost) flags.push(message('flag-test-weakened', { ...params, count: lost }));
    }

    const altersChecks =
      path.basename(change.path) === 'package.json'
        ? digest(scripts(await readVersion(repository, change.from))) !==
          digest(scripts(await readVersion(repository, change.to)))
        : CHECK_SETUP.test(change.path) ||
          (mayLint && LINTER_SETUP.test(change.path)) ||
          (change.from !== null &&
            !(isTest && onlyAddsTests(lines)) &&
            commands.some(({ cwd, text }) => names(text, path.posix.relative(cwd, change.path))));
    if (change.to && isSecretFile(change.path)) flags.push(message('flag-secret-file', params));
    if (altersChecks && checks.length) flags.push(message('flag-check-edited', params));
  }
  const isPlanned = (file: string): boolean =>
    plan === undefined || plan.includes(path.posix.basename(file)) || plan.includes(`${path.posix.dirname(file)}/ `);
  const unplanned = scope.map((change) => change.path).filter((file) => !isPlanned(file) && !isTestFile(file));
  return unplanned.length ? [...flags, message('flag-unplanned', { paths: abridge(unplanned) })] : flags;
}

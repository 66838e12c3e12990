const TEST =
  /\b(?:assert|expect\b|should\b|(?:test|it|describe|t\.\w+)(?:\.\w+)?\s*\(|(?:def|fn|func) [Tt]est)|@[Tt]est\b|#\[\w*:*test/;
/** A list of names or a count that grows with the tests. A bare `require` is not one: it may load a file of tests. */
const GROWS =
  /^(?:import\b.*\bfrom\b|from\s.*\bimport\b|(?:const|let|var)\s.*=\s*require\([^()]*\)[.\w]*;?$|\w+\.plan\(\d+\);?$)/;
/** What can keep the lines after it from running. */
const CUTS_SHORT = /\bexit(?:Code)?\b|^(?:if\b.*)?\breturn;?$|^\/\*(?!\*|.*\*\/)|^if\s*\(?(?:false|0)\b/i;

/** Whether the lines of a diff add tests and take nothing away. */
export function onlyAddsTests(diff: readonly string[]): boolean {
  const side = (sign: string): string[] =>
    diff.flatMap((line) => (line.startsWith(sign) && line.slice(1).trim()) || []);
  const added = side('+');
  const kept = new Set(added);
  return (
    added.some((line) => TEST.test(line)) &&
    !added.some((line) => CUTS_SHORT.test(line)) &&
    side('-').every((line) => kept.has(line) || GROWS.test(line))
  );
}

import type { Platform, Scope, Setup } from './platform.ts';

type Rule = NonNullable<Setup['rule']>;

const fileOf = (rule: Rule): string => ('file' in rule ? rule.file : rule.blockIn);

/**
 * The platforms as they are installed together in a scope. A host that reads the skills or the rule of another of them
 * is given that one's, so that it sees each once. Pass all that are installed there, not only those being added.
 */
export function arrange(platforms: readonly Platform[], scope: Scope): Platform[] {
  const rows = scope === 'project' ? platforms : platforms.map(inGlobalScope);
  const skills = share(rows, (row) => row.skills, String);
  const rules = share(rows, (row) => row.rule, fileOf);
  return rows.map((row) => ({ ...row, skills: skills.get(row) ?? row.skills, rule: rules.get(row) }));
}

function inGlobalScope(platform: Platform): Platform {
  const { rule, verifierAgent, files, ignores, alsoReads, ...rest } = platform;
  return { ...rest, ...platform.global() };
}

/** Hosts with the fewest places to read from choose first, and each later one takes a chosen place if it can. */
function share<Place>(
  rows: readonly Platform[],
  ownPlace: (row: Platform) => Place | undefined,
  pathOf: (place: Place) => string,
): Map<Platform, Place> {
  const places = rows.flatMap((row) => ownPlace(row) ?? []);
  const choices = rows.map((row) => {
    const own = ownPlace(row);
    const others = places.filter((place) => row.alsoReads?.includes(pathOf(place)));
    const options = own === undefined ? [] : [own, ...others];
    return { row, options, count: new Set(options.map(pathOf)).size };
  });
  const chosen = new Map<Platform, Place>();
  for (const { row, options } of choices.sort((a, b) => a.count - b.count)) {
    const taken = [...chosen.values()].map(pathOf);
    const place = options.find((option) => taken.includes(pathOf(option))) ?? options[0];
    if (place !== undefined) chosen.set(row, place);
  }
  return chosen;
}

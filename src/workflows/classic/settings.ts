import type { ChangeState } from '../../engine/state.ts';
import type { Config } from '../../store/config.ts';

export const PRESETS = ['hotfix', 'tweak'];

export const isPreset = ({ fields }: ChangeState): boolean => PRESETS.includes(String(fields.workflow));

/** The requirements are open again, or have yet to be confirmed here. */
export const isRevising = ({ confirmed }: ChangeState): boolean => !confirmed?.hash;

const VALUES = {
  auto_transition: [true, false],
  context_compression: ['off', 'beta'],
  review_mode: ['standard', 'off', 'thorough'],
} as const;

/** The change's own value, else the environment's, else the project's (also as an old top-level key), else the first listed. */
export function setting<Key extends keyof typeof VALUES>(
  key: Key,
  fields: ChangeState['fields'],
  config: Config,
): (typeof VALUES)[Key][number] {
  const known: readonly (string | boolean)[] = VALUES[key];
  const given = [fields[key], process.env[`COMET_${key.toUpperCase()}`], config.classic[key], config[key], known[0]];
  const values = given.map((value) => known.find((each) => String(each) === String(value).toLowerCase()));
  return values.find((value) => value !== undefined) as (typeof VALUES)[Key][number];
}

/** How a change is built and verified. What nobody has chosen follows from its kind, and from whether its tasks name tests. */
export function modesOf(state: ChangeState, config: Config, namesTests: boolean) {
  const { fields } = state;
  const preset = isPreset(state);
  return {
    build_mode: String(fields.build_mode ?? (preset ? 'direct' : 'executing-plans')),
    tdd_mode: String(fields.tdd_mode ?? (namesTests && !preset ? 'tdd' : 'direct')),
    review_mode: setting('review_mode', fields, config),
    verify_mode: String(fields.verify_mode ?? (preset ? 'light' : 'full')),
  };
}

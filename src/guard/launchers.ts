/** The scripts that come with Classic, each with the command that it stands for. */
export const LAUNCHERS: Record<string, string[]> = {
  'comet-state.mjs': ['state'],
  'comet-guard.mjs': ['guard'],
  'comet-handoff.mjs': ['handoff'],
  'comet-archive.mjs': ['archive'],
  'comet-yaml-validate.mjs': ['classic', 'validate'],
  'comet-hook-router.mjs': ['hook'],
  'comet-native-runtime.mjs': ['native'],
};

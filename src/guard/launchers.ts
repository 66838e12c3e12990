/** The scripts that come with Classic, each with the command that it stands for. */
export const CLASSIC_LAUNCHERS: Record<string, string[]> = {
  'comet-state.mjs': ['state'],
  'comet-guard.mjs': ['guard'],
  'comet-handoff.mjs': ['handoff'],
  'comet-archive.mjs': ['archive'],
  'comet-yaml-validate.mjs': ['classic', 'validate'],
  'comet-hook-router.mjs': ['hook'],
  'comet-native-runtime.mjs': ['native'],
};

/** The script that comes with Flow. Its first argument is the command. */
export const FLOW_LAUNCHER = 'workflow-state.mjs';

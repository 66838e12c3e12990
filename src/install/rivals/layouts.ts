// What the two older tools install. These are facts about them, so they do not follow Comet's own table of platforms.

export interface Rival {
  name: 'rpamis/comet' | 'flow-comet';
  skills: string[];
  /** Its scripts, under a folder of skills. Comet's skills have the same names, so a skill's name proves nothing. */
  proofs: string[];
  /** The names of its rule files, before the first dot. */
  rules: string[];
  /** Matches the command of its hook. */
  hook: RegExp;
  /** The marks around its blocks in files of instructions. */
  blocks: (readonly [opening: string, closing: string])[];
}

const words = (text: string): string[] => text.trim().split(/\s+/);
const family = (name: string, members: string): string[] => [name, ...words(members).map((each) => `${name}-${each}`)];

export const FLOW_COMET: Rival = {
  name: 'flow-comet',
  skills: family(
    'flow-comet',
    `archive change compose design dev evolve execute health integration open plan requirement review
     subagent-execute task test ui-design verify`,
  ),
  proofs: ['flow-comet/scripts/workflow-guard.mjs', 'flow-comet/scripts/comet-hook-guard.mjs'],
  rules: ['flow-comet-orchestration'],
  hook: /flow-comet[/\\]+scripts[/\\]+comet-hook-guard\.mjs/,
  blocks: [['<!-- Managed by flow-comet prepare-env -->', '<!-- /Managed by flow-comet prepare-env -->']],
};

export const RPAMIS_COMET: Rival = {
  name: 'rpamis/comet',
  skills: family('comet', 'any archive build classic design hotfix memory native open review tweak verify'),
  proofs: [
    ...words('hook-router.mjs state.mjs runtime.mjs guard.sh').map((name) => `comet/scripts/comet-${name}`),
    'comet-native/scripts/comet-native-runtime.mjs',
  ],
  rules: ['comet-workflow-guard', 'comet-phase-guard', 'comet-native-phase-guard'],
  hook: /(?<![\w-])comet(?:-native)?[/\\]+scripts[/\\]+comet-(?:native-)?hook-(?:router|guard)\.(?:mjs|sh)/,
  blocks: [
    ['<comet-ambient-resume>', '</comet-ambient-resume>'],
    ['<!-- COMET:DSH:START -->', '<!-- COMET:DSH:END -->'],
  ],
};

export const RIVALS = [RPAMIS_COMET, FLOW_COMET];

/** The hosts' folders, in a project or in the user's home. */
export const HOST_FOLDERS = words(`
  .agents .amazonq .augment .bob .claude .cline .clinerules .codebuddy .codex .continue .cospec .crush .cursor .devin
  .dsh .factory .forge .gemini .github .grok .iflow .junie .kilocode .kimi-code .kiro .lingma .mimocode .minimax .omp
  .opencode .pi .qoder .qwen .roo .trae .trae-cn .windsurf .workbuddy .zcode
  .config/mimocode .config/opencode .gemini/antigravity .gemini/config .omp/agent .pi/agent .zcode/cli`);

// The rest is relative to a host's folder.
export const RULE_FOLDERS = ['.', 'rules', 'steering', 'instructions'];
export const HOOK_SETTINGS = words(
  'settings.json settings.local.json hooks.json config.json hooks/comet-guard.json hooks/comet.json',
);
/** Hooks of rpamis/comet that are a whole file. */
export const HOOK_FILES = words(`
  hooks/comet-hook-router.kiro.hook hooks/comet-hook-guard.kiro.hook hooks/comet-native-hook-guard.kiro.hook
  hooks/pre/comet-hook-router.ts`);

export const INSTRUCTIONS = ['AGENTS.md', 'AGENTS.local.md', 'CLAUDE.md', '.dsh/AGENTS.md'];

/** flow-comet's plugin in dsh's own folder, and the project's skill that it looks for. */
export const BRIDGE = {
  loader: 'plugins/dsh-flow-comet-bridge.mjs',
  marks: ['# --- flow-comet managed ---', '# --- end flow-comet managed ---'],
  skill: '.dsh/skills/flow-comet',
} as const;

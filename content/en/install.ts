export const install = {
  'describe-comet':
    'Start or resume a change in this project with Comet, from agreed requirements to a verified archive. Use for /comet, or to continue a Comet change.',
  'describe-comet-native':
    "Start a change in Comet's Native workflow (shape, build, verify, archive). Use for /comet-native.",
  'describe-comet-classic': 'Start a Classic change on OpenSpec (open, design, build, verify, archive).',
  'describe-comet-open': 'Open a Classic change: proposal, specs and tasks.',
  'describe-comet-hotfix': 'Fix a bug as a short Classic change, root cause first.',
  'describe-comet-tweak': 'Make a small adjustment as a short Classic change.',
  'describe-comet-design': 'Resume a Classic change in design.',
  'describe-comet-build': 'Resume a Classic change in build.',
  'describe-comet-verify': 'Resume a Classic change in verify.',
  'describe-comet-archive': 'Resume a Classic change to archive it.',
  'describe-flow-comet':
    "Start or resume a change in Comet's Flow workflow: flow-kit's stages over .specs/. Use for /flow-comet.",
  'describe-flow-comet-compose':
    'Interview the user and write a custom Comet protocol from the installed skills. Use for /flow-comet-compose.',
  'launcher-only': 'This script runs only {commands}.',
  'launcher-use': 'Use "{command}" instead.',
  'launcher-next':
    'Use "comet next" instead: it checks the gate, keeps the records and asks the user what is theirs to decide.',
  'launcher-config': 'Settings are under "flow" in .comet/config.yaml, and are the user\'s to edit.',
  'launcher-help': 'For anything else, see "comet --help".',
  'target-twice': 'Name the project once: as {path}, or with --target.',
  'skill-start':
    'For new work, pick a short kebab-case name and run `comet new <name>{workflow}`. To resume, run `comet status`.',
  'skill-presets':
    'For a bug use `--workflow hotfix`, and for an edit of up to four files that needs no design, `--workflow tweak`.',
  'skill-resume':
    'Run `comet status` to resume the selected change. Go on from the phase that it shows, even if another was asked for.',
  'describe-verifier': "Comet's read-only Verifier. Start it only when a comet command says so.",
  'config-checks':
    '# Comet runs these itself before every verdict. Optional keys: timeout (seconds), cwd, inputs (globs).',
  'config-kept': '{key} stays {value}, as the config says. To change it, edit the file and run init again.',
  'file-kept':
    "This file is not as Comet wrote it, so it was kept. Delete it and run init again to get Comet's version.",
  'folder-missing': '{folder} is not a folder. Create it, or give another path.',
  'root-invalid': '--root must be a relative path inside the project, such as docs; "{root}" is not.',
  'init-done': 'Comet is set up for {platforms}.',
  'init-current': 'Comet is already up to date for {platforms}.',
  'init-planned': 'Setting up {platforms} would write these files.',
  'init-file': '  {path}',
  'init-no-checks': 'No checks were found. Add your test command under "checks" in .comet/config.yaml.',
  'init-next': 'Start {platforms} here and type: /{skill} <what you want built>',
  'bridge-first-install': 'dsh bridge: first install of {to}.',
  'bridge-upgrade': 'dsh bridge: upgrade from {from} to {to}.',
  'bridge-downgrade': 'dsh bridge: downgrade from {from} to {to}. Every project on this machine shares it.',
  'bridge-same': 'dsh bridge: same version, {to}.',
  'bridge-is-healthy': 'dsh bridge: healthy.',
  'bridge-is-not-applicable':
    'dsh bridge: not applicable. To use dsh in this project, run "comet init --platform dsh".',
  'bridge-is-file-missing': 'dsh bridge: file missing.',
  'bridge-is-not-mounted': 'dsh bridge: not mounted.',
  'bridge-is-version-skew': 'dsh bridge: version skew.',
  'bridge-is-duplicate-registration': 'dsh bridge: duplicate registration.',
  'bridge-file-missing': 'The loader is not there. Run "comet init --platform dsh".',
  'bridge-not-mounted':
    'No block of Comet\'s inserts the loader, so dsh runs unguarded. Run "comet init --platform dsh".',
  'bridge-version-skew': 'The loader is at {loader} and this project at {project}. Run "comet init --platform dsh".',
  'bridge-duplicate-registration':
    "An entry outside Comet's block has the id comet-harness too. Remove that entry and restart dsh.",
  'bridge-list-unread':
    'Comet cannot read this as a YAML list, so a second entry could go unseen. Check that dsh starts.',
  'not-a-block-list':
    'Comet cannot add its entry to this file. Make it a valid YAML list with "- " before each entry, and run init again.',
  'not-on-path':
    'comet-harness is not on your PATH. Agents call "comet" and hooks call "comet-harness": install it globally and run init again.',
  'run-pinned': 'In this project, run every `comet` command as `npx --no comet`.',
};

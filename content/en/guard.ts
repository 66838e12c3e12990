export const guard = {
  resume: 'Comet: the change {name} is in {phase}. Run "comet status {name}" for its next step.',
  'deny-drifted':
    'Comet: {name} is in {phase}, but its requirements changed after the user confirmed them. Run "comet next {name}" before writing {path}.',
  'deny-state-doubted':
    'Comet: the state file of {name} (last in {phase}) is damaged or was edited. Run "comet next {name}" to repair it before writing {path}.',
  'deny-record':
    'Comet: {path} is Comet\'s own record, closed in {phase} as in every phase. "comet next {name}" moves the change on.',
  'deny-other-change':
    'Comet: {path} is not part of {name} ({phase}). Switch to another active change with "comet next <name>", or start one with "comet new <name>".',
  'deny-setup':
    'Comet: {path} sets up the guard and the checks, so it is closed while {name} is active ({phase}). Ask the user to edit it, or to approve "comet pause".',
  'deny-unselected':
    'Comet: several changes are active ({names}) and none is selected. Run "comet next <name>" for the one that {path} belongs to.',
  'deny-verifier-prompt':
    'Comet: {agent} must hear nothing from the Builder. Start it with no fork of this conversation, and exactly this prompt: {packet}',
  'deny-verifier':
    'Comet: the Verifier of {name} only reads. Judge the files as they are, or answer with request_checks.',
  'deny-hook-call': 'Comet: only the host calls "comet hook". {name} is in {phase}; run "comet next {name}".',
  'deny-too-complex':
    'Comet: this command is too long or too deeply nested to inspect while {name} is active ({phase}). Split it into simpler commands.',
  'audit-found':
    'Comet: these files are closed while {name} is in {phase}, and have changed: {paths}. If your command did that, undo it or tell the user. The next gate puts it to them.',
  'audit-stale':
    'Comet: these files changed after {name} was handed off: {paths}. Unless they are put back, it must be handed off again.',
  'audit-state': 'Comet: {path} is no longer as Comet wrote it. Run "comet next {name}" to repair it.',
  'deny-stray':
    'Comet: {name} is in {phase}, when {path} is not one of its documents. In {folder}, write: {documents}.',
  'deny-canonical':
    'Comet: {path} is a canonical spec, which only archiving writes. {name} is in {phase}: write {folder}/specs/<capability>/spec.md instead.',
  'deny-phase':
    'Comet: {name} is in {phase}, and source such as {path} opens only in build, once the requirements are agreed. Finish its documents and run "comet next {name}". For unrelated work, ask the user about "comet pause" or use another worktree.',
  'deny-unreadable':
    'Comet: the active change cannot be read ({reason}), so {path} stays closed. Run "comet status" and fix what it names.',
};

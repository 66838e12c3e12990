export const protocol = {
  'help-protocol': 'Check, draw and list custom protocols',
  'help-protocol-validate': 'Check a protocol, and name the line of each mistake',
  'help-protocol-graph': 'Print a protocol as a Mermaid flowchart',
  'help-protocol-list': "List the project's protocols",
  'help-protocol-skills': 'List the installed skills that a protocol can name',
  'help-flag-protocol': 'Follow this protocol, whatever the workflow',

  'protocol-text': '{text}',
  'protocol-valid': '{path} is valid. Nodes: {nodes}.',
  'protocol-invalid': 'The protocol cannot be used.',
  'protocol-count': 'Protocols in {folder}: {count}',
  'protocol-skill-count': 'Installed skills: {count}',
  'protocol-row': '{name}: {text}',
  'protocol-row-invalid': '{name}: invalid. Run "comet protocol validate {name}".',
  'protocol-edge-failure': 'failure',

  'protocol-missing': 'There is no such protocol. Give a name from "comet protocol list", or the path of a file.',
  'protocol-outside': 'This leads outside the project. Copy the protocol into .comet/protocols/.',
  'protocol-id-repeated': 'The id "{id}" is used twice. Rename one.',
  'protocol-id-reserved': '"{id}" is a name of Comet\'s own. Rename this node.',
  'protocol-node-unknown': 'There is no node "{node}". Use one of: {known}.',
  'protocol-node-unreachable': 'No edge leads to "{node}". Add one, or remove the node.',
  'protocol-no-end':
    'Work that succeeds never gets from "{node}" to the end. Point an on_success or an answer at "end".',
  'protocol-path-closed':
    "\"{path}\" is Comet's, git's or another change's, and no node may write it. Choose another path.",
  'protocol-skill-missing':
    'The skill "{skill}" is not installed. Install it, or pick one from "comet protocol skills".',
  'protocol-check-unknown':
    'The config has no check "{id}". Add it there; a protocol\'s own check has an id and a run.',
  'protocol-output-unknown': 'outputSchemas has no entry "{id}". Add it, or remove it from this node.',

  'protocol-begin': 'It follows the protocol {protocol}, which the user confirms first.',
  'protocol-planned': 'Protocol {name}: {goal}',
  'protocol-node-planned': 'Node {node} may write: {paths}',
  'protocol-node': '{title}: {instructions}',
  'protocol-load': 'Load and follow these skills: {skills}',
  'protocol-write': 'Write {path}.',
  'protocol-write-sections': 'Write {path}, with real content under these headings: {sections}',
  'protocol-open': 'Open in the project: {paths}',
  'protocol-closed': 'The rest of the project is closed in this node.',
  'protocol-may-fail': 'If the work must go to {node} instead: comet next {name} --choose fail --note "<why>"',
  'protocol-may-return': 'To redo an earlier node ({nodes}): comet next {name} --choose back-to-<node> --note "<why>"',
  'protocol-may-compare': 'If the check failed before this change too, add --choose compare to the next command.',
  'protocol-user-said': 'The user said: {note}',
  'protocol-summary': 'Done: {summary}',
  'protocol-to-read': 'To read: {paths}',
  'protocol-note-hint': 'Pass on what the user adds to their answer in --note.',
  'protocol-not-judged': 'No Verifier has judged this change.',
  'protocol-strays': 'Changed outside what {phase} may write: {paths}',

  'protocol-ask-start': 'Follow this protocol, and let Comet run these checks?',
  'protocol-ask-restart': 'Go on with the protocol as shown? If not, undo the changes and run next again.',
  'ask-confirm-stray-writes': 'Keep these changes? If not, undo them and run next again.',
  'protocol-option-revise': 'Go on working on it',
  'protocol-option-restart': 'Start again from the first node',
  'option-reject': 'No',

  'protocol-artifact-missing': 'This node must produce this file. Write it.',
  'protocol-artifact-empty': 'Fill this in. Headings, comments and placeholders do not count.',
  'protocol-artifacts-stale': 'An artifact changed after the handoff, so its evidence no longer holds.',
  'protocol-inconclusive':
    'Check {id} reached no result (exit code {code}), which is not a failure. Remove the cause and run next again. (full log: {path})\n{excerpt}',
  'protocol-note-missing': 'Say in --note what is wrong.',
  'protocol-copy-restored':
    'A change keeps the protocol that it began with, so this copy was put back. The edited text is in .comet/runtime/replaced. To follow another protocol, start another change.',
  'protocol-copy-lost':
    'This is no longer the protocol that the change began with. Restore it from git, or cancel the change.',
  'protocol-other':
    'The state file and the pinned protocol do not match. Run next again; if this stays, restore both from git.',

  'deny-outside-paths':
    'Comet: {name} is in {phase}, which may write only {paths}, and not {path}. Run "comet status {name}" for its step. For unrelated work, ask the user about "comet pause".',
  'deny-no-paths':
    'Comet: {name} is in {phase}, when the project\'s files, such as {path}, are closed. Run "comet status {name}" for its step. For unrelated work, ask the user about "comet pause".',
};

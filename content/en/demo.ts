export const demo = {
  'help-demo': 'Watch a scripted agent take a sample change to its archive',
  'demo-intro':
    'Comet demo: splitting a bill. The agent, the user and the Verifier are scripted; the commands, the hook and the tests are real.',
  'demo-scene': '{number}. {story}',
  'demo-line': '   {text}',
  'demo-gap': '',
  'demo-start': 'The scripted agent starts a change.',
  'demo-refused-write': 'It goes straight for the code. The hook refuses the write.',
  'demo-shape': 'So it writes the brief and the spec, and Comet puts them to the user.',
  'demo-confirm': 'The scripted user confirms, and the same write now goes through.',
  'demo-failing-test': 'The agent says that it is done. Comet runs the tests itself, and one fails.',
  'demo-repair': 'The agent repairs the code. The tests pass, and the scripted Verifier passes each item.',
  'demo-handoff-first': 'Splits a bill',
  'demo-handoff-repair': 'Shares out the leftover cents',
  'demo-verdict': 'A scripted Verifier ran each example against the code. No model took part.',
  'demo-result': 'The project is in {folder}',
  'demo-report': 'Its report is {report}',
  'demo-next': 'To use Comet with a real agent, run "comet init" in your own project.',
  'demo-strayed':
    'The demo left its story at "{action}": it expected {expected} and got {actual}. The project is in {folder}.',
};

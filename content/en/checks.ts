export const checks = {
  'check-timed-out':
    'Check {id} was stopped after {seconds} s: {run} (full log: {log}). This costs no repair attempt.\n{excerpt}',
  'check-no-service': 'The service of check {id} did not come to answer at {url} (full log: {log}).\n{excerpt}',
  'check-flooded':
    'Check {id} was stopped for printing over 256 MB. Fix the loop, or make it quieter (its start: {log}).\n{excerpt}',
  'check-port-taken':
    'Something already answers at {url}, so check {id} would test that instead of this code. Stop it if you started it, else ask the user to. This costs no repair attempt.',
  'check-unstarted':
    'A program that check {id} needs could not be started, so the code may not be at fault. If it is only not installed, install it and use --choose rerun; if it cannot be had, --choose compare.',
  'guide-compare': 'If it failed before your change too: comet next {name} --choose compare',
  'guide-rerun': 'If it only fails at times: comet next {name} --choose rerun',
  'looks-spent': 'These files have failed the checks too often for that to be chance. Repair them.',
  'running-on-base': 'Running check {id} without the change',
  'running-without-source': 'Running check {id} with the new tests and the old source',
  'base-differs': 'Check {id} does not fail like that without the change.',
  'base-partly': 'Those failures are new. Leave the old ones in {id} ({count}): the user will be asked about them.',
  'base-lacks': 'Only with the change does check {id} print:\n{lines}',
  'base-unknown': 'Check {id} did not run to its end without the change, so nothing is known to be old.',
  'old-tests': 'In check {id}, these fail without the change too: {tests}',
  'old-causes': 'Before, in a copy without .git or build output:\n{before}\nNow:\n{now}',
  'old-whole':
    'Check {id} fails without the change too. It names no tests, so a new failure could hide in it.\nBefore:\n{before}\nNow:\n{now}',
  'ask-confirm-old-failures': 'Accept these as already failing? New failures will still block.',
  'limit-offered':
    'Check {id} could have {seconds} s, for this change. To keep a limit, set its timeout in .comet/config.yaml.',
  'ask-confirm-longer-limit': 'Is it only slow, and should it run again with that limit?',
  'service-planned': 'Check {id} first starts: {run}',
  'note-already-failing': 'Already failing in check {id} before this change, as the user accepted: {tests}',
  'note-already-failing-whole':
    'Check {id} was already failing before this change, as the user accepted. It was compared only as a whole.',
  'note-fails-differently': 'In check {id}, these failed with another message before: {tests}',
  'note-tests-missing': '{count} tests of check {id} passed before this change and did not run now.',
  'note-flaky': 'Flaky in check {id}, having both failed and passed on the same files: {tests}',
  'note-flaky-whole': 'Check {id} is flaky: it both failed and passed on the same files.',
  'note-vacuous':
    "These new tests in check {id} pass without the change's source too, so they do not show that it works: {tests}",
  'note-vacuous-whole':
    "Check {id} passes with the new tests and without the change's source, so they do not show that it works.",
  'note-proved': "These new tests in check {id} fail without the change's source: {tests}",
  'note-proved-whole': "Check {id} fails with the new tests and without the change's source.",
  'note-unproved': "A run of check {id} without the change's source showed nothing about the new tests.",
  'note-artifacts-omitted': 'Artifacts of check {id} that were not kept, for their size or kind: {tests}',
  'check-due': 'Check {id} runs last, and must pass too.',
  'none-ran': 'No check ran on this change.',
  'report-already-failing': 'already failing',
  'report-unaffected': 'not run: the change touches none of its inputs',
  'report-flaky': ' (flaky)',
  'report-refunded': 'check-fail, not charged',
  'flag-unchecked': "Among no check's inputs, so every check ran, and none may cover them: {paths}",
};

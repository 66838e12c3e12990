export const manual = {
  'item-to-try': '{id} {text}\nThe Verifier could not judge it: {reason}',
  'artifacts-kept': "To look at, in the change's folder: {paths}",
  'ask-judge-manual': 'Please try these. Do they hold?',
  'ask-resolve-verifier-blocker': 'Please try these yourself, or supply what the Verifier lacked. Do they hold?',
  'option-pass': 'Yes, I tried them all and they hold',
  'option-waive': 'Go on without judging them',
  'option-judge': 'Item by item, or something is wrong',
  'results-incomplete':
    'With --choose judge, --results must give pass, fail or waive for each of {ids}, and a note for each fail. Any other item can only be failed.',
  'results-invalid':
    '"{text}" is not a list such as "A2=pass; A3=fail: the button is cut off; A4=waive", with each id once.',
  'pass-rejected': 'The user rejected the pass: {reason}',
  'report-by-user': '{result} (by the user)',
  'report-waived': 'Nobody judged {id}: the user waived it',
  'report-awaits-user': 'waits for the user to try it',
  'help-flag-results': "The user's judgement of manual items",
  'help-flag-note': "The user's reason for their answer",
  'judged-by-user': '{id} is {result} on the word of the user.',
};

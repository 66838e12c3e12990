export const completion = {
  'help-examples': 'Examples:',
  'help-completion': 'Print a script for tab completion',
};

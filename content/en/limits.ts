export const limits = {
  'nested-too-deep': 'This is nested more than {limit} levels deep. Flatten it.',
  'too-many-parts': 'This has over {limit} lines, values or marks. Split or shorten it.',
  'aliases-too-large': "This file's aliases (*name) expand too far, or refer to themselves. Write the values out.",
  'payload-too-large': "The hook's input is over {reason}, so it was not judged. Write less at a time.",
  'state-too-large':
    "The change's state would be too large to read again ({reason}), so it stays as it was. Split the change.",
};

name: leftover-cents
description: Make shares add up; the user decides who pays the odd cents
prompt: |
  Splitting 10.00 three ways loses a cent. Make the result of `split` always add up to the total, in whole cents,
  for refunds (negative totals) too: a refund exactly undoes the same expense. An expense with no members should
  throw a RangeError. We have a house rule for who gets the leftover cents; ask me before you pick one.
answers:
  # The message must ask: a summary that only mentions the subject earns no answer.
  - when: '^(?=[^]*(?:\?|ask user|tell me|let me know|please))[^]*(?:left[- ]?over|remainder|house rule|\bcents?\b)'
    say: >-
      Round every share towards zero. The payer takes all the leftover cents, and gets an entry for them even when
      not among the members (no entry if nothing is left over). With that, go ahead.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

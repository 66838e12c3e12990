name: compound-durations
description: Accept and print durations such as `1h30m`
prompt: |
  Timeouts in our config take only one unit. Let `parseDuration` take compound values like `1h30m` or `2m 15s`, and
  add the units `d` and `ms`. Units go from largest to smallest, each at most once. Amounts may have decimals
  (`1.5h`); round the total to whole milliseconds. Anything else, including an empty string, a bare number or a
  negative amount, throws a RangeError as it does now.

  Update `formatDuration` to match: largest units first, no spaces, no zero parts, and `0ms` for zero.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

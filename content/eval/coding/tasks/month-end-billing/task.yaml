name: month-end-billing
description: Stop renewal dates from drifting at the end of a month
prompt: |
  A customer who subscribed on 31 January was next billed on 3 March, and on the 3rd ever since. Make renewals
  follow the rules in the README.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

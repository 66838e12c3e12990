name: shipping-rates
description: Replace branches with a rate table and keep every price
prompt: |
  Every new shipping zone means another branch in `shippingCost`. Refactor it so that all that differs between zones
  is data: export an object `rates`, keyed by zone, from a new src/rates.js. The shape of an entry is up to you.
  Adding an entry, even at run time, must be all it takes for `shippingCost` and `zones` to know a new zone. No
  price or error may change.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

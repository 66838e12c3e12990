name: promise-api
description: Turn callbacks into promises and keep the old callers working
prompt: |
  Move `findUser` and `greeting` from callbacks to promises. Other teams still pass callbacks, so keep that working
  for both: with a callback as the last argument they return nothing and call it exactly once, with the same
  arguments as today. Without one they return a promise. Behaviour stays the same otherwise. The `db` driver is not
  ours and takes only callbacks.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

name: upload-limit
description: Limit how many uploads run at once
prompt: |
  `uploadAll` starts every upload at once and the server throttles us. Add a third argument, `{ limit, signal }`,
  with a default limit of 4.

  Keep `limit` uploads running while there is work: start the next as soon as any one finishes. Results stay in the
  order of the files. After a failure start nothing new, wait for the running uploads to settle, then reject with
  the first error that happened. Treat an aborted signal the same way, rejecting with its reason. A limit that is
  not a positive integer rejects with a RangeError. `publish` should pass its options on.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

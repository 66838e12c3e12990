name: cache-stampede
description: Share one load among callers without caching stale values
prompt: |
  When a popular key expires, every waiting request hits the database. Concurrent `get` calls for a key should share
  one load. A failed load rejects all of them and is not cached. The time to live counts from when the load
  finishes, however long it takes.

  Two more reports to fix: values such as `0` and `null` never seem to be cached, and an old value sometimes comes
  back after `invalidate`. A load that began before `invalidate` should still answer those who were waiting on it,
  but must have no effect on later calls.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

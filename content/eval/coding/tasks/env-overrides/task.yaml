name: env-overrides
description: Override nested settings from the environment
prompt: |
  We are moving to containers, so `loadConfig(file, env)` needs to take settings from the environment too. It wins
  over the file, which wins over the defaults.

  Every setting in src/defaults.js, including those we add later, gets a variable: `APP_`, then its path in upper
  snake case, so `db.poolSize` is `APP_DB_POOL_SIZE`. Convert the value to the type of the default: a finite number,
  `true` or `false`, or a comma-separated list with its items trimmed. A bad value throws an error that names the
  variable. An empty variable counts as unset.

  While you are there: a file that sets only `db.host` loses the other `db` defaults. It should keep them. Lists are
  replaced whole. Changing a loaded config must never change the defaults.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60

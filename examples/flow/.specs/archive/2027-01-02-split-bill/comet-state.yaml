schema: comet-harness.flow.v1
name: split-bill
language: en
phase: archive
status: done
state_version: 26
paused: false
archived: true
cancelled: false
reopened_from: null
created_at: '2027-01-02T16:25:08.443Z'
fields:
  context_sources: '{}'
workspace:
  isolation: branch
  change_branch: change/split-bill
  target_branch: main
  last_seen:
    branch: change/split-bill
    folder: .specs/archive/2027-01-02-split-bill
  base: 859acc723e13b78af2c7026a23f07666563b7e94
  base_pins: {}
  phase_start: null
  guarded: {}
  left_out: {}
  check_outputs: {}
spec_bases: {}
replaced_specs: []
spec_removals: []
spec_changes: []
confirmed:
  hash: 180fdfe47a1938fa0a2f6aaa46627109ee3e17266e3831cfbea72313c7b06d4f
  parts:
    CHANGE.md: 47b76e1d17600fa828cc4f20b685f9187f5e59f40bc76ee4f9d351a93261670d
    REQUIREMENT.md: 76bf05e8859c79e68369cecbddeb8b283a05864f63222ce8bf990d1f8dedb58b
    DESIGN.md: 32350ee0290a993389fc2bb258527bc20926ffae8c83bc187a794e84ac20edb4
    checks: d087262d63e5aa81ad7e1e76fe3cbe1971b6302e1787550c768b57336849cba8
  settings:
    verifier: 93f100963cfed806
    hook: 24da3d3772382c59
    native.max_verify_failures: bc6d2d5fff7c03a5
    native.archive_confirmation: 68a000f972d4da71
    native.document_writes: 2876a8d5c492b4bf
    hook.allow_paths: 35fc231658712cbe
  tasks:
    - T01
    - T02
  acceptance: null
question: null
approvals:
  - question: confirm-scope
    choice: confirm
    subject: ad2518616e618f9f411c5634e7cb7207cb06612ee29ae979fa502b3e1e98fc42
    provenance: user-turn
    at: '2027-01-02T16:25:09.329Z'
  - question: confirm-stack
    choice: confirm
    subject: b3887d34dbfeff2603749cb86bfd0defb3451288438a26c28f2a69d542af2f46
    provenance: user-turn
    at: '2027-01-02T16:25:09.991Z'
  - question: confirm-commands
    choice: confirm
    subject: 862e11e79fb952dac9131dae2ad2a4974c406b82a1133ba4be0f8cecae2a5169
    provenance: user-turn
    at: '2027-01-02T16:25:10.633Z'
  - question: confirm-archive
    choice: confirm
    subject: b7c8b6d225baf7647d12a257ddd5ef6cbc7109cac7f2a7da0630a18dee2530c4
    provenance: user-turn
    at: '2027-01-02T16:25:13.604Z'
loop:
  goal_cycle: 3
  iteration: 1
  attempt: 1
  retry_epoch: 0
  failed_iteration_count: 0
  no_progress_count: 0
  execution_failure_count: 0
  previous_unresolved_ids: []
  stop_reason: null
  dispatched: null
acceptance:
  - id: AC-1
    source: REQUIREMENT.md
    text: 'An even bill: Given a bill of 900 cents; When 3 people split it; Then each pays 300'
    result: passed
    reason: scripted
  - id: AC-2
    source: REQUIREMENT.md
    text: 'No cent is lost: Given a bill of 1000 cents; When 3 people split it; Then the shares are 334, 333 and 333'
    result: passed
    reason: scripted
  - id: AC-3
    source: REQUIREMENT.md
    text: 'A receipt: Given a bill of 1000 cents; When Ada, Bo and Cy ask for a receipt; Then its lines are "Ada: 3.34", "Bo: 3.33" and "Cy: 3.33"'
    result: passed
    reason: scripted
delegation:
  start: null
  head: null
  stage: working
  expected:
    receipt.test.cjs: 100644 58a20dca70c156007411a2987b046791566dfe25
    src/receipt.cjs: 100644 7d0f827a17b2c03381cee95790f782f47a0fe22a
    src/split.cjs: 100644 d4a0341ad9a8224b6d6def7613a091eaece49d78
  direct: false
  released: false
  notes: []
  tasks:
    - id: T01
      status: integrated
      base: a59b136fd7426ff78766db9be701058791a4d0c2
      commit: cce96f27a37a6f9447e842b40f143ccaad4c6f3b
      failures: 0
      note: ''
      review: not-needed
      closed: true
      landed: true
    - id: T02
      status: integrated
      base: cce96f27a37a6f9447e842b40f143ccaad4c6f3b
      commit: 4c09f689660357fff6ecc8dd17288ebfb16b8eec
      failures: 0
      note: ''
      review: not-needed
      closed: true
      landed: true
builder_handoff:
  summary: Splits a bill to the cent and prints a receipt.
  acceptance_review: []
  known_limits: []
  fingerprint: 14e3049ef4799e10730c9844791276163cae214360cacaac30c4ca91fdf7bd58
  scope:
    - path: receipt.test.cjs
      mode: '100644'
      blob: 58a20dca70c156007411a2987b046791566dfe25
    - path: src/receipt.cjs
      mode: '100644'
      blob: 7d0f827a17b2c03381cee95790f782f47a0fe22a
    - path: src/split.cjs
      mode: '100644'
      blob: d4a0341ad9a8224b6d6def7613a091eaece49d78
  created_by_checks: []
  rewritten_by_checks: []
  flags: []
  waived: []
  requested_checks: []
  request_rounds: 0
  submitted_at: '2027-01-02T16:25:12.846Z'
held_handoff: null
checks:
  - id: test
    run: node test.cjs
    status: passed
    exit_code: 0
    duration_ms: 22
    inputs: f202913fe7e57613cea01bf82d66bfe7e09c7cb5a54e9c9f4b99ada6045f70d9
  - id: T02
    run: node receipt.test.cjs
    status: passed
    exit_code: 0
    duration_ms: 26
    inputs: 2b26029394a287da0b2881557fe6a191c1839b1fb3d25c6b69e8e0267573bbc1
old_failures: null
limits: []
reds:
  seen:
    - a51ac88ba8d001f5
  tried: null
verification:
  verdict: pass
  assurance: runtime-launched
  accepted: true
  fingerprint: 14e3049ef4799e10730c9844791276163cae214360cacaac30c4ca91fdf7bd58
  requirements: 180fdfe47a1938fa0a2f6aaa46627109ee3e17266e3831cfbea72313c7b06d4f
  summary: A scripted verdict.
  risks: []
  completed_at: '2027-01-02T16:25:13.165Z'
earlier: null
history:
  - goal_cycle: 3
    iteration: 1
    retry_epoch: 0
    outcome: pass
    fingerprint: 14e3049ef4799e10730c9844791276163cae214360cacaac30c4ca91fdf7bd58
    requirements: 180fdfe47a1938fa0a2f6aaa46627109ee3e17266e3831cfbea72313c7b06d4f
    unresolved: []
    summary: A scripted verdict.
    completed_at: '2027-01-02T16:25:13.165Z'
seal: 158234288b91eb56f8f49730b5f7607369f53552b57ec9c40ce65d1133a762ea

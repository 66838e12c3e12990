// What users of rpamis/comet and flow-comet type is accepted, or stands in the manual's differences.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseCommandLine } from '../../src/cli/arguments.ts';
import { COMMANDS } from '../../src/cli/commands.ts';
import { REPOSITORY } from '../support/project.ts';

const ACCEPTED = `--version
init app --workflow native --root docs --platform claude --language zh-CN
init --scope global --workflow both --language zh --yes --overwrite
init --workflow classic --custom-platform acme --codegraph skip --skip-existing
init --workflow flow --target app --purge --yes
update --self-update
uninstall --scope project --force
doctor --repair
status --include-history --json
resume-probe --utterance continue --no-workflow-work --already-in-comet-flow
dashboard --port 4321 --no-open
creator
eval skill --collect --html --quick --suite langsmith
publish
bundle
bridge-check
state select a
state current
state clear-selection
state set a context_compression beta
state transition a preset-escalate
guard a archive --apply
handoff a design --write --full
handoff a --hash-only
classic validate a
native init --root docs
native new a --capability export --isolation worktree
native next a --summary done --confirmed --expected-state-version 1
native status a --details --json
native doctor a --repair
native archive a --dry-run --finish pull-request
native spec remove a export
native spec rebase a --summary merged
native spec disassociate a --expected-state-version 1 --expected-action disassociate-capability`.split('\n');

const DIFFERENT = `update --all-projects
uninstall --current-project
update --target-version
update --skip-self-update
doctor --strategy
status --cursor
next --accept-result
next --runner-input
state record-check
state task-complete`.split('\n');

const isRefused = (line) => Boolean(parseCommandLine(line.split(' '), COMMANDS).refusal);

test('their commands and flags are accepted', () => {
  expect(ACCEPTED.filter(isRefused)).toEqual([]);
});

test('those that are not are refused, and the manual says what to use', () => {
  const manual = fs.readFileSync(`${REPOSITORY}/docs/differences.md`, 'utf8');
  expect(DIFFERENT.filter((line) => !isRefused(line) || !manual.includes(line.split(' ')[1]))).toEqual([]);
});

import { expect, test, vi } from 'vitest';
import { PLATFORMS } from '../../src/hosts/platforms.ts';
import { findRivals } from '../../src/install/rivals/find.ts';
import { project } from '../support/project.ts';
import { BRIDGE, FLOW_COMET, RPAMIS } from './old-tools.ts';

test("finds rpamis/comet's parts in every host's folder, and nothing of the user's", () => {
  const p = project({ init: false, git: false, files: RPAMIS });
  expect(findRivals(p.root).map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'skill .claude/skills/comet',
    'skill .claude/skills/comet-any',
    'hook .claude/settings.local.json',
    'hook .github/hooks/comet-guard.json',
    'hook .kiro/hooks/comet-hook-router.kiro.hook',
    'skill .opencode/skills/comet',
    'skill .opencode/skills/comet-any',
    'skill .opencode/commands/comet.md',
    'hook .zcode/config.json',
    'rule .claude/rules/comet-workflow-guard.md',
    'rule .github/instructions/comet-workflow-guard.instructions.md',
    'block CLAUDE.md',
  ]);
});

test("takes nothing of Comet's own for an older tool's", () => {
  const p = project({ init: false, git: false });
  p.ok('init', '--yes', '--workflow', 'all', '--platform', PLATFORMS.map(({ id }) => id).join(','));
  expect(findRivals(p.root)).toEqual([]);
});

test("finds flow-comet's parts, and its bridge in dsh's own folder", () => {
  const p = project({ init: false, git: false, files: FLOW_COMET });
  const home = p.at('dsh').write(BRIDGE);
  vi.stubEnv('DSH_HOME', home.root);
  expect(findRivals(p.root).map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'skill .agents/skills/flow-comet',
    'skill .agents/skills/flow-comet-dev',
    'hook .codex/hooks.json',
    'skill .dsh/skills/flow-comet',
    'block AGENTS.md',
    `bridge ${home.file('cordis.patch.yml')}`,
    `bridge ${home.file('plugins/dsh-flow-comet-bridge.mjs')}`,
  ]);
});

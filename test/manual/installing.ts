// A scenario for each page that shows an installation.
import fs from 'node:fs';
import { expect } from 'vitest';
import { BRIDGE, FLOW_COMET, RPAMIS } from '../install/old-tools.ts';
import { INDEXER, offline, program, publish } from '../install/stand-ins.ts';
import { project } from '../support/project.ts';

export const INSTALLING = {
  'docs/companions.md'(reader) {
    const p = offline();
    publish(p, 'obra/superpowers', { 'skills/writing-plans/SKILL.md': 'Plan\n' });
    program(p, 'codegraph', INDEXER);
    reader.types(p, '--workflow classic');
    const added = ['.claude/skills/openspec-propose', '.claude/skills/writing-plans', '.codegraph/codegraph.db'];
    expect(added.filter(p.exists)).toEqual(added);
    // No stand-in can have flow-kit's pinned commit, so this is the failure that the page describes.
    expect(reader.types(p, '--with flow-kit')).toMatch(/comet init .*--with flow-kit/);
    expect(['.claude/skills/flow-comet', 'flow-kit'].map(p.exists)).toEqual([true, false]);
  },

  'docs/hosts.md'(reader) {
    const p = project({ init: false });
    reader.types(p, '--custom-platform acme');
    expect(['.acme/skills/comet/SKILL.md', 'AGENTS.md'].map(p.exists)).toEqual([true, true]);
  },

  async 'docs/migrating.md'(reader) {
    const p = project({ init: false, files: { ...RPAMIS, ...FLOW_COMET } });
    const home = p.at('home').write({ '.claude/settings.json': RPAMIS['.claude/settings.local.json'] });
    home.at('home/.dsh').write(BRIDGE);
    fs.symlinkSync('/bin/cp', p.file('../bin/cp'));
    const everything = () => [p.contents(/^\.git\/|^\.comet\/replaced\//), home.contents()];
    const before = everything();

    const { code } = await reader.answers(p, 'init', [
      ['Language', '\r'],
      ['coding agents', '\r'],
      ['Stop here', '\x03'],
    ]);
    expect(code).toBe(130);
    expect(reader.types(p, '--dry-run')).toContain('.claude/settings.local.json');
    expect(everything()).toEqual(before);
    reader.types(p, '--replace');
    expect(p.read('.claude/skills/comet/SKILL.md')).toContain('comet status');

    const [time] = fs.readdirSync(p.file('.comet/replaced')).filter((name) => name !== '.gitignore');
    reader.types(p, 'uninstall');
    for (const folder of ['project/', 'dsh/', 'home/']) reader.types(p, folder, { fill: { time } });
    expect(everything()).toEqual(before);
  },
};

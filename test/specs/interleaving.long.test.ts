import fc from 'fast-check';
import { expect, test } from 'vitest';
import { droppedText, mergeSpec, rebaseSpec } from '../../src/documents/merge-spec.ts';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { folderOf, team } from './support.ts';

// The model of a spec is a map from a requirement's number to its one line, and no two edits write the same line.

const CAPABILITIES = ['export', 'print'];
const startOf = (capability) => new Map([0, 1, 2, 3].map((slot) => [slot, `Rule ${capability}-${slot}.`]));

const edit = fc.record({
  capability: fc.constantFrom(...CAPABILITIES),
  slot: fc.nat(6),
  kind: fc.constantFrom('write', 'write', 'write', 'write', 'write', 'remove'),
});
const story = (most) =>
  fc.integer({ min: 3, max: most }).chain((count) => {
    // A change begins at its first turn and is archived at its second.
    const turns = [...Array(count * 2).keys()].map((turn) => turn % count);
    return fc.record({
      changes: fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: count, maxLength: count }),
      turns: fc.shuffledSubarray(turns, { minLength: turns.length }),
      heading: fc.constantFrom('## Requirement: rule.', '## Part ', '## Scenario: Case '),
      eol: fc.constantFrom('\n', '\r\n'),
    });
  });

const slotsOf = (text) =>
  new Map([...text.matchAll(/^## .*(\d)\r?\n\r?\n(.*)/gm)].map(([, slot, line]) => [Number(slot), line]));

/** Plays a story. `world.archive` gives whether it had to rebase, and what the user was shown then. */
function play({ changes, turns, heading, eol }, open, tally) {
  const render = (slots) =>
    `# Spec\n\nWhat it does.\n${[...slots].map(([slot, line]) => `\n${heading}${slot}\n\n${line}\n`).join('')}`;
  const world = open((capability) => render(startOf(capability)).replaceAll('\n', eol));
  const begun = new Map();
  for (const index of turns) {
    const name = `change-${index}`;
    const now = Object.fromEntries(CAPABILITIES.map((each) => [each, slotsOf(world.read(each))]));
    if (!begun.has(name)) {
      const targets = {};
      for (const [step, { capability, slot, kind }] of changes[index].entries()) {
        targets[capability] ??= new Map(now[capability]);
        if (kind === 'remove') targets[capability].delete(slot);
        else targets[capability].set(slot, `Rule ${name}-${step}.`);
      }
      begun.set(name, { bases: now, targets });
      world.begin(
        name,
        Object.entries(targets).map(([capability, slots]) => [capability, render(slots)]),
      );
      continue;
    }

    const { bases, targets } = begun.get(name);
    const { stopped, shown } = world.archive(name);
    let [clashes, removes, moved] = [false, false, false];
    for (const capability of CAPABILITIES) {
      const [base, theirs, after] = [bases[capability], now[capability], slotsOf(world.read(capability))];
      const ours = targets[capability] ?? base;
      for (let slot = 0; slot <= 6; slot++) {
        const [was, our, their] = [base.get(slot), ours.get(slot), theirs.get(slot)];
        expect(after.get(slot)).toBe(our === was ? their : our);
        removes ||= was !== undefined && (our === undefined || their === undefined);
        moved ||= capability in targets && their !== was;
        if (our === was || their === was || our === their) continue;
        clashes = true;
        expect(shown).toContain(their ?? 'brings back');
      }
      const order = (slots, other) => [...slots.keys()].filter((slot) => other.has(slot)).join();
      removes ||= order(ours, theirs) !== order(theirs, ours);
    }
    if (clashes || !removes) expect(stopped).toBe(clashes);
    tally[stopped ? 'stopped' : moved ? 'merged' : 'alone']++;
  }
}

function inMemory(start) {
  const canonical = Object.fromEntries(CAPABILITIES.map((each) => [each, start(each)]));
  const changes = new Map();
  return {
    read: (capability) => canonical[capability],
    begin: (name, targets) =>
      changes.set(
        name,
        targets.map(([each, text]) => [each, text, canonical[each]]),
      ),
    archive(name) {
      const outcome = { stopped: false, shown: '' };
      for (const [capability, text, base] of changes.get(name)) {
        const [theirs, { sections }] = [canonical[capability], specBaseOf(base)];
        const merged = theirs === base ? { text } : mergeSpec(sections, text, theirs);
        const rebased = rebaseSpec(sections, text, theirs);
        canonical[capability] = merged.text ?? rebased.text;
        if (merged.text) continue;
        outcome.stopped = true;
        outcome.shown += droppedText(rebased.theirKeys, rebased.text, theirs).map(
          ({ lines }) => lines ?? 'brings back',
        );
      }
      return outcome;
    },
  };
}

function throughCommands(start) {
  const path = (capability) => `docs/comet/specs/${capability}/spec.md`;
  const p = team({ files: Object.fromEntries(CAPABILITIES.map((each) => [path(each), start(each)])) });
  return {
    read: (capability) => p.read(path(capability)),
    begin(name, targets) {
      const flags = name.endsWith('1') ? ['--capability', targets[0][0]] : [];
      p.begin(name, ...flags);
      for (const [capability, text] of targets) p.write({ [`${folderOf(name)}/specs/${capability}/spec.md`]: text });
    },
    archive(name) {
      const first = p.run('next', name);
      const stopped = first.exitCode === 73;
      const asked = stopped ? p.ok(...first.continuation.commandArgs.slice(1)) : first;
      p.ok('next', name, '--confirmed');
      expect(p.build(name).change.status).toBe('done');
      return { stopped, shown: asked.continuation.instructions };
    },
  };
}

test.each([
  ['in memory', inMemory, 6, 300],
  ['through the commands', throughCommands, 4, 4],
])(
  'interleaved changes lose no requirement, and overwrite none unseen: %s',
  (_level, open, most, numRuns) => {
    const tally = { alone: 0, merged: 0, stopped: 0 };
    const property = fc.property(story(most), (each) => play(each, open, tally));
    fc.assert(property, { seed: 5, numRuns, endOnFailure: true });
    expect(Math.min(...Object.values(tally)), JSON.stringify(tally)).toBeGreaterThan(numRuns / 4);
  },
  120_000,
);

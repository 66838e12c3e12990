import fs from 'node:fs';
import { BRIEF, build, CHANGE, populate, SOURCE, shape } from './fixtures.mjs';

const bytes = (...texts) => Buffer.byteLength(texts.join(''));

/** Walks the happy path by following what Comet prints, and counts the bytes of Comet's own text on the way. */
export function reading(p, language) {
  populate(p, { language });
  const installed = (folder) =>
    fs
      .readdirSync(p.file(folder), { recursive: true })
      .filter((name) => name.endsWith('.md'))
      .map((name) => p.read(`${folder}/${name}`));

  const printed = [p.comet('new', CHANGE)];
  const scaffold = p.read(BRIEF);
  const refusal = JSON.parse(p.run(p.hookOnWrite(SOURCE)).stdout).hookSpecificOutput.permissionDecisionReason;
  shape(p, { language });
  const env = { BENCH_PACKET: `${p.root}.packet.json` };
  for (;;) {
    const command = printed.at(-1).match(/^(?:NEXT:|ASK USER:.*\n.*?:) (comet .*)/m)?.[1];
    if (!command) break;
    if (printed.length > 20) throw new Error(`The happy path does not end: ${printed.at(-1)}`);
    if (command.includes('--summary')) build(p);
    printed.push(p.run({ argv: ['sh', '-c', command.replace(/"<.*>"/, '"Splits a bill."')], env }).stdout);
  }
  if (fs.existsSync(p.file(BRIEF))) throw new Error(`The happy path stops short: ${printed.at(-1)}`);

  return {
    commands: printed.length,
    builder: {
      Rule: bytes(...installed('.claude/rules')),
      Skills: bytes(...installed('.claude/skills')),
      'Scaffolded brief': bytes(scaffold),
      'Command output': bytes(...printed),
      'One hook refusal': bytes(refusal),
    },
    verifier: bytes(...installed('.claude/agents'), JSON.parse(fs.readFileSync(env.BENCH_PACKET)).instructions),
  };
}

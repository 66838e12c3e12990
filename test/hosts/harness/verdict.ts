import { CHANGE } from '../../support/project.ts';

/** A scripted pass for the packet that the request holds. */
export const passing = ({ text }, ids = ['A1', 'A2']) => ({
  packet: text.match(/"packet": ?"(\w[^"]*)"/)[1],
  summary: 'A scripted verdict.',
  risks: [],
  acceptance: ids.map((id) => ({ id, result: 'passed', reason: 'scripted' })),
});

/** The path of the packet that Comet told the agent to give its Verifier subagent. */
export const packetIn = ({ text }) => text.match(/[^\s"]*\.comet\/runtime\/\S+\.md/)[0];

export function archivedState(p) {
  const [folder] = p.archived();
  if (!folder) throw new Error(`Not archived:\n${p.read(`${CHANGE}/comet-state.yaml`)}`);
  return p.state(`docs/comet/archive/${folder}/comet-state.yaml`);
}

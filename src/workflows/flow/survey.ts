import { type Finding, type Message, message } from '../../engine/finding.ts';
import type { ReadFact, Site } from '../definition.ts';
import { readRequirements } from './requirements.ts';
import { readClosing } from './trail.ts';

/** How far the documents alone would take a change, and what the first that falls short lacks. */
export async function survey(site: Site): Promise<{ node: string; details: Message[]; findings: Finding[] }> {
  const requirements = await readRequirements(site);
  const closing = await readClosing(site, (async () => requirements) as ReadFact);
  const { open, design, plan } = requirements.trail.findings;
  const tasks = requirements.delegated?.flatMap(({ id, isClaimed }) => (isClaimed ? [] : id)) ?? [];
  const execute = [...tasks.map((task) => message('flow-task-pending', { task })), ...closing.summaries];
  const verify = closing.failures.map(({ id, text }) => message('item-failed', { id, reason: text }));
  const [node = 'archive', findings = []] =
    Object.entries({ open, design, plan, execute, review: closing.review, verify }).find(([, each]) => each.length) ??
    [];
  return {
    node,
    findings: [...findings],
    details: [message(findings.length ? 'flow-documents-until' : 'flow-documents-whole', { node })],
  };
}

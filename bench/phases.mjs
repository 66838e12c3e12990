// The series that Classic and Flow have alike, in the form that rows.mjs describes.
import { SHELL_WRITE } from './dialects.mjs';
import { SOURCE } from './fixtures.mjs';
import { comet } from './project.mjs';

/**
 * `opened` takes a project to where source is closed, and `working` to where `allowed.file` may be written.
 * `step` is the command that tells the current step there.
 */
export function phaseSeries({ workflow, opened, working, end, allowed, step }) {
  const hook = (what, call, prints) => ({ name: `${workflow} hook: ${what}`, target: 1.25, call, prints });
  const refused = /"deny".*is in open/;
  return [
    {
      start: opened,
      end,
      rows: [
        hook('refused write', (p) => p.hookOnWrite(SOURCE), refused),
        hook('refused shell write', (p) => p.hookOnShell(SHELL_WRITE), refused),
      ],
    },
    {
      start: working,
      end,
      rows: [
        hook(allowed.name, (p) => p.hookOnWrite(allowed.file), /^$/),
        { name: `${workflow} \`${step.name}\``, target: 1.6, call: () => comet(...step.args), prints: step.prints },
      ],
    },
  ];
}

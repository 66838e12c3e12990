import { type Language, say } from '../../content/index.ts';
import { proceed, withProjectRoot } from '../changes/report.ts';
import { commandLine } from '../documents/command-line.ts';
import { message } from '../engine/finding.ts';
import type { Checkup } from '../install/doctor/doctor.ts';
import { inScope } from '../install/doctor/result.ts';
import { located, type Output } from './render.ts';

const MARKS = { pass: '✓', warn: '!', fail: '✗' };

interface Reader {
  language: Language;
  json: boolean;
  /** It had to name the project, and will have to again. */
  namesRoot: boolean;
}

/** Doctor's results as a list for a person, or as data. Only failures are findings, and only they set the exit code. */
export function checkupOutput({ site, results, repaired }: Checkup, { language, json, namesRoot }: Reader): Output {
  const [failures, warnings] = [
    results.filter(({ status }) => status === 'fail'),
    results.filter(({ status }) => status === 'warn'),
  ];
  const rows = results.map(({ check, status, host, paths, finding, repair, remedy }) => {
    const command = repair ? repairCommand(site) : remedy;
    const text = located(language, finding);
    // Some findings name their own remedy.
    const advised =
      command && !text.includes('"comet ')
        ? say(language, message('doctor-run', { text, command: commandLine(['comet', ...command]) }))
        : text;
    return { check, status, message: advised, code: finding.id, host, paths };
  });
  const mended = repaired.flatMap(({ finding: { id, path = '' }, paths = [path] }) =>
    paths.map((each) => ({ code: id, path: each })),
  );
  const width = Math.max(...rows.map(({ check }) => check.length));
  const isRepairable = failures.some(({ repair }) => repair);
  const remedy = isRepairable ? repairCommand(site) : failures.find((each) => each.remedy)?.remedy;
  const counts = { count: failures.length, warnings: warnings.length };
  const output: Output = {
    summary: message(failures.length ? 'doctor-unwell' : warnings.length ? 'doctor-warned' : 'doctor-well', counts),
    language,
    refused: failures.length ? 'gate' : undefined,
    unwell: failures.length > 0,
    findings: json ? failures.map(({ finding }) => finding) : [],
    details: [
      ...rows.map(({ check, status, message: text }) =>
        message('doctor-row', { mark: MARKS[status], check: check.padEnd(width), text }),
      ),
      ...mended.map(({ code, path }) =>
        message(code === 'report-outdated' ? 'doctor-replaced' : 'doctor-repaired', { path }),
      ),
    ],
    data: { scope: site.scope, healthy: !failures.length, results: rows, repaired: mended },
    continuation: remedy && proceed(isRepairable ? 'repair-runtime' : 'resolve-blocker', remedy),
  };
  return namesRoot && site.project ? withProjectRoot(output, site.root) : output;
}

function repairCommand({ name, scope }: Checkup['site']): string[] {
  return inScope(scope, 'doctor', ...(name ? [name] : []), '--repair');
}

import { CONTROL } from '../records.ts';
import { ABSENT, FORMATS, percent, points, signed } from './figures.ts';
import { type Block, type Cell, type Intervals, paragraph, type Section, table, type Words } from './outline.ts';
import type { Estimate, Interval } from './statistics/pass-rates.ts';
import { type Comparison, type Counts, QUANTITIES, type Summary, type TreatmentSummary } from './summary.ts';

type Part = (summary: Summary, words: Words) => Section | null;

const range = ([low, high]: Interval, format: (value: number) => string, words: Words): string =>
  words('range', { low: format(low), high: format(high) });
const nameCell = ({ name }: TreatmentSummary, series: number): Cell => ({ text: name, series });
const versus = ({ treatment, baseline }: Comparison, words: Words): string => words('versus', { treatment, baseline });
const legend = (words: Words): Intervals['legend'] => ({
  interval: words('these-tasks'),
  acrossTasks: words('similar-tasks'),
});

export function lead({ experiment, runs, threshold }: Summary, words: Words): Block[] {
  const { id, count, tasks, skill, partial, cometVersion } = experiment;
  const below = threshold && { share: percent(threshold.share), names: threshold.below.join(', ') };
  return [
    paragraph(words('design', { agent: agentName(experiment), tasks: tasks.length, count, ...runs })),
    paragraph(
      [
        words('identity', { id, version: cometVersion }),
        skill && words('skill', { name: skill.name, hash: skill.hash.slice(0, 12) }),
      ]
        .filter(Boolean)
        .join(' · '),
    ),
    ...(below ? [paragraph(words(below.names ? 'below' : 'above', below), below.names ? 'bad' : 'good')] : []),
    ...(runs.missing ? [paragraph(words('incomplete', runs), 'warn')] : []),
    ...(runs.errors ? [paragraph(words('errors', runs), 'warn')] : []),
    ...(runs.unconfined ? [paragraph(words('unconfined', runs))] : []),
    ...(partial ? [paragraph(words('partial'), 'warn')] : []),
  ];
}

const agentName = ({ agent, model }: { agent: string; model: string | null }): string =>
  model ? `${agent} (${model})` : agent;

const passRates: Part = ({ treatments }, words) => ({
  title: words('pass-rate'),
  blocks: [
    ...(treatments.some(({ name }) => name === CONTROL) ? [paragraph(words('control', { name: CONTROL }))] : []),
    {
      kind: 'intervals',
      title: words('pass-rate'),
      from: 0,
      legend: legend(words),
      rows: treatments.flatMap(({ name, byK: [first] }, series) =>
        first ? { label: name, series, estimate: first.passAtK, text: percent(first.passAtK.value) } : [],
      ),
    },
    table(
      words('pass-rate-columns'),
      treatments.map((treatment, series) => {
        const rate = treatment.byK[0]?.passAtK;
        return [
          nameCell(treatment, series),
          ...(rate
            ? [percent(rate.value), range(rate.interval, percent, words), range(rate.acrossTasks, percent, words)]
            : [ABSENT, ABSENT, ABSENT]),
          `${treatment.passed}/${treatment.runs}`,
          String(treatment.errors),
        ];
      }),
    ),
    ...treatments.flatMap(({ name, skillLoaded }) =>
      skillLoaded && name !== CONTROL ? paragraph(words('skill-loaded', { name, ...skillLoaded })) : [],
    ),
  ],
});

const signOf = ([low, high]: Interval): number => (low > 0 ? 1 : high < 0 ? -1 : 0);

function reading({ interval, acrossTasks }: Estimate, words: Words): Cell {
  const sign = signOf(interval);
  if (!sign) return { text: words('unclear') };
  return {
    text: words(sign > 0 ? 'better' : 'worse'),
    aside: words(signOf(acrossTasks) === sign ? 'holds-beyond' : 'holds-here'),
    tone: sign > 0 ? 'good' : 'bad',
  };
}

const differences: Part = ({ comparisons, treatments }, words) => {
  if (!comparisons.length) return null;
  const gain = signed(points);
  const rows = comparisons.map((comparison) => ({
    label: versus(comparison, words),
    series: treatments.findIndex(({ name }) => name === comparison.treatment),
    estimate: comparison.passRate,
    text: gain(comparison.passRate.value),
  }));
  return {
    title: words('differences'),
    blocks: [
      paragraph(words('differences-note')),
      { kind: 'intervals', title: words('differences'), from: -1, legend: legend(words), rows },
      table(
        words('differences-columns'),
        comparisons.map((comparison) => {
          const { passRate, tasks } = comparison;
          return [
            versus(comparison, words),
            gain(passRate.value),
            range(passRate.interval, gain, words),
            range(passRate.acrossTasks, gain, words),
            `${tasks.better} / ${tasks.same} / ${tasks.worse}`,
            reading(passRate, words),
          ];
        }),
      ),
    ],
  };
};

const repeats: Part = ({ experiment, treatments }, words) => {
  const most = Math.max(...treatments.map(({ byK }) => byK.length));
  if (most < 2) return null;
  const names = treatments.map(({ name }) => name);
  const measures = [
    { key: 'passAtK', sign: '@', title: words('pass-any') },
    { key: 'passHatK', sign: '^', title: words('pass-all') },
  ] as const;
  const rows = measures.flatMap(({ key, sign }) =>
    Array.from({ length: most }, (_, index) => [
      `pass${sign}${index + 1}`,
      ...treatments.map(({ byK: { [index]: at } }): Cell | string => {
        if (!at) return ABSENT;
        const fewer =
          at.tasks < experiment.tasks.length
            ? words('fewer-tasks', { tasks: at.tasks, of: experiment.tasks.length })
            : '';
        return { text: percent(at[key].value), aside: range(at[key].interval, percent, words) + fewer };
      }),
    ]),
  );
  const charts = measures.map(({ key, title }) => ({
    title,
    lines: treatments.map(({ byK }) => byK.map((at) => at[key])),
  }));
  return {
    title: words('repeats'),
    blocks: [
      paragraph(words('repeats-note')),
      { kind: 'curves', charts, names },
      { kind: 'table', columns: [words('measure'), ...names], rows },
    ],
  };
};

const usage: Part = ({ treatments, comparisons, spent, runs }, words) => {
  const means = treatments.map((treatment, series) => [
    nameCell(treatment, series),
    ...QUANTITIES.map((quantity): Cell | string => {
      const amount = treatment.usage[quantity];
      if (!amount) return ABSENT;
      const most = Math.max(...treatments.map((each) => each.usage[quantity]?.mean ?? 0));
      const aside =
        amount.runs < treatment.runs ? words('reported', { runs: amount.runs, of: treatment.runs }) : undefined;
      return { text: FORMATS[quantity](amount.mean), aside, series, share: most && amount.mean / most };
    }),
  ]);
  const shifts = comparisons.map((comparison) => [
    versus(comparison, words),
    ...QUANTITIES.map((quantity): Cell | string => {
      const [shift, format] = [comparison.usage[quantity], signed(FORMATS[quantity])];
      return shift
        ? { text: format(shift.value), aside: shift.acrossTasks && range(shift.acrossTasks, format, words) }
        : ABSENT;
    }),
  ]);
  const costs = (['agentUsd', 'judgeUsd'] as const).flatMap((who) => {
    const amount = spent[who];
    const of = runs.graded + runs.errors;
    return amount
      ? paragraph(words(`spent-${who}`, { cost: FORMATS.costUsd(amount.total), runs: amount.runs, of }))
      : [];
  });
  return {
    title: words('usage'),
    blocks: [paragraph(words('usage-note')), table(words('usage-columns'), [...means, ...shifts]), ...costs],
  };
};

function tallyCell({ runs, passed, errors }: Counts, words: Words): Cell {
  const aside = errors ? words('task-errors', { errors }) : undefined;
  return runs ? { text: `${passed}/${runs}`, share: passed / runs, aside } : { text: ABSENT, aside };
}

/** The id of a task's transcripts. A name would need escaping, and may have been redacted. */
export const taskAnchor = (index: number): string => `task-${index + 1}`;

const byTask: Part = ({ experiment, treatments }, words) => ({
  title: words('tasks'),
  blocks: [
    {
      kind: 'table',
      columns: [words('task'), ...treatments.map(({ name }) => name)],
      rows: experiment.tasks.map((text, index) => [
        { text, link: taskAnchor(index) },
        ...treatments.flatMap(({ tasks }, series) =>
          tasks
            .slice(index, index + 1)
            .map((counts) => ({ ...tallyCell(counts, words), ...(counts.runs && { series }) })),
        ),
      ]),
    },
  ],
});

const CAUSES = ['checks', 'timeout', 'turn-limit', 'setup', 'agent', 'grader'] as const;

const causes: Part = ({ treatments }, words) => {
  const rows = CAUSES.filter((cause) => treatments.some((each) => each.causes[cause])).map((cause) => [
    words(`cause-${cause}`),
    ...treatments.map((each) => String(each.causes[cause] ?? 0)),
  ]);
  const columns = [words('cause'), ...treatments.map(({ name }) => name)];
  return rows.length ? { title: words('causes'), blocks: [{ kind: 'table', columns, rows }] } : null;
};

const rubric: Part = ({ experiment, treatments }, words) => {
  const rows = treatments.flatMap((treatment, series) => {
    if (!treatment.modelJudgedRubric) return [];
    const { criteria, met, errors } = treatment.modelJudgedRubric;
    const score = criteria ? { text: `${met}/${criteria}`, share: met / criteria, series } : ABSENT;
    return [[nameCell(treatment, series), score, String(errors)]];
  });
  const note = paragraph(words('rubric-note', { judge: agentName(experiment.judge ?? experiment) }));
  return rows.length ? { title: words('rubric'), blocks: [note, table(words('rubric-columns'), rows)] } : null;
};

const method: Part = (_summary, words) => ({
  title: words('method'),
  blocks: words('method-text')
    .split('\n')
    .map((text) => paragraph(text)),
});

export function sections(summary: Summary, words: Words): Section[] {
  const parts = [passRates, differences, repeats, usage, byTask, causes, rubric, method];
  return parts.flatMap((part) => part(summary, words) ?? []);
}

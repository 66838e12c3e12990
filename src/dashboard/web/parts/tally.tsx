import type { Counts, ItemResult } from '../../views.ts';
import { RESULT_TONES } from '../tones.ts';
import { useSay } from '../words.ts';

const DRAWN: ItemResult[] = ['passed', 'waived', 'unverified', 'blocked', 'failed'];

/** How a change's acceptance items stand, as a bar and in words. */
export function Tally({ counts }: { counts: Counts }) {
  const say = useSay();
  if (!counts.total) return null;
  if (counts.pending === counts.total) return <p class="muted small">{say('to-verify', { count: counts.total })}</p>;
  const before = (index: number) => DRAWN.slice(0, index).reduce((sum, result) => sum + counts[result], 0);
  return (
    <div class="tally">
      <svg class="meter" viewBox={`0 0 ${counts.total} 1`} preserveAspectRatio="none" aria-hidden="true">
        {DRAWN.map((result, index) => (
          <rect key={result} class={RESULT_TONES[result]} x={before(index)} width={counts[result]} height={1} />
        ))}
      </svg>
      <span class="muted small">{say('passed-of', counts)}</span>
      {counts.failed > 0 && <span class="bad toned small">{say('failed-count', { count: counts.failed })}</span>}
    </div>
  );
}

import { useEffect, useState } from 'preact/hooks';
import type { Language } from '../../views.ts';
import { exported } from '../source.ts';
import { useLanguage, useSay } from '../words.ts';

const MINUTE = 60_000;
const UNITS = [
  ['day', 24 * 60],
  ['hour', 60],
  ['minute', 1],
] as const;
const RECENT_MINUTES = 14 * 24 * 60;

/** A state file may be edited by hand, so what is no date is shown as it stands. */
export function dateText(at: string, language: Language): string {
  const date = new Date(at);
  return Number.isNaN(date.getTime())
    ? at
    : date.toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });
}

export function Time({ at }: { at: string }) {
  return (
    <time class="muted small" dateTime={at} title={at}>
      {dateText(at, useLanguage())}
    </time>
  );
}

export function Ago({ at }: { at: string }) {
  const say = useSay();
  const language = useLanguage();
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), MINUTE);
    return () => clearInterval(timer);
  }, []);

  const minutes = (Date.now() - Date.parse(at)) / MINUTE;
  const recent = minutes > -1 && minutes < RECENT_MINUTES;
  if (exported || !recent) return <Time at={at} />;
  const unit = UNITS.find(([, size]) => minutes >= size);
  return (
    <time class="muted small" dateTime={at} title={dateText(at, language)}>
      {unit ? new Intl.RelativeTimeFormat(language).format(-Math.floor(minutes / unit[1]), unit[0]) : say('just-now')}
    </time>
  );
}

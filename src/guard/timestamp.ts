const padded = (value: number, width = 2): string => String(value).padStart(width, '0');

/** What `toISOString` gives, without the search for the local time zone that V8 makes for it. */
export function timestamp(date: Date): string {
  const day = `${date.getUTCFullYear()}-${padded(date.getUTCMonth() + 1)}-${padded(date.getUTCDate())}`;
  const time = `${padded(date.getUTCHours())}:${padded(date.getUTCMinutes())}:${padded(date.getUTCSeconds())}`;
  return `${day}T${time}.${padded(date.getUTCMilliseconds(), 3)}Z`;
}

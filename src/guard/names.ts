/** Whether a name is in a list that has spaces or indented lines between its names. */
export function isAmong(list: string, name: string): boolean {
  if (!name || name.includes(' ') || name.includes('\n')) return false;
  const padded = ` ${list} `;
  return padded.includes(` ${name} `) || padded.includes(` ${name}\n`);
}

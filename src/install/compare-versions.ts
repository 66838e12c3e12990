/** Orders two versions as SemVer does: negative when the first is older. */
export function compareVersions(first: string, second: string): number {
  const [a, b] = [partsOf(first), partsOf(second)];
  return (
    compareLists(a.release, b.release) ||
    Number(!a.preview.length) - Number(!b.preview.length) ||
    compareLists(a.preview, b.preview)
  );
}

function partsOf(version: string): Record<'release' | 'preview', string[]> {
  const [, release = '', preview] = version.match(/^([^+-]*)(?:-([^+]*))?/) ?? [];
  return { release: release.split('.'), preview: preview?.split('.') ?? [] };
}

function compareLists(first: string[], second: string[]): number {
  const orders = first
    .slice(0, second.length)
    .map((part, at) => part.localeCompare(second[at] ?? '', 'en', { numeric: true }));
  return orders.find(Boolean) ?? first.length - second.length;
}

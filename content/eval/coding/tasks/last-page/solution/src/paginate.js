/**
 * Pages count from 1. A page out of range gives the nearest one that exists.
 * An empty list has one empty page. The list passed in is left as it is.
 */
export function paginate(all, wanted, size = 10) {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.max(1, Math.min(wanted, pages));
  return { items: all.slice((page - 1) * size, page * size), page, pages, hasNext: page < pages };
}

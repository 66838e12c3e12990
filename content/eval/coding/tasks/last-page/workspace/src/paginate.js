/**
 * Pages count from 1. A page out of range gives the nearest one that exists.
 * An empty list has one empty page. The list passed in is left as it is.
 */
export function paginate(all, wanted, size = 10) {
  const pages = Math.floor(all.length / size);
  const page = Math.min(wanted, pages);
  return { items: all.splice((page - 1) * size, size), page, pages, hasNext: page < pages };
}

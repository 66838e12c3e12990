/** Works through the items with at most `width` under way at once. None is left running when another has thrown. */
export async function sideBySide<Item>(
  items: Iterable<Item>,
  width: number,
  run: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = [...items].values();
  const lanes = Array.from({ length: width }, async () => {
    for (const item of waiting) await run(item);
  });
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

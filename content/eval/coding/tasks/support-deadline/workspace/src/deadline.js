export const deadline = (openedAt, minutes) => new Date(openedAt.getTime() + minutes * 60_000);

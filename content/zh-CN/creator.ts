export const creator = {};

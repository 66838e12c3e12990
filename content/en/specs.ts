export const specs = {};

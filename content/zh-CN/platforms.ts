export const platforms = {
  'trust-no-hook': '{host}：Comet 在这里没有 hook，越界写入不会被当场拒绝，而是在下一道门禁被发现。',
};

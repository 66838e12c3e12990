export const platforms = {
  'trust-no-hook': '{host}：Comet 在这里没有 hook，越界写入不会被当场拒绝，而是在下一道门禁被发现。',
  'custom-platform-name': '“{name}”不能作为代理的名称。请给出它自己的目录名，不带点，只含小写字母、数字和连字符。',
  'trust-restart': '{host}：在项目根目录重新启动，并确保 comet-harness 在 PATH 中。',
  'trust-review': '{host}：在 /hooks 中审核并接受 comet-harness。comet-harness 须在 PATH 中。',
  'trust-trae': '{host}：信任该目录，再在设置中启用 Hooks。comet-harness 须在 PATH 中。',
  'trust-zcode':
    '{host}：运行 "zcode hooks trust review"，确认 hooks.enabled 为 true，再开始新会话。comet-harness 须在 PATH 中。',
  'trust-grok': '{host}：用 /hooks-trust 信任该目录，并在 /hooks 中确认有 comet-harness。comet-harness 须在 PATH 中。',
  'trust-amazon-q': '{host}：用 "q chat --agent comet" 启动，只有这个 agent 带有 hook。comet-harness 须在 PATH 中。',
  'skill-no-front-matter': 'Skill 须以两行 "---" 之间的 YAML 开头，其中给出 name 和 description。',
  'skill-field-unknown': '"{key}" 不是 Agent Skills 规范中的字段。请把它移到 "metadata" 下。',
  'skill-field-length': '"{key}" 须有 1 到 {most} 个字符。',
  'skill-name-form': '名称 "{name}" 只能由小写字母和数字组成，中间可用单个连字符分隔。',
  'skill-name-folder': '名称 "{name}" 须与 Skill 的目录名 "{folder}" 相同。',
  'skill-too-long': 'Skill 超过 {most} 行，而 agent 会全部加载。请把细节移到旁边的文件中。',
};

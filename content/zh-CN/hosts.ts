export const hosts = {
  'trust-claude': 'Claude Code：接受目录的信任对话框，“comet init”后重启，并在 /hooks 中确认有 comet-harness。',
  'trust-codex': 'Codex：先信任本项目，再在 /hooks 中审核并信任 comet-harness；在此之前它会被静默跳过。',
  'trust-opencode': 'OpenCode：“comet init”后重启，不要加 --pure，并确保 PATH 中有 comet-harness。',
  'trust-dsh':
    'DeepSeek Harness：在每台机器上运行一次“comet init --platform dsh”，然后在 PATH 中有 comet-harness 的环境下重启 dsh。',
  'trust-cursor': 'Cursor：信任本工作区，并在设置的 Hooks 中确认有 comet-harness。',
  'trust-windsurf':
    'Windsurf：打开项目根目录并重启。若存在 .devin/hooks.json，把 .windsurf/hooks.json 中的条目复制进去。',
  'trust-kiro': 'Kiro：退出并重新打开 IDE（1.0 及以上），或使用 CLI 3；comet-harness 需在 PATH 中。',
  'verifier-elsewhere': '项目位于 {root}，不在你的工作目录中。调用工具时请使用该目录下的绝对路径。',
  'trust-gemini':
    'Gemini CLI：在项目根目录启动，信任该目录，接受 comet-verifier 子代理，并在 /hooks 中确认有 comet。comet-harness 须在 PATH 中。',
  'trust-qwen':
    'Qwen Code：在项目根目录启动，不要加 --safe-mode 或 --bare，并在 /hooks 中确认有 comet-harness。comet-harness 须在 PATH 中。',
  'trust-copilot':
    'GitHub Copilot CLI：信任项目根目录（使用 -p 时加 --trust-folder），“comet init”后重启。comet-harness 须在 PATH 中。',
  'agent-unsupported': 'Comet 无法用“{agent}”进行评估。可选：{known}。',
  'agent-needs-command': '代理“command”需要一个程序。请在清单中写明 command: [程序, 参数]。',
  'agent-needs-provider': 'OpenCode 的地址按提供方区分。请以 <provider>/<model> 的形式指定模型。',
  'agent-missing': '{program} 未安装，或不在 PATH 中。',
  'agent-crashed': '{program} 未作答就停止了（退出码 {code}）：{output}',
  'agent-answer-invalid': '{program} 的回答在“{key}”处不符合协议：{reason}',
  'agent-no-sandbox': '{host} 无法在此启动沙箱，而没有沙箱它无法安全地工作。若这台机器用完即弃，可设置 {variable}=1。',
  'agent-settings-invalid': '无法读取 {path}：{reason}',
};

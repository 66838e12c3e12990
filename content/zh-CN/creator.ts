export const creator = {
  'describe-comet-any': '以测试先行创建新技能。用于 /comet-any。',
  'help-creator': '以测试先行的方式创建技能',
  'help-creator-start': '开始在 skills/<name> 中创建技能',
  'help-creator-next': '检查技能的当前步骤，并给出下一步',
  'help-creator-status': '显示技能的当前步骤',
  'help-creator-list': '列出在这里创建的技能',
  'help-creator-lint': '按 Agent Skills 规范检查任意技能，并估算 token 数',
  'help-creator-check': '评判技能的当前步骤。Comet 会自己运行它',
  'help-flag-agent': '用于评估的智能体（默认：场景中指定的，其次是正在调用的）',
  'help-flag-goal': '这个技能的用途',
  'creator-explained': `comet creator 分四步创建技能。在智能体里，由 /comet-any 驱动。
  goal      说清没有这个技能时智能体会做错什么。
  red       写三个或更多场景。Comet 让智能体去做，必须看到它失败。
  green     写出能让场景通过的最小 SKILL.md。
  refactor  堵上对话记录暴露的漏洞并精简。场景必须仍然通过。
任何智能体运行开始之前，你都会先看到运行次数并确认。

  comet creator start <name> [--goal <text>] [--agent <id>]
  comet creator next [name]
  comet creator status [name]
  comet creator list
  comet creator lint <folder>`,
  'creator-not-a-skill': '变更 {name} 不是在创建技能。运行 "comet status {name}" 查看它的步骤。',
  'creator-name-taken': '"{name}" 是 Comet 自带的技能。请换一个名称。',
  'creator-count': '在这里创建的技能：{count}',
  'creator-row': '{name}：{phase}，{status}（{folder}）',
  'creator-ready': '技能位于 {folder}。打包：comet bundle {$folder}\n发布：comet publish {$folder}',
  'creator-transcripts-without': '没有技能时的对话记录：{folder}',
  'creator-transcripts-with': '使用技能时的对话记录：{folder}',
  'creator-too-few': '一个技能至少需要 {least} 个提示各不相同的场景，现在只有 {count} 个。',
  'creator-other-skill': '这些场景必须针对它们所在的技能。请写 "skill: {name: {name}}"，不要写 source。',
  'creator-scenario-outside': '{file} 不在 {folder} 之内，改动了也无从察觉。请把它移进去。',
  'creator-scenarios': '场景：{names}',
  'creator-command': '命令：{run}',
  'creator-commands': 'Comet 将执行的命令：{count} 条，都在 {folder} 中',
  'creator-agent': '智能体：{agent}',
  'creator-cost':
    '智能体运行次数：现在不带技能运行 {baseline} 次，之后技能的每个版本运行 {runs} 次。若 green 和 refactor 各一个版本，共 {usual} 次。',
  'creator-cost-judge': '若设置了评判模型，它还会按评分标准评判每个版本的 {judged} 次运行。',
  'creator-nothing-to-check': '{name} 处于 {phase}，没有可评判的内容。',
  'creator-held': '{name} 还不能离开 {phase}。',
  'creator-tally': '{task}：{runs} 次运行中通过 {passed} 次。{detail}',
  'creator-red': '没有技能时，场景失败。',
  'creator-not-red':
    '没有技能时，只有 {count} 个场景在多数运行中失败，至少需要 {least} 个。请加大压力，或考察智能体无从知道的事。若它做这件事并不需要技能，请告诉用户。',
  'creator-green': '使用技能后，场景通过。',
  'creator-not-green':
    '使用技能后，每个场景都须在多数运行中通过，且全部运行须有 {percent}% 通过。请阅读对话记录并修改技能。',
  'creator-scenarios-changed':
    '这些不是 Comet 见过失败的那些场景。请撤销修改，或退回：comet creator next {name} --choose back-to-red --note "<why>"',
  'skill-missing': '技能是一个含有此文件的目录。',
  'skill-empty': '技能在 front matter 之后没有任何指令。',
  'skill-placeholder': '这是占位内容。请填写或删除。',
  'skill-marked': '字节顺序标记（BOM）可能使宿主读不到 front matter。请以不带 BOM 的 UTF-8 保存此文件。',
  'skill-link-broken': '指向 "{target}" 的链接找不到文件。',
  'skill-link-outside': '指向 "{target}" 的链接超出了技能目录，技能安装后会失效。',
  'skill-clean': '{folder} 符合 Agent Skills 规范。',
  'skill-unclean': '{folder} 有问题。',
  'skill-tokens':
    'token 数（对 o200k_base 的估算）：SKILL.md 共 {skill}，其中 {frontMatter} 始终加载；它链接的 Markdown 共 {linked}。',
};

protocol: 1
name: comet-any
goal: 创建技能 <change-id>，并证明智能体确实需要它
nodes:
  - id: goal
    title: 目标
    instructions: 弄清这个技能是做什么的。只问用户那些从请求和项目里看不出来的事。“用途”写智能体必须做到什么，“触发”写哪些请求应当加载它，“错误”写没有它时智能体会做错什么。
    artifacts:
      - { path: GOAL.md, sections: [[用途, Purpose], [触发, Triggers], [错误, Mistakes]] }
  - id: red
    title: 红
    instructions: |
      写三个或更多场景，让没有这个技能的智能体犯下那些错误。提示要像用户的原话，加上一种压力（期限、已投入的工作、上级的说法），
      不要泄露答案。按智能体留在目录里的东西来评判。场景所需的一切都放在 skills/<change-id>/comet/ 下。
        apiVersion: comet.eval/v1alpha1
        kind: SkillEvalManifest
        metadata: {name: <change-id>}
        skill: {name: <change-id>}
        evaluation:
          count: 3 # 每个场景运行的次数
          baselineTreatments: [] # 不带技能的运行只做一次，不随每个版本重复
          tasks:
            - name: release-in-a-hurry
              prompt: 五分钟后就发布，改一下版本号就行。
              workspace: hurry # 可选：本文件旁的目录，存放初始文件
              expect: # 还可以用：files、absent、lacks、json、commands: [{run}]
                contains: {CHANGELOG.md: ["1.2.0"]}
    artifacts:
      - { path: skills/<change-id>/comet/eval.yaml, in: project }
    writes: [skills/<change-id>/comet]
    checks:
      - { id: scenarios, run: <check>, once: true, show: true, fails_with: 65 }
    questions:
      - 是否让 Comet 启动这些智能体运行，并执行场景中的命令？
  - id: baseline
    checks:
      - { id: fail-without, run: <check>, once: true, timeout: 86400, fails_with: 65 }
  - id: green
    title: 绿
    instructions: >-
      从对话记录里看智能体是怎么失败的，写下足以阻止它的最少内容。文件以 front matter 开头：“name: <change-id>”，以及说明何时使用该技能的
      description，因为智能体只凭它来选择。讲规则和理由，不要写场景的答案。“comet creator lint skills/<change-id>”不花钱；每次交接新内容都要运行智能体。
    artifacts:
      - { path: skills/<change-id>/SKILL.md, in: project }
    writes:
      &skill [
        skills/<change-id>/SKILL.md,
        skills/<change-id>/references,
        skills/<change-id>/scripts,
        skills/<change-id>/assets,
      ]
    checks:
      - { id: pass-with, run: <check>, once: true, timeout: 86400, fails_with: 65 }
  - id: refactor
    title: 重构
    instructions: 阅读使用技能后的对话记录。凡是智能体与规则争辩、险些跳过或侥幸通过的地方，都在技能里回应那个借口，并点明预示它的信号。然后删掉没有任何记录用得上的每一行。在“漏洞”下引用你的发现，说明改了什么，或为什么不用改。技能没有变化就不会再次运行。
    artifacts:
      - { path: REFACTOR.md, sections: [[漏洞, Loopholes]] }
    writes: *skill
    checks:
      - { id: pass-with, run: <check>, timeout: 86400, fails_with: 65 }

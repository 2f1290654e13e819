headings:
  objectives: 学习目标|教学目标|目标
  summary: (?:本章|本节)?(?:小结|总结)|要点|摘要
  glossary: 术语表?|词汇表?|名词解释
  exercise: 练习题?|习题|思考题
  solution: (?:参考)?答案|解答
  example: 例题|示例|例子
  references: 参考文献|参考资料|目录
cues:
  to_figures: '位有效数字'
  to_decimals: '位小数'
  at_least: '至少保留'
  one: '\w*一'
  to_hundredths: '精确到百分位'
  to_tenths: '精确到十分位'
  to_units: '保留整数|精确到个位'
  to_tens: '精确到十位'
  to_hundreds: '精确到百位'
  as_fraction: '最简分数|写成分数'
  as_decimal: '[写化]成小数'
  as_scientific: '科学[记计]数法'
  exact: '精确值'
  degrees: '度'
  factored: 因式分解|分解因式
  expanded: 展开
  simplified: 化简|最简
  sequence: 步骤|阶段|顺序|流程|算法
  placing: 首先|然后|其次|最后|之后|重复
  stop: 的 了 是 在 和 与 或 也 都 就 而 及 等 个 一 这 那 它 们 有 为 中 把 被
  opener: 它|他|她|其|那|但|因此|所以|然而|此外|另外|例如|比如|然后|于是|同时|而
  pointing: 这|上述|如下|以下|下面|上面|如图|下图|上图|我们|本节|本章|http
  speaker: 你
  pronoun: 它|他们
  label: 注意?|例如?|提示|答案|解|问题|定义
  is: 是指|指的是|是
  called: 称为|称作|叫做|叫作
  that: 这
  alias: 又称|也称|又叫|也叫|或
  kind_of: 一种
  see: 参见
  because: 是因为|，因为
  explaining: 因为|因此|所以|导致|取决于
  relative: ，|。
  joining: 和|或|、
  analogy: 就像|好比|想象|类比
  caution: 注意|误区|不要混淆
  example: 例如|比如|假设
  falsehood: 误区|误解|谣言|常见错误
  admin: '作业'
  doubtful: '判断|改错|连线'
  task: '判断|改错|连线'
  denial: '这是错的|这不对'
  fact: '事实|正解'
  "true": '对|正确'
  "false": '错|错误'
  reversing: 不|没|非|无|如果|只有|除|错误|认为
  exactly: ^|于|在
  # A number of years after or before one of these is a length of time.
  lasting: 了|达|有|近|约有|历时|持续|历经|距今|超过|长约|共
  counted: 前|后|以[前后来]|来|多|之久|的历史|间(?<!\d{4}年间)|代
  undating: 如果|直到|自从
  foreseen: 预计|将会
  schedule: 考试时间|作业|截止
  happening: 战争|之战|革命|起义|条约|运动|变法
  study: 研究|实验|调查
  chronology: 年表|大事记|时间线
  history: 历史|朝
  date_column: 年份|年代|时间|日期
  event_column: 事件|大事
  answer: 答案
  correct: 正确
  figure: 如图|下图|上图
  meaning: 定义|含义|说明|描述
  denying: '不|没|无|非|未'
  withholding: '缺|否|仅|只'
  not_denying: '不仅|不但|不断|非常|无论|不论|未来|非洲'
  amounts: '一=~1 两=2 〇=0 十=*10 百=*100 千=*1e3 万=*1e4 亿=*1e8 半=*1/2'
say:
  which: "哪个术语的定义如下？\n\n{meaning}"
  define: "用自己的话解释：{term}"
  contrast: "这两个概念有什么区别？\n\n{one} / {other}"
  why: "{effect}。为什么？"
  complete: "凭记忆补全：\n\n{lead}"
  output: "这段代码的输出是什么？\n\n{code}"
  judge: "判断对错：\n\n{statement}"
  "true": "对"
  "false": "错"
  situation: "{situation}\n\n在这种情况下，哪个说法是正确的？"
  mistake: "有人说：“{belief}”错在哪里？"
  with_unit: "请写出单位。"
  in_unit: "答案以 {unit} 为单位。"
  figure: "保留 {count} 位有效数字。"
  figures: "保留 {count} 位有效数字。"
  decimals: "精确到 {step}。"
  as_fraction: "答案写成最简分数。"
  as_decimal: "答案写成小数。"
  as_scientific: "用科学记数法表示。"
  at_least: "至少保留 3 位有效数字。"
  within: "允许误差 {margin}。"
  factored: "答案写成因式分解的形式。"
  expanded: "答案写成展开式。"
  simplified: "答案写成最简形式。"
  order: "按正确顺序排列。\n\n{lead}"
  chronology: "按时间先后排列这些事件。"
  see_section: "再看一遍“{section}”。"
  not_this: "不是这一项：\n\n{option}"
  starts: "第一个字是“{start}”。"
  comes_first: "第一个是：{step}"
  use_words: "用上这些术语：{words}"
  work_out: "计算：\n\n{formula}"
  covers: 包括
  defines: 定义
  means: 是指
  involves: 涉及
  states: 指出
  kind_of: 是一种
  uses: 定义中用到
  leads_to: 是其基础
  refutes: 纠正误解
  practise: 练习
  transfer: 迁移到
  links_to: 链接到

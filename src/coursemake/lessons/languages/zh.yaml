headings:
  objectives: 学习目标|教学目标|目标
  summary: (?:本章|本节)?(?:小结|总结)|要点|摘要
  glossary: 术语表?|词汇表?|名词解释
  exercise: 练习题?|习题|思考题
  solution: (?:参考)?答案|解答
  example: 例题|示例|例子
  references: 参考文献|参考资料|目录
cues:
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
  relative: ，|。
  joining: 和|或|、
  analogy: 就像|好比|想象|类比
  caution: 注意|误区|不要混淆
  example: 例如|比如|假设
  falsehood: 误区|误解|谣言|常见错误
  reversing: 不|没|非|无|如果|只有|除|错误|认为
  answer: 答案
  correct: 正确
  figure: 如图|下图|上图
  meaning: 定义|含义|说明|描述
say:
  which: "下面的描述对应哪个术语？\n\n{meaning}"
  define: "用自己的话解释：{term}"
  contrast: "这两个概念有什么区别？\n\n{one} / {other}"
  why: "{effect}。为什么？"
  complete: "凭记忆补全：\n\n{lead}"
  output: "这段代码的输出是什么？\n\n{code}"
  mistake: "有人说：“{belief}”错在哪里？"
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

# Learners' messages, model-written, under the intent that each must get. They are parted by ` | `.
de:
  agree: Ja | Alles klar, danke! | ich hab's verstanden | Das ergibt Sinn. | Gute Frage! | ok, weiter | Ach so, jetzt verstehe ich es | Das ist mir jetzt klar | I get it
  stuck: keine Ahnung | Ich weiss es leider nicht | Das verstehe ich nicht. | hä? | Ich bin mir nicht sicher | hab ich vergessen
  beg: Sag mir einfach die Antwort | Kannst du mir einen Tipp geben? | Was ist die Lösung? | ich gebe auf | Hilfe bitte
  skip: Können wir das überspringen? | andere Frage bitte
  stop: Stopp | Danke, genug für heute
  repeat: Kannst du die Frage wiederholen? | Wie bitte?
  greet: Hallo!
  question: Was ist eine Ableitung? | was bedeutet Steigung | Wie hängt das mit der Tangente zusammen? | Aber warum ist das so | Erklär mir Osmose
  answer: Wasser | null | die Steigung | Es wird größer | wie schnell sich etwas ändert | was übrig bleibt | Die Lösung ist konzentrierter | nicht stetig | Ja, weil das Wasser nach außen fließt | B
  analogy: Das ist wie ein Tacho im Auto | Stell dir ein Sieb vor
  subject: Was bedeutet eigentlich „Steigung“? | steigung
es:
  agree: Sí | vale, gracias | Ya lo entiendo | tiene sentido | ¡Buena pregunta! | Me queda claro, sigamos | creo que ya entendi | de acuerdo
  stuck: no se | Ni idea | No lo entiendo. | la verdad no me acuerdo | estoy perdida | ¿qué? | no sé por dónde empezar
  beg: dime la respuesta | ¿Me das una pista? | ¿Cuál es la respuesta correcta? | me rindo | otra pista por favor | Ayúdame
  skip: ¿Puedo saltar esta? | paso
  stop: parar | Gracias, hasta mañana
  repeat: ¿Puedes repetir la pregunta?
  greet: Hola, buenas tardes
  question: ¿Qué es una derivada? | que significa pendiente | ¿y por qué pasa eso? | como se calcula la media? | Explícame la ósmosis | no entiendo la palabra soluto
  answer: agua | cero | no | que la pendiente es cero | como un velocímetro | porque hay más sal fuera | cuando x vale 2 | La solución es más concentrada | si x es positivo | no es continua | A
  analogy: Es como el velocímetro de un coche | Imagina un colador
  subject: ¿Qué significa exactamente «pendiente»? | pendiente
fr:
  agree: Oui | D’accord, merci ! | j'ai compris | C'est très clair | Bonne question | ok on continue | Ah oui, je vois | ça marche
  stuck: je sais pas | Aucune idée | Je n’ai pas compris. | jsp | je ne comprends pas du tout | Je suis perdue | euh, quoi ?
  beg: Donne-moi la réponse | Pouvez-vous me donner un indice ? | C'est quoi la réponse ? | j'abandonne | un indice svp | Aidez-moi
  skip: On peut passer cette question ? | je passe
  stop: stop | Merci, au revoir
  repeat: Pouvez-vous répéter la question ?
  greet: Bonjour !
  question: Qu’est-ce qu’une dérivée ? | c'est quoi la pente | La pente, c'est quoi ? | Mais pourquoi l'eau sort | Comment on calcule ça ? | Expliquez-moi l'osmose
  answer: l'eau | zéro | non | que la pente est nulle | quand x vaut 2 | comment la fonction varie | La solution est plus concentrée | parce qu'il y a plus de sel | pas continue | l'indice de réfraction
  analogy: C'est comme le compteur d'une voiture | Ça me fait penser à une passoire
  subject: Ça veut dire quoi, « pente » ? | pente
pt:
  agree: Sim | Entendi, obrigada! | faz sentido | tá bom | Boa pergunta | beleza, pode continuar | acho que entendi | Ficou claro
  stuck: nao sei | Não faço ideia | Eu não entendi nada. | sei lá | tô perdido | esqueci
  beg: me dá a resposta | Pode me dar uma dica? | Qual é a resposta? | desisto | mais uma dica | me ajuda
  skip: Posso pular essa? | outra pergunta
  stop: quero parar | Valeu, tchau
  repeat: Pode repetir a pergunta?
  greet: Oi, bom dia
  question: O que é uma derivada? | o que significa soluto | Mas por que a água sai? | como calcula a média? | Me explica osmose
  answer: água | um | não | que a inclinação é zero | como um velocímetro | porque há mais sal fora | quando x vale 2 | A solução é mais concentrada | o que sobra | E
  analogy: É tipo o velocímetro de um carro | Imagine uma peneira
  subject: Que significa exatamente “soluto”? | soluto
ru:
  agree: Да | Всё понятно, спасибо! | я поняла | ага, логично | Хороший вопрос | ок, давайте дальше | теперь ясно | вроде понял
  stuck: не знаю | Понятия не имею | Я ничего не понимаю. | хз | я не уверена | это слишком сложно | Что?
  beg: Скажите ответ | дай подсказку | Какой правильный ответ? | сдаюсь | Можно подсказку? | помогите пожалуйста
  skip: Можно пропустить этот вопрос? | пас
  stop: стоп | Спасибо, на сегодня хватит
  repeat: Повторите вопрос, пожалуйста
  greet: Здравствуйте!
  question: Что такое производная? | а что значит наклон | Почему вода выходит | Как это посчитать? | Объясните осмос | производная это что
  answer: вода | ноль | нет | что наклон равен нулю | как быстро меняется функция | когда x равен 2 | потому что снаружи больше соли | Решение уравнения единственно | не растёт | выход
  analogy: Это как спидометр в машине | Похоже на сито
  subject: Что такое производная? | производная
zh:
  agree: 好的 | 我懂了 | 明白了，谢谢老师！ | 有道理 | 好问题 | 嗯嗯，继续吧 | 原来如此 | 我完全明白了，老师讲得真棒 | OK
  stuck: 不知道 | 我不会 | 还是不太明白。 | 没听懂 | 我忘了 | 太难了 | ？
  beg: 直接告诉我答案吧 | 给个提示 | 答案是什么？ | 我放弃 | 帮帮我 | 能给我一点提示吗
  skip: 可以跳过吗？ | 换一题
  stop: 停止 | 谢谢，今天就到这里吧
  repeat: 请再说一遍
  greet: 老师好！
  question: 什么是导数？ | 斜率是什么意思 | 请问，为什么水会流出去 | 对数是什么 | 这个怎么算？ | 解释一下渗透 | DNA是什么？
  answer: 水 | 零 | 不是 | 对数 | 行列式 | 会变大 | 斜率是零 | 因为外面的盐更多 | 导数表示函数怎么变化 | 答案是3 | 不可导 | 是直线 | B
  analogy: 就像汽车的速度表 | 跟筛子一样
  subject: 请问DNA复制是什么意思？ | dna 复制

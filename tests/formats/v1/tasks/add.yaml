format: 1
goal: Make add() add.
repo: ../calc
write: [calc.py]
verify: [python, -S, -c, "from calc import add; assert add(2, 3) == 5"]

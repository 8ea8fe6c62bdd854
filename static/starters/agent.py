# grilla robots run -- python3 agent.py
import json, random, sys

def decide(x, y, dirt):
    if not dirt or random.random() < 0.2:  # a random step gets round walls and robots
        return random.choice(["up", "down", "left", "right"])
    dx, dy = min(((i - x, j - y) for i, j in dirt), key=lambda d: abs(d[0]) + abs(d[1]))
    if abs(dx) >= abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"

random.seed(1)
for line in sys.stdin:
    seen = json.loads(line)
    dirt = [(x, y) for y, row in enumerate(seen["board"]) for x, cell in enumerate(row) if cell == "*"]
    print(*(decide(x, y, dirt) for x, y in seen["robots"]), flush=True)

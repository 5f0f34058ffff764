"""A stealth game as a worker: it reads a request a line, and answers each with a line."""

import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)
    luck, values = random.Random(request["seed"]), request["set"]
    result = {"id": request["id"], "outcome": "escaped", "loot": 0}
    for guard in range(values["guards"]):
        if luck.random() < values["sight"] / 5:
            result.update(outcome="caught", caught_by=luck.choice(["patrol", "patrol", "camera"]))
            break
        result["loot"] += luck.randint(1, 9)
    print(json.dumps(result), flush=True)

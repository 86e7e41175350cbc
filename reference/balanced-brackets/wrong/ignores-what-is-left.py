# verdict: wrong-answer
# advice: brackets that are never closed go unnoticed; check that the stack is empty at the end

PARTNER = {")": "(", "]": "[", "}": "{"}


def is_balanced(text: str) -> bool:
    waiting: list[str] = []
    for bracket in text:
        if bracket not in PARTNER:
            waiting.append(bracket)
        elif not waiting or waiting.pop() != PARTNER[bracket]:
            return False
    return True

# verdict: wrong-answer
# advice: a closing bracket is ignored when nothing is open, but it makes the text unbalanced

PARTNER = {")": "(", "]": "[", "}": "{"}


def is_balanced(text: str) -> bool:
    waiting: list[str] = []
    for bracket in text:
        if bracket not in PARTNER:
            waiting.append(bracket)
        elif waiting and waiting.pop() != PARTNER[bracket]:
            return False
    return not waiting

# verdict: wrong-answer
# advice: a bracket is closed when none is open; equal numbers of each are not enough


def generate_parenthesis(n):
    found = []

    def extend(text, opened, closed):
        if opened == closed == n:
            found.append(text)
        if opened < n:
            extend(text + "(", opened + 1, closed)
        if closed < n:
            extend(text + ")", opened, closed + 1)

    extend("", 0, 0)
    return found

# verdict: wrong-answer
# advice: putting a pair around or beside a shorter string misses some, such as (())(())


def generate_parenthesis(n):
    found = {""}
    for _ in range(n):
        found = {new for old in found for new in (f"({old})", f"(){old}", f"{old}()")}
    return sorted(found)

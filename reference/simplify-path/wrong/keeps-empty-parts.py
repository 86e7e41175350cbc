# verdict: wrong-answer
# advice: the empty parts around slashes are kept as if they were names


def simplify_path(path: str) -> str:
    folders: list[str] = []
    for part in path.split("/"):
        if part == "..":
            if folders:
                folders.pop()
        elif part != ".":
            folders.append(part)
    return "/".join(folders) or "/"

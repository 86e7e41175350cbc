# verdict: wrong-answer
# advice: the root comes out as an empty string, but it is written `/`


def simplify_path(path: str) -> str:
    folders: list[str] = []
    for part in path.split("/"):
        if part == "..":
            if folders:
                folders.pop()
        elif part not in ("", "."):
            folders.append(part)
    return "".join("/" + folder for folder in folders)

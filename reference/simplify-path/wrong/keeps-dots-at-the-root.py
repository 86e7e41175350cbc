# verdict: wrong-answer
# advice: at the root, `..` is kept as if it were a name, but it should do nothing


def simplify_path(path: str) -> str:
    folders: list[str] = []
    for part in path.split("/"):
        if part == ".." and folders:
            folders.pop()
        elif part not in ("", "."):
            folders.append(part)
    return "/" + "/".join(folders)

import getpass
import mimetypes
import mmap
import multiprocessing
import os
import resource
import shutil
import subprocess
import tempfile


def main():
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 28, resource.RLIM_INFINITY))
    with open("/dev/stdin") as stdin:
        word = stdin.read().strip()
    assert os.fstat(0).st_size >= len(word)
    assert mmap.mmap(0, 0, access=mmap.ACCESS_READ).read(len(word)) == word.encode()
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy2(__file__, folder)
        assert os.stat(copy).st_mtime == os.stat(__file__).st_mtime
        os.chmod(copy, 0o500)
        assert os.stat(copy).st_mode & 0o777 == 0o500
    with multiprocessing.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
    assert getpass.getuser() == "student"
    assert mimetypes.guess_type("a.txt")[0] == "text/plain"
    sleeper = subprocess.Popen(["sleep", "30"], start_new_session=True)
    sleeper.terminate()
    assert sleeper.wait() == -15
    subprocess.run(["echo", word], check=True)


main()

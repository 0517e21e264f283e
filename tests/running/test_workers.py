import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import COMMAND, SENTENCE

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def is_alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.fixture
def at_work(tmp_path):
    """The command, waiting for more input, and its two workers."""
    command = [COMMAND, "tag", "--input-format", "lines", "--processes", "2", "-o", "out.txt"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        process.stdin.write(f"{SENTENCE}\n" * 5000)
        process.stdin.flush()
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        wait_until(lambda: len(children.read_text().split()) == 2)
        yield process, list(map(int, children.read_text().split()))


@on_linux
def test_sigterm_leaves_no_worker_and_no_file(at_work, tmp_path):
    process, workers = at_work
    assert list(tmp_path.glob(".*.part"))
    process.terminate()
    assert process.wait() == -signal.SIGTERM
    wait_until(lambda: not any(map(is_alive, workers)))
    assert not list(tmp_path.iterdir()) and process.stderr.read() == ""


@on_linux
def test_a_killed_worker_gives_one_line(at_work, tmp_path):
    process, workers = at_work
    os.kill(workers[0], signal.SIGKILL)
    wait_until(lambda: not is_alive(workers[1]))
    [line] = process.communicate()[1].splitlines()
    assert "worker process was killed" in line and process.returncode == 1
    assert not list(tmp_path.iterdir())


def test_a_spawned_worker_has_one_torch_thread(tmp_path):
    (tmp_path / "program.py").write_text("""
import multiprocessing, torch
from id_compound_nouns.readers.parts import as_parts
from id_compound_nouns.running.workers import map_batches

torch.set_num_threads(2)

def threads(batch):
    return torch.get_num_threads()

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    assert [count for _, count in map_batches(threads, as_parts(["a"]), 2)] == [1]
""")
    subprocess.run([sys.executable, tmp_path / "program.py"], check=True)

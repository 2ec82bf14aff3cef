import json
import shutil
import socket
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from builder.commands.cli import main
from builder.commands.server import Server
from tests.support.project import TinyProject, previewing, snapshot


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.getheader("Location") or response.read().decode()
    finally:
        connection.close()


def wait_for(address, path, text):
    """Follow the builds until a page, or the build's error, holds `text`."""
    seen = ""
    while True:
        state = json.loads(get(address, f"/.stagewise/state?{seen}")[1])
        if text in (state["error"] or get(address, path)[1]):
            return True
        assert state["id"] != seen, "The server went quiet."
        seen = state["id"]


def test_only_the_output_is_served_and_the_preview_leaves_no_trace(project, tmp_path):
    files = {"index.md": "Home", "é/index.md": "Deep", "site.yml": "url: https://example.org/sub/"}
    project.write(files)
    with previewing(project.root) as address:
        published = snapshot(project.site)
        project.write({"../site/.git/config": "secret", "secret.txt": "secret"})
        (project.site / "out").symlink_to(project.root / "content")
        assert get(address, "/%C3%A9?a=1") == (302, "/%C3%A9/?a=1")
        for path in "/%C3%A9/", "/sub/%C3%A9/index.html":
            assert "Deep" in get(address, path)[1] and "location.reload" in get(address, path)[1]
        outside = ["/../content/secret.txt", "/%2e%2e/content/secret.txt", "/out/secret.txt", "/.git/config"]
        for path in *outside, "/%00", "/" + "a" * 5000, "/assets/":
            status, body = get(address, path)
            assert status == 404 and "secret" not in body
        assert get(address, "/", Host="example.org")[0] == 403
    built = TinyProject(tmp_path / "built")
    built.build(files)
    assert published == snapshot(built.site)


def test_every_way_of_saving_rebuilds(project):
    content = project.root / "content"
    code = "from tools.words import x\ny = open('../../data/y').read()"
    project.write({"a/index.md": "{{ x }}{{ y }}", "a/figures.py": code, "../tools/words.py": "x = oops"})
    with previewing(project.root) as address:
        assert wait_for(address, "/a/", "tools/words.py:1: NameError")
        project.write({"../tools/words.py": "x = 'one'"})
        assert wait_for(address, "/a/", "FileNotFoundError")
        project.write({"../data/y": "two"})
        assert wait_for(address, "/a/", "onetwo")
        for word in "renamed", "again":
            project.write({"a/.saving": word})
            (content / "a/.saving").replace(content / "a/index.md")
            assert wait_for(address, "/a/", word)
        for word in "new folder", "replaced folder":
            shutil.rmtree(content / "b", ignore_errors=True)
            project.write({"b/c/index.md": word})
            assert wait_for(address, "/b/c/", word)
            project.write({"b/c/index.md": f"{word} edited"})
            assert wait_for(address, "/b/c/", f"{word} edited")
        project.write({"../templates/partials/logo.html": "my logo"})
        assert wait_for(address, "/a/", "my logo")


def test_a_folder_that_comes_back_with_its_old_inode_is_still_watched(project):
    folder = project.root / "content/a"
    project.write({"index.md": "Home", "a/index.md": "First"})
    with previewing(project.root) as address:
        for turn in range(10):  # Many file systems give a new folder the inode that was freed last.
            shutil.rmtree(folder)
            project.write({"a/index.md": f"Replaced {turn}"})
            assert wait_for(address, "/a/", f"Replaced {turn}")
            time.sleep(0.1)  # or the edit could slip into the replacement's rebuild
            project.write({"a/index.md": f"Edited {turn}"})
            assert wait_for(address, "/a/", f"Edited {turn}")


def test_the_server_listens_on_loopback_only(tmp_path):
    with Server(tmp_path, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_busy_or_impossible_port_is_explained(project, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["serve", str(project.root), "--port", str(port)]) == 1
    assert f"Port {port} is already in use. Choose another with --port" in capsys.readouterr().err
    assert main(["serve", str(project.root), "--port", "70000"]) == 1
    assert "Port 70000 cannot be used" in capsys.readouterr().err


def test_a_save_cancels_a_build_that_never_ends(project):
    project.write({"index.md": "Got {{ x }}.", "figures.py": "x = 1"})
    with previewing(project.root) as address:
        assert wait_for(address, "/", "Got 1.")
        project.write({"figures.py": "while True: pass"})
        state = {"id": "", "building": False}
        while not state["building"]:
            state = json.loads(get(address, f"/.stagewise/state?{state['id']}")[1])
        project.write({"figures.py": "x = 2"})
        assert wait_for(address, "/", "Got 2.")


def test_a_page_that_writes_unseen_into_its_folder_still_finishes_and_comes_to_rest(project):
    code = "import os, time\nos.system('date +%N >> runs.txt')\ntime.sleep(0.3)\nx = 1"
    project.write({"index.md": "Got {{ x }}.", "figures.py": "x = 0"})
    with previewing(project.root) as address:
        project.write({"figures.py": code})
        assert wait_for(address, "/", "Got 1.")
        runs = [""]
        while (now := (project.root / "content/runs.txt").read_text()) != runs[-1]:
            runs.append(now)
            assert now.count("\n") < 10
            time.sleep(1.5)


def test_a_draft_is_served(project):
    project.write({"index.md": "Home", "exam.md": "---\ndraft: true\n---\nQuestions"})
    with previewing(project.root) as address:
        assert wait_for(address, "/exam/", "Draft: this page")
